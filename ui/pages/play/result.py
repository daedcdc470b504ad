"""How an attack came out, large enough for the whole table. It goes away by itself."""

from collections import Counter
from collections.abc import Iterator, Sequence

from table.rules import events as e
from ui.i18n import _
from ui.pages.build import Do, Row, Tile
from ui.pages.cards import portrait
from ui.pages.parts import Die, Emblem, Icon, Part, Space, Stat, Text
from ui.pages.viewer import Viewer
from ui.text.prompts import wounds

SECONDS = 5.0
HEIGHT, ROOM = 168, 430
LINES = 2
TELLING = e.Struck, e.Wounded, e.Killed, e.QuestCompleted, e.Cursed


def outcome(events: Sequence[e.Event], new: int) -> Sequence[e.Event]:
    """The events of the result that the last `new` of these bring, if they bring one."""
    first = max(0, len(events) - new)
    if not any(isinstance(event, TELLING) for event in events[first:]):
        return ()
    struck = [n for n in range(first, len(events)) if isinstance(events[n], e.Struck)]
    begun = [n for n in range(struck[-1] if struck else 0) if isinstance(events[n], e.Attacked)]
    return events[begun[-1] if begun else first :]


def banner(viewer: Viewer, events: Sequence[e.Event], close: Do) -> Part:
    lines = list(_fates(viewer, events))
    if len(lines) > LINES:  # the deaths come first, and the news has the rest
        lines[LINES - 1 :] = [(lines[LINES - 1][0], f"{lines[LINES - 1][1]}  +{len(lines) - LINES}")]
    fates = (
        Row(portrait(viewer, figure, 44), Text(text, "result", shorten=len(lines) == 1), gap=8)
        for figure, text in lines
    )
    return Tile(
        _dice(events),
        *fates,
        _gains(viewer, events),
        on_tap=close,
        look="dark",
        pad=8,
        height=HEIGHT,
        name="result",
        role="banner",
    )


def _dice(events: Sequence[e.Event]) -> Part | None:
    rolls = {each.purpose: each.faces for each in events if isinstance(each, e.Rolled)}
    attack, defense = rolls.get("attack", ()), rolls.get("defense", ())
    side = min(40, ROOM / (len(attack) + len(defense) + 1) - 2)
    dice = (
        *(Die(face, side) for face in attack),
        Space(width=side / 2),
        *(Die(face, side) for face in defense),
    )
    return Row(Space(), *dice, Space(), gap=2, height=side) if attack else None


def _fates(viewer: Viewer, events: Sequence[e.Event]) -> Iterator[tuple[str, str]]:
    """One line for each figure, the worst first."""
    name = viewer.words.name
    dead = [each.figure for each in events if isinstance(each, e.Killed)]
    hurt = Counter[str]()
    for event in events:
        if isinstance(event, e.Wounded) and event.figure not in dead:
            hurt[event.figure] += event.wounds
    yield from ((figure, _("{figure} dies!").format(figure=name(figure))) for figure in dead)
    yield from (
        (figure, f"{name(figure)}: " + wounds(count).replace(" ", "\xa0")) for figure, count in hurt.items()
    )
    for event in events:
        match event:
            case e.Cursed(hero, curse):
                yield curse, f"{name(hero)}: {name(curse)}"
            case e.Struck(attacker, hits=0) if not (dead or hurt):
                yield attacker, _("{figure} misses").format(figure=name(attacker))
                return
            case e.Struck(target=target, wounds=0) if target not in dead and target not in hurt:
                yield target, _("{figure} is unhurt").format(figure=name(target))


def _gains(viewer: Viewer, events: Sequence[e.Event]) -> Part | None:
    coins = Counter[str]()
    quest: list[Part] = []
    for event in events:
        match event:
            case e.Coins(guild, amount):
                coins[guild] += amount
            case e.QuestAdvanced(_guild, scenario, key, have, need):
                text = Text(viewer.words.quest(key, scenario), "bold", shorten=True)
                quest = [Stat("flag", f"{have}/{need}", "good", "large"), text]
            case e.QuestCompleted(_guild, scenario, key):
                text = Text(viewer.words.quest(key, scenario), "bold", "good", shorten=True)
                quest = [Icon("flag", 28, "good"), Icon("check", 28, "good"), text]
    purses = [
        part
        for guild, count in coins.items()
        for part in (Emblem(guild, 30), Stat("coin", f"{count:+}", "gold", "large"))
    ]
    return Row(*purses, *(quest or [Space()]), height=34) if purses or quest else None
