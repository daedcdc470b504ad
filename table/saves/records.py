"""What a save holds beside the rules' own data. This is a stored format."""

from typing import Literal

from msgspec import Struct

from table.content.vocabulary import Name
from table.rules.answers import AnyAnswer
from table.rules.events import AnyEvent
from table.rules.game import Game
from table.rules.state import Phase, Player

Source = Literal["touch", "button", "camera", "table", "implied"]
Problem = Literal["", "damaged", "newer", "unreadable"]


class Step(Struct, frozen=True, omit_defaults=True):
    """One answer and what came of it."""

    number: int
    by: Source
    at: int  # seconds since 1970
    answer: AnyAnswer | None = None  # step 0 has none: it holds what happened before the first question
    events: tuple[AnyEvent, ...] = ()
    who: str = ""  # the guild that was asked
    follows: bool = False  # undone together with the step before it


class Summary(Struct, frozen=True, omit_defaults=True):
    """Enough to list a game without replaying it."""

    players: tuple[Player, ...] = ()
    campaign: bool = True
    phase: Phase = "draft"
    level: int = 1
    scenario: str = ""
    scenario_name: Name = {}
    turn: int = 0
    scenarios_played: int = 0
    winner: str = ""
    steps: int = 0  # those in effect; any after them were undone
    played: int = 0  # seconds since 1970
    recency: int = 0  # highest in the game played last: a Pi has no clock to trust
    # Not stored, but filled in by the library:
    id: str = ""
    backup: str = ""
    problem: Problem = ""

    @property
    def over(self) -> bool:
        return self.phase == "over"


def summarise(game: Game, steps: int, played: int, recency: int) -> Summary:
    state = game.state
    on_table = state.phase in ("turn", "result", "over")
    key = state.scene.scenario if on_table else state.scenario if state.phase == "set_up" else ""
    scenario = game.content.scenarios.get(key)
    last_winner = state.sheet[-1].winner if state.sheet else state.scene.winner
    return Summary(
        players=tuple(guild.player for guild in state.guilds.values()),
        campaign=state.campaign,
        phase=state.phase,
        level=state.level,
        scenario=key,
        scenario_name=scenario.name if scenario else {},
        turn=state.scene.turn if on_table else 0,
        scenarios_played=len(state.sheet),
        winner=last_winner if state.phase == "over" else "",
        steps=steps,
        played=played,
        recency=recency,
    )
