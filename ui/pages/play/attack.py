"""The cards that can attack one target, best first, with their odds."""

from collections.abc import Sequence

from msgspec.structs import replace

from table import odds
from table.rules.answers import Attack
from table.rules.combat import reach
from table.rules.questions import ChooseAction
from ui.i18n import _
from ui.pages.build import Button, Column, Row, Tile
from ui.pages.parts import TOUCH, Part, Space, Stat, Text
from ui.pages.play.ask import Ask
from ui.pages.play.pad import Pad


def percent(chance: float) -> str:
    """Never 0% for what can happen, nor 100% for what can fail."""
    rounded = round(chance * 100)
    return "<1%" if chance > 1e-9 and rounded == 0 else ">99%" if rounded == 100 else f"{rounded}%"


def _numbered(sources: tuple[str, ...]) -> list[tuple[str, int]]:
    """Two copies of a card are two boosts."""
    return [(source, sources[:place].count(source)) for place, source in enumerate(sources)]


class AttackMenu:
    """The first card's dice can be entered at once, so that only another card takes a touch."""

    def __init__(self, ask: Ask[ChooseAction], attacks: Sequence[Attack]) -> None:
        referee = ask.referee
        self.ask, self.hints = ask, ask.viewer.settings.play.hints
        self.allowed = {attack: _numbered(reach.boosts(referee, attack)) for attack in attacks}
        hero, target = referee.figures[attacks[0].hero], referee.figures[attacks[0].target]
        self.can_overkill = bool(not target.guild and referee.monster_card(target, hero.guild).overkill)
        self._boost(frozenset())

    @property
    def only(self) -> Attack | None:
        """If there is nothing to choose."""
        return self.ranked[0].attack if list(self.allowed.values()) == [[]] else None

    def _boost(self, boosts: frozenset[tuple[str, int]]) -> None:
        self.boosts = boosts
        attacks = [
            replace(attack, boosts=tuple(boost[0] for boost in allowed if boost in boosts))
            for attack, allowed in self.allowed.items()
        ]
        self.ranked = odds.rank_attacks(self.ask.referee, attacks)
        if not self.hints:
            self.ranked.sort(key=lambda each: attacks.index(each.attack))
        first = self.ranked[0].attack
        self.pad = Pad.after(self.ask.viewer, self.ask.game, first) if self.ask.game.allows(first) else None

    def sheet(self) -> Part | None:
        return self.pad.sheet(self.ask.words.name(self.ranked[0].attack.card)) if self.pad else None

    def rows(self) -> list[Part]:
        return [self._row(each, each is self.ranked[0]) for each in self.ranked]

    def boost_bar(self) -> Part | None:
        boosts = dict.fromkeys(boost for boosts in self.allowed.values() for boost in boosts)
        buttons = [self._boost_button(boost) for boost in boosts]
        return Row(*buttons, height=TOUCH, gap=3) if buttons else None

    def _boost_button(self, boost: tuple[str, int]) -> Part:
        return Button(
            "+ " + self.ask.words.name(boost[0]),
            lambda: self._boost(self.boosts ^ {boost}),
            style="small",
            shorten=True,
            chosen=boost in self.boosts,
            name=f"boost:{boost[0]}",
        )

    def _row(self, ranked: odds.Ranked, first: bool) -> Part:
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
            look="primary" if first and self.hints else "parchment",
            chosen=first and self.pad is not None,
            pad=4,
            name=f"attack:{attack.card}",
        )
