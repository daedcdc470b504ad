"""The games that the demo and the benchmarks play."""

from collections.abc import Iterator

from table.content.model import Content
from table.content.packs import base_box
from table.rules.campaign import progress, start
from table.rules.events import Activated, CardExhausted, CardGained, Equipped, TurnStarted
from table.rules.state import GUILDS, Player, State
from ui.text import Words
from ui.virtual.evening import Evening

FIRST_SCENARIO = "district_of_hammers"
UNSAID = Activated, CardExhausted, CardGained, Equipped


def demo_game(players: int = 2, scenario: str = FIRST_SCENARIO, content: Content | None = None) -> State:
    """With no scenario, a campaign."""
    seated = [Player(guild, seat=number * 4 // players) for number, guild in enumerate(GUILDS[:players])]
    if not scenario:
        return start.new_campaign(seated)
    return start.new_scenario(
        seated, scenario, 1 + progress.CIRCLES.index((content or base_box()).scenarios[scenario].circle)
    )


def play_out(evening: Evening, narrate: bool = False) -> None:
    for _tick in ticks(evening, narrate):
        pass


def ticks(evening: Evening, narrate: bool, hurry: bool = True) -> Iterator[None]:
    told = 0
    while not evening.over:
        evening.tick(hurry)
        view = evening.table.view
        if narrate and view.game and view.told > told:
            for event in view.events[told - view.told :]:
                if not isinstance(event, UNSAID):
                    line = Words(view.game.referee).event(event)
                    print("\n" if isinstance(event, TurnStarted) else "  ", line, sep="", flush=True)
        told = view.told
        yield
