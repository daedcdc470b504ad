"""The cards that can attack one target, best first, with their odds."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from table import odds
from table.rules.combat import reach
from table.rules.state import Figure
from ui.i18n import _
from ui.widgets import Button, Column, Part, Row, Space, Stat, Text, Tile, theme

if TYPE_CHECKING:
    from ui.play.action import AskAction


def percent(chance: float) -> str:
    """Never 0% for what can happen, nor 100% for what can fail."""
    rounded = round(chance * 100)
    return "<1%" if chance > 1e-9 and rounded == 0 else ">99%" if rounded == 100 else f"{rounded}%"


def _numbered(sources: tuple[str, ...]) -> list[tuple[str, int]]:
    """Two copies of a card are two boosts."""
    return [(source, sources[:place].count(source)) for place, source in enumerate(sources)]


class AttackMenu:
    def __init__(self, ask: "AskAction", hero: Figure, target: Figure) -> None:
        self.ask, self.hints = ask, ask.app.settings.play.hints
        self.allowed = {
            attack: _numbered(reach.boosts(ask.referee, attack)) for attack in ask.attacks[target.id]
        }
        self.can_overkill = bool(not target.guild and ask.referee.monster_card(target, hero.guild).overkill)

    def rows(self) -> list[Callable[[], Part]]:
        attacks = [
            replace(attack, boosts=tuple(boost[0] for boost in boosts if boost in self.ask.boosts))
            for attack, boosts in self.allowed.items()
        ]
        ranked = odds.rank_attacks(self.ask.referee, attacks)
        if not self.hints:
            ranked.sort(key=lambda each: attacks.index(each.attack))
        return [partial(self._row, each, self.hints and each is ranked[0]) for each in ranked]

    def boost_bar(self) -> Part | None:
        ask = self.ask
        boosts = dict.fromkeys(boost for boosts in self.allowed.values() for boost in boosts)
        buttons = [
            Button(
                "+ " + ask.words.name(boost[0]),
                ask.change(boosts=ask.boosts ^ {boost}),
                style="small",
                shorten=True,
                chosen=boost in ask.boosts,
                name=f"boost:{boost[0]}",
            )
            for boost in boosts
        ]
        return Row(*buttons, height=theme.TOUCH, gap=3) if buttons else None

    def _row(self, ranked: odds.Ranked, best: bool) -> Part:
        attack, forecast, chances = ranked
        dice = Stat(forecast.symbol, forecast.dice)
        name = Text(self.ask.words.name(attack.card), "label", shorten=True)
        figures = [(_("wound"), chances.wound), (_("kill"), chances.kill)]
        figures += [(_("overkill"), chances.overkill)] * self.can_overkill
        line = " · ".join(f"{what} {percent(chance)}" for what, chance in figures)
        body = Column(Row(dice, name), Text(line, "label", weight=0.9) if self.hints else None, gap=0)
        return Tile(
            Row(Space(width=0), body, gap=3),
            on_tap=self.ask.answers(attack),
            look="primary" if best else "parchment",
            pad=4,
            name=f"attack:{attack.card}",
        )
