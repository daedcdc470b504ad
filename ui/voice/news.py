"""Which events are new in a view, which were taken back, and which of them are worth saying."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import count

from table.rules import events as e
from ui.text import Words, speech
from ui.voice.lines import Line, Weight

Numbered = tuple[int, e.Event]
_OWED = (
    e.ScenarioStarted
    | e.TurnStarted
    | e.Moved
    | e.Placed
    | e.Dazed
    | e.Killed
    | e.PutAway
    | e.TokenDropped
    | e.SpawnTokenRemoved
    | e.MinesLaid
    | e.Cursed
    | e.Marked
    | e.Reminded
    | e.CardGained
    | e.ScenarioWon
    | e.CampaignWon
)
_COLOUR = e.AbilityUsed | e.Rested | e.TitleHelps | e.Revealed | e.TokenTaken | e.Healed | e.CardRefreshed
_SOUNDS = {e.Killed: "death", e.QuestCompleted: "quest", e.ScenarioWon: "victory", e.CampaignWon: "victory"}


class Record:
    """A view holds only the latest events, and after an undo or a correction they are read afresh."""

    def __init__(self) -> None:
        self.known: list[Numbered] = []
        self._numbers = count()
        self._voided: set[int] = set()

    @property
    def valid(self) -> set[int]:
        return {number for number, _event in self.known} - self._voided

    def void_before(self, number: int) -> None:
        self._voided = {each for each, _event in self.known if each < number}

    def update(self, events: Sequence[e.Event]) -> tuple[list[Numbered], list[Numbered]]:
        """Those that are new, and those that are gone. Neither counts what merely left or came into view."""
        old = self.known
        kept = self._kept(events)
        self.known = [
            (old[kept[at]][0] if at in kept else next(self._numbers), each) for at, each in enumerate(events)
        ]
        self._voided &= {number for number, _event in self.known}
        first, staying = min(kept, default=0), set(kept.values())
        new = [each for at, each in enumerate(self.known) if at >= first and at not in kept]
        return new, [each for at, each in enumerate(old) if at >= kept.get(first, 0) and at not in staying]

    def _kept(self, events: Sequence[e.Event]) -> dict[int, int]:
        """For each event that was there before, where it was."""
        places = {id(each): at for at, (_number, each) in enumerate(self.known)}
        if same := {at: places[id(each)] for at, each in enumerate(events) if id(each) in places}:
            return same
        matcher = SequenceMatcher(None, [each for _number, each in self.known], list(events), autojunk=False)
        blocks = matcher.get_matching_blocks()
        return {block.b + step: block.a + step for block in blocks for step in range(block.size)}


def is_routine(event: e.Event) -> bool:
    """What people have just done themselves, or what another line tells. It is said only if it is undone."""
    match event:
        case e.Moved():
            return event.how in ("step", "portal")
        case e.Placed():
            return event.why in ("start", "resurrect")  # a rival says itself where its hero comes back
        case e.Coins():
            return event.why in ("quests", "chest")  # the reckoning at the end would keep the winner waiting
        case e.Wounded():
            return not event.source
        case e.PutAway():
            return event.where == "spawn_tile"
    return isinstance(event, e.Activated | e.DoorUsed | e.Attacked | e.Rolled | e.CardExhausted | e.Equipped)


def told(words: Words, news: list[Numbered], variety: Iterator[int]) -> Iterator[Line]:
    events = [event for _number, event in news]
    paid = [each for each in events if isinstance(each, e.Coins) and each.amount > 0 and not is_routine(each)]
    starting = [each for each in events if isinstance(each, e.Placed) and _starts_for_rival(words, each)]
    for number, event in news:
        about = ("event", number)
        if _is_implied(event, events):
            continue
        if isinstance(event, e.Rolled) and event.crits and event.purpose != "spawn":
            yield Line(about, "", Weight.COLOUR, "crit")
        elif paid and event is paid[-1]:
            yield Line(about, speech.earnings(words, paid), Weight.RESULT, "coin")
        elif starting and event is starting[-1]:
            yield Line(about, speech.starting(words, starting))
        elif isinstance(event, e.TurnStarted):
            continue  # the narrator says whose turn it is, also after an undo
        elif not (is_routine(event) or event in paid) and (text := speech.event(words, event, next(variety))):
            hurts = isinstance(event, e.Struck | e.Wounded) and event.wounds
            weight = (
                Weight.OWED
                if isinstance(event, _OWED)
                else Weight.COLOUR
                if isinstance(event, _COLOUR)
                else Weight.RESULT
            )
            yield Line(about, text, weight, "hit" if hurts else _SOUNDS.get(type(event), ""))


def _starts_for_rival(words: Words, placed: e.Placed) -> bool:
    guilds = words.referee.state.guilds.values()
    return placed.why == "start" and any(
        each.player.rival and placed.figure in each.heroes for each in guilds
    )


def _is_implied(event: e.Event, among: list[e.Event]) -> bool:
    match event:
        case e.Struck():
            return any(isinstance(each, e.Killed) and each.figure == event.target for each in among)
        case e.TokenTaken():
            return any(isinstance(each, e.Revealed) and each.token == event.token for each in among)
        case e.Revealed():
            return any(isinstance(each, e.AbilityUsed) and each.source == event.token for each in among)
    return False
