"""What a face that the camera reads means in a roll."""

from table.evidence.observations import Colour
from table.rules.combat.dice import ATTACK_DIE, DEFENSE_DIE
from table.settings.model import Dice

FACES: dict[Colour, tuple[str, ...]] = {
    "attack": tuple(dict.fromkeys(ATTACK_DIE)),
    "defense": tuple(dict.fromkeys(DEFENSE_DIE)),
}


def colour_of(face: str | None) -> Colour | None:
    """Pip dice have none: they stand in for either."""
    return next((colour for colour, faces in FACES.items() if face in faces), None)


def meaning(face: str, colour: Colour, owned: Dice) -> str:
    """The game's face, or "" if a die of this colour has none like it."""
    pips = owned.attack_pips if colour == "attack" else owned.defense_pips
    return face if face in FACES[colour] else dict(zip("123456", pips, strict=True)).get(face, "")
