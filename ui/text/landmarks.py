"""Places as people see them. The real board has no coordinates, but it has heroes, portals and tokens."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from table.content.drawing import position
from ui.i18n import N_, _

if TYPE_CHECKING:
    from ui.text import Words

IN_SIGHT = 3  # spaces that people count at a glance
_TOKENS = {
    "blue": N_("on the blue token"),
    "green": N_("on the green token"),
    "orange": N_("on the orange token"),
    "red": N_("on the red token"),
}
_PORTALS = {"blue": N_("on the blue portal"), "red": N_("on the red portal")}


def spot(words: "Words", space: str, but: str = "") -> str:
    """A space for a figure, `but`. Several may fit the words, so the map's own name for it follows."""
    mark = next(_marks(words, space, but), "")
    return f"{mark} ({space})" if mark else _("on {space}").format(space=space)


def monster(words: "Words", kind: str, space: str, attacker: str = "") -> str:
    """With no more than it takes to tell it from the others of its kind."""
    name = words.name(kind)
    others = {each.space for each in words.referee.on_board() if each.kind == kind} - {space}
    if not (space and others and kind in words.content.monsters):
        return name
    close = words.referee.close(words.referee.figures[attacker].space) if attacker else ()
    if space in close and others.isdisjoint(close):
        return _("{monster} alongside").format(monster=name)
    return f"{name} {_telling(words, space, others)}"


def _telling(words: "Words", space: str, others: Iterable[str]) -> str:
    shared = {mark for other in others for mark in _marks(words, other)}
    own = (mark for mark in _marks(words, space) if mark not in shared)
    return next(own, "") or _("on {space}").format(space=space)


def _marks(words: "Words", space: str, but: str = "") -> Iterator[str]:
    """All that is true of it, the easiest to see first."""
    r = words.referee
    if space not in r.at:
        return
    heroes = [each for each in r.on_board() if each.guild and each.id != but]
    heroes.sort(key=lambda hero: (_apart(hero.space, space), hero.id != r.turn.active))
    close = r.close(space)
    for hero in heroes:
        if hero.space in close:
            text = _("in {hero}'s space") if hero.space == space else _("beside {hero}")
            yield text.format(hero=words.name(hero.id))
    yield from (_(_TOKENS[t.kind]) for t in r.scene.tokens if t.space == space and t.kind in _TOKENS)
    yield from (
        _(_PORTALS[key]) for key, spaces in r.portals().items() if space in spaces and key in _PORTALS
    )
    for guild, score in r.scene.scores.items():
        if space in r.board.plan.start.get(score.area, ()):
            yield _("in {player}'s starting area").format(player=words.player(guild))
    for hero in heroes:
        if hero.space not in close and (count := _apart(hero.space, space)) <= IN_SIGHT:
            text = _("across the wall from {hero}") if count == 1 else _("{n} spaces from {hero}")
            yield text.format(n=count, hero=words.name(hero.id))
    (column, row), plan = position(space), r.board.plan
    edges = (plan.rows - 1 - row, column, row, plan.columns - 1 - column)  # by seat
    for guild, each in r.state.guilds.items():
        if edges[each.player.seat] < IN_SIGHT and not each.player.rival:
            yield _("on {player}'s side").format(player=words.player(guild))


def _apart(one: str, other: str) -> int:
    return sum(abs(a - b) for a, b in zip(position(one), position(other), strict=True))
