"""The map as a part: what stands and lies where, and what has just happened there."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from table.content.drawing import space_at
from table.rules import events
from table.rules.referee import Referee
from table.rules.state import GUILDS, Figure
from ui.art.theme import EMBLEM
from ui.pages.cards import colour_for, icon_for, portrait
from ui.pages.parts import Arrow, Door, Map, Mark, Motion, Piece
from ui.pages.viewer import Viewer
from ui.text import spoken

ALL = frozenset({"doors", "tokens", "spawn", "portals", "start", "monsters", "heroes"})


def board_map(
    viewer: Viewer,
    referee: Referee,
    layers: Collection[str] = ALL,
    marks: Mapping[str, Mark] | None = None,
    arrows: Sequence[Arrow] = (),
    rings: Mapping[str, str] | None = None,
    **options: Any,
) -> Map:
    """`marks` are by space, and `rings` by figure."""
    shown = (
        _figure(viewer, referee, figure, (rings or {}).get(figure.id, ""))
        for there in referee.at.values()
        for figure in there
        if ("heroes" if figure.guild else "monsters") in layers
    )
    return Map(
        referee.scenario.map,
        (*_cardboard(referee, layers), *shown),
        tuple(_doors(referee)) if "doors" in layers else (),
        tuple((marks or {}).items()),
        tuple(arrows),
        **{"name": "map", "role": "map", **options},
    )


def _figure(viewer: Viewer, referee: Referee, figure: Figure, ring: str) -> Piece:
    content, key = referee.content, figure.kind
    state: dict[str, Any] = {"id": figure.id, "wounds": figure.wounds, "dazed": figure.dazed, "ring": ring}
    if figure.guild:
        face = portrait(viewer, figure.id)
        name = spoken(content.heroes[key].name)
        return Piece("hero", figure.space, face.icon, figure.guild, name, picture=face.picture, **state)
    monster = content.monsters[key]
    return Piece(
        "villain" if monster.villain else "monster",
        figure.space,
        icon_for(content, key),
        colour_for(content, key),
        spoken(monster.name),
        captain="captain" in key,
        **state,
    )


def _doors(referee: Referee) -> Iterator[Door]:
    for edge, state in referee.board.plan.doors.items():
        is_open = referee.scene.open_doors.get(edge, state == "open")
        yield Door(edge, "open" if is_open else "locked" if state == "locked" else "closed")


def _cardboard(referee: Referee, layers: Collection[str]) -> Iterator[Piece]:
    scene = referee.scene
    if "start" in layers:
        for guild, score in scene.scores.items():
            for space in referee.board.plan.start.get(score.area, ()):
                yield Piece("start", space, EMBLEM[guild], guild)
    if "portals" in layers:
        for colour, spaces in referee.portals().items():
            for space in spaces:
                yield Piece("portal", space, "portal" if colour == "blue" else "target", colour)
    if "spawn" in layers:
        yield from (Piece("spawn", space, "spawn") for space in scene.spawn_tokens.values())
    if "tokens" in layers:
        yield from (Piece("mine", mine.space, "bomb") for mine in scene.mines)
        for token in scene.tokens:
            if token.space and token.kind in GUILDS:
                yield Piece("quest", token.space, EMBLEM[token.kind], token.kind)
            elif token.space:
                yield Piece("token", token.space, icon_for(referee.content, token.kind))
    if "tiles" in layers:
        for row, tiles in enumerate(referee.scenario.tiles):
            for column, tile in enumerate(tiles.split()):
                name, _at, turn = tile.partition("@")
                if tile != "-":
                    yield Piece(
                        "tile", space_at(3 * column + 1, 3 * row + 1), name=name, degrees=int(turn or 0)
                    )


def motion_of(referee: Referee, happened: Iterable[events.Event], serial: int) -> Motion:
    walks: dict[str, tuple[str, ...]] = {}
    signs: list[tuple[str, Mark]] = []

    def sign(figure: str, mark: Mark) -> None:
        if figure in referee.figures and referee.figures[figure].space:
            signs.append((referee.figures[figure].space, mark))

    for event in happened:
        match event:
            case events.Moved(figure=figure, origin=origin, space=space) if origin and space:
                walks[figure] = (*walks.get(figure, (origin,)), space)
            case events.Wounded(figure=figure, wounds=wounds):
                sign(figure, Mark("blood", f"{wounds}", "wound"))
            case events.Healed(figure=figure, wounds=wounds):
                sign(figure, Mark("green", f"+{wounds}", "heart"))
            case events.Struck(target=figure, wounds=0):
                sign(figure, Mark("blue", icon="shield"))
            case events.Killed(space=space) if space:
                signs[:] = [each for each in signs if each[0] != space]
                signs.append((space, Mark("night", icon="skull")))
    return Motion(serial, tuple(walks.items()), tuple(signs))
