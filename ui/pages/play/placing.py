"""Putting heroes on the map: at set-up, and back from the dead during a rest."""

from collections.abc import Mapping

from table.rules.answers import Answer, Done, Put
from table.rules.questions import PlaceHeroes, Resting
from ui.i18n import _
from ui.pages.build import (
    Button,
    Row,
)
from ui.pages.campaign.sharing import Trade
from ui.pages.parts import (
    TOUCH,
    Mark,
    Part,
)
from ui.pages.play.ask import Ask, Asked, Showing


class _Placing(Ask[Asked]):
    spaces: Mapping[str, tuple[str, ...]]
    hero: str

    def on_space(self, space: str) -> None:
        fitting = [hero for hero in (self.hero, *self.spaces) if space in self.spaces.get(hero, ())]
        if self.hero:
            self.viewer.answer(Put(next(iter(fitting), self.hero), space), *self._then())
        else:
            super().on_space(space)

    def _then(self) -> tuple[Answer, ...]:
        return ()

    def _marks(self) -> dict[str, Mark]:
        guild = self.referee.figures[self.hero].guild if self.hero else ""
        return dict.fromkeys(self.spaces.get(self.hero, ()), Mark(guild, icon="plus"))

    def _heroes(self) -> Part | None:
        """Those of the chosen hero's guild who are still to be placed."""
        if not self.hero:
            return None
        guild = self.referee.figures[self.hero].guild
        buttons = (
            Button(
                self.words.name(hero.id),
                self.change(hero=hero.id),
                look=guild if hero.id == self.hero else "plain",
                style="label",
                shorten=True,
                chosen=hero.id == self.hero,
                name=hero.id,
            )
            for hero in self.referee.heroes(guild)
            if hero.id in self.spaces
        )
        return Row(*buttons, height=TOUCH)


class AskPlaces(_Placing[PlaceHeroes]):
    def prepare(self) -> None:
        figures, guilds = self.referee.figures, self.referee.state.guilds
        self.spaces = {
            hero: spaces
            for hero, spaces in self.question.spaces.items()
            if figures[hero].guild == self.question.who
            or (self.viewer.may(figures[hero].guild) and not guilds[figures[hero].guild].player.rival)
        }
        self.hero = next(iter(self.spaces))

    def show(self) -> Showing:
        everyone = Button(_("Place them all for us"), self._place_all, "players", name="place-all")
        prompt = _("Put {hero} on a starting space.").format(hero=self.words.name(self.hero))
        guild = self.referee.figures[self.hero].guild
        return Showing([self._heroes(), everyone], self._marks(), prompt=prompt, who=guild)

    def _place_all(self) -> None:
        """Each on the emptiest of its spaces, for as long as the table asks for one of ours."""
        game, puts = self.game.fork(), []
        while isinstance(game.question, PlaceHeroes) and (
            ours := [hero for hero in game.question.spaces if hero in self.spaces]
        ):
            puts.append(
                Put(
                    ours[0], min(game.question.spaces[ours[0]], key=lambda space: len(game.referee.at[space]))
                )
            )
            game.play(puts[-1])
        self.viewer.answer(*puts)


class AskRest(_Placing[Resting]):
    def prepare(self) -> None:
        self.spaces = {hero: spaces for hero, spaces in self.question.returns.items() if spaces}
        self.hero = next(iter(self.spaces), "")

    def show(self) -> Showing:
        trade = Button(_("Trade cards"), self._trade, "swap", name="trade")
        done = self.done("plain" if self.hero else "primary")
        prompt = (
            _("Touch a space to bring {hero} back.").format(hero=self.words.name(self.hero))
            if self.hero
            else None
        )
        return Showing([self._heroes(), trade, done], self._marks(), prompt=prompt)

    def _then(self) -> tuple[Answer, ...]:
        """The last hero's return ends the rest, so cards are traded first."""
        return (Done(),) * (len(self.question.returns) == 1)

    def _trade(self) -> None:
        self.viewer.open(Trade(self.viewer))
