"""What a face that the camera reads means in a roll."""

from typing import Literal

from table.rules.questions import Roll

Colour = Literal["attack", "defense"]  # black dice and white ones

PIP_FACES: dict[Colour, dict[str, str]] = {
    "attack": {"1": "sword", "2": "sword", "3": "sword", "4": "bow", "5": "bow", "6": "attack-crit"},
    "defense": {"1": "blank", "2": "blank", "3": "blank", "4": "blank", "5": "shield", "6": "defense-crit"},
}
FACES = {colour: tuple(dict.fromkeys(faces.values())) for colour, faces in PIP_FACES.items()}
CRITS = {faces["6"] for faces in PIP_FACES.values()}
IN_THE_BOX: dict[Colour, int] = {"attack": 8, "defense": 6}


def colour_of(face: str | None) -> Colour | None:
    """Pip dice have none: they stand in for either."""
    return next((colour for colour, faces in FACES.items() if face in faces), None)


def colour_for(roll: Roll) -> Colour:
    return "defense" if roll.purpose == "defense" else "attack"


def meaning(face: str, colour: Colour) -> str:
    """The game's face, or "" if a die of this colour has none like it."""
    return face if face in FACES[colour] else PIP_FACES[colour].get(face, "")
