"""Monsters coming back (section 9)."""

from table.content.scenario import ChooseSpawns
from table.rules.combat import damage, dice
from table.rules.events import Placed, PutAway, Rolled
from table.rules.questions import ChooseSpace
from table.rules.referee import Referee
from table.rules.state import Figure

SPAWN_PAIRS = ("sword+sword", "sword+bow", "bow+bow", "sword+crit", "bow+crit")
_SYMBOLS = {"sword": "sword", "bow": "bow", dice.ATTACK_CRIT: "crit"}


async def spawn(r: Referee) -> None:
    tile = r.scene.spawn_tile
    if len(tile) < damage.SPAWN_TILE_PLACES and (not tile or _monsters_stand(r)):
        return
    keepers = [guild for rule in r.rules(ChooseSpawns) for guild in r.holders(rule.title)]
    while tile:
        monster = r.figures[tile[0]]
        try:
            space = await (
                _choose_space(r, keepers[0], monster)
                if keepers
                else roll_for_space(r, monster, waivable=True)
            )
        except dice.Waived:
            return  # they stay on the tile, and come back after a later turn
        if monster.id in tile:
            tile.remove(monster.id)
            if space:
                r.put(monster, space)
            r.say(Placed(monster.id, space, "spawn") if space else PutAway(monster.id, "box"))


def _monsters_stand(r: Referee) -> bool:
    return any(figure.space and not figure.guild for figure in reversed(r.figures.values()))


async def roll_for_space(r: Referee, monster: Figure, waivable: bool = False) -> str:
    """9.3: where it appears, or "" if nowhere."""
    if not _free_tokens(r):
        return ""
    faces = await dice.roll(r, monster, "spawn", 2, waivable=waivable)
    r.say(Rolled(monster.id, "spawn", faces, 0, 0))
    pair = "+".join(symbol for face, symbol in _SYMBOLS.items() for _ in range(faces.count(face)))
    space = r.scene.spawn_tokens.get(pair, "")
    return space if space and r.has_room(space) else ""


def _free_tokens(r: Referee) -> tuple[str, ...]:
    return tuple(dict.fromkeys(space for space in r.scene.spawn_tokens.values() if r.has_room(space)))


async def _choose_space(r: Referee, keeper: str, monster: Figure) -> str:
    return await r.choose(
        lambda: ChooseSpace(
            who=keeper,
            rule="12.3",
            why="spawn",
            options=_free_tokens(r),
            optional=True,
            figure=monster.id,
            source=r.rules(ChooseSpawns)[0].title,
        )
    )
