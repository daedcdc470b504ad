"""Between scenarios: the death curses, and the real cards to fetch from the box and to put away."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from itertools import takewhile

from table.controller.core import Controller
from table.rules.events import CardDiscarded, CardGained, Cursed, Event, ScenarioWon
from ui.i18n import _
from ui.pages.build import Button, Column, Listing, Pager, Row
from ui.pages.cards import CardTile, portrait
from ui.pages.lookup.sheets import describe
from ui.pages.parts import Emblem, Icon, Part, Text
from ui.pages.screen import Screen
from ui.pages.viewer import Viewer

STEPS = 200  # of the history: more than lie between any two scenarios


def _since_last_scenario(newest_first: Iterable[Event]) -> list[Event]:
    return list(takewhile(lambda event: not isinstance(event, ScenarioWon), newest_first))[::-1]


def since_last_scenario(table: Controller) -> list[Event]:
    steps = table.journal.history(STEPS) if table.journal else []
    events = _since_last_scenario(event for step in steps for event in reversed(step.events))
    return [event for event in events if isinstance(event, CardGained | CardDiscarded | Cursed)]


def lists(screen: Screen, events: list[Event]) -> Part:
    """By guild: each new card and curse with the hero who takes it, and then what goes back."""
    viewer = screen.viewer
    referee, name = viewer.referee, viewer.words.name

    def line(icon: str, card: str, note: str) -> Part:
        about = Column(Text(name(card), "label", shorten=True), Text(note, "small", shorten=True), gap=0)
        look = "parchment" if icon == "plus" else "spent"
        return Row(Icon(icon, 16), about, look=look, pad=4, gap=3, name=f"{icon}:{card}")

    def column(guild: str) -> Part:
        gained = Counter(each.card for each in events if isinstance(each, CardGained) and each.guild == guild)
        lost = Counter(
            each.card for each in events if isinstance(each, CardDiscarded) and each.guild == guild
        )
        wanted, lines = gained - lost, []
        for hero in referee.heroes(guild):
            for held in hero.cards:
                if wanted[held.card] > 0:
                    wanted[held.card] -= 1
                    lines.append(line("plus", held.card, name(hero.id)))
            lines += [line("plus", hero.curse, name(hero.id))] if hero.curse else []
        lines += [line("minus", card, _("To the box")) for card in (lost - gained).elements()]
        head = Row(Emblem(guild, 30), Text(viewer.words.player(guild), "bold", shorten=True), height=32)
        return Column(head, Listing(lines, screen.bookmark(guild), row_height=42, gap=3), gap=3)

    own_first = sorted(referee.state.guilds, key=lambda guild: guild not in viewer.guilds)
    old = (
        Text(_("The last scenario's curses go back too."), "small", height=18)
        if referee.state.sheet
        else None
    )
    return Column(Row(*map(column, own_first), role="columns"), old, gap=2)


class Curses(Screen):
    """What the dead have drawn. It is opened as they are drawn, and closes when play goes on."""

    fleeting = True

    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer)
        events = _since_last_scenario(reversed(viewer.view.events))
        self.drawn = [event for event in events if isinstance(event, Cursed)]

    def build(self) -> Part:
        drawn = Pager(
            self.drawn,
            self._curse,
            self.bookmark("curses"),
            2,
            row_height=110 if self.drawn[4:] else 160,
            rows=3 if self.drawn[4:] else 2,
        )
        go_on = Button(_("Go on"), self.viewer.back, "next", "primary", name="seen")
        return self.page(_("Death curses"), drawn, go_on, back=False)

    def _curse(self, cursed: Cursed) -> Part:
        viewer = self.viewer
        name = Text(viewer.words.name(cursed.hero), "label", align="center", shorten=True)
        hero = Column(portrait(viewer, cursed.hero, 56), name, width=96, gap=0)
        return Row(hero, CardTile(viewer, cursed.curse, on_tap=partial(describe, viewer, cursed.curse)))
