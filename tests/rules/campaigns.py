"""Games on the real scenarios."""

from random import Random

from table import chance
from table.bots.matches import players
from table.content.packs import base_box
from table.rules import answers as a
from table.rules import legal
from table.rules import questions as q
from table.rules.campaign import start
from table.rules.game import Game
from tests.rules.board import Table

HEROES = {
    "blue": ("diva", "maya", "wisp"),
    "green": ("grom", "seth", "zazu"),
    "orange": ("johan", "kanga", "spike"),
}


def until(game, wanted, seed=1):
    """Gives the plainest answers until `wanted(question)`. Returns the questions on the way."""
    rng, asked = Random(seed), []
    while not wanted(question := game.question):
        asked.append(question)
        by_chance = isinstance(question, q.Draw)
        game.answer(chance.draw(question, rng) if by_chance else legal.options(game.referee, question)[0])
    return asked


def asking(kind, **fields):
    return lambda question: (
        isinstance(question, kind) and all(getattr(question, k) == v for k, v in fields.items())
    )


def about_to_set_up(scenario, titles=None, level=1, count=2):
    guilds = {
        player.guild: start.PaperGuild(
            dict.fromkeys(HEROES[player.guild], ("s-01", "s-03")), titles=(titles or {}).get(player.guild, ())
        )
        for player in players(count)
    }
    state = start.from_paper(base_box(), players(count), [], guilds)
    state.scenario, state.phase, state.level = scenario, "set_up", level
    return Game(base_box(), state)


class Real(Table):
    """A real scenario, with blue (Diva, Maya, Wisp) to play against green (Grom, Seth, Zazu)."""

    def __init__(self, scenario, titles=None, level=1, count=2, monsters=False):
        self.game, self.ids, self.events = about_to_set_up(scenario, titles, level, count), {}, []
        self.set_up = until(self.game, asking(q.ChooseAction))
        spared = [figure.id for figure in self.r.on_board() if not figure.guild and not monsters]
        self.answer(*(a.SetSpace(monster, "") for monster in spared), a.GiveTurn("blue"))

    def enter(self, hero, space):
        """Activates the hero there, in a new turn of its guild."""
        return self.answer(a.GiveTurn(self[hero].guild), a.SetSpace(hero, space), a.Activate(hero))

    def slay(self, hero, kind):
        """With one blow, beside the hero's starting space."""
        self.answer(a.GiveTurn(self[hero].guild), a.SetCard(hero, "s-01", "fresh"))
        space = next(space for space in self.r.close(self[hero].space) if self.r.has_room(space))
        self.answer(a.AddMonster(kind, space))
        monster = list(self.r.figures)[-1]
        self.answer(a.SetFigure(monster, "dazed", 1)).attack(hero, monster).answer(a.AddDice(12)).score(15)
        return self.done() if isinstance(self.question, q.Payback) else self

    def titles(self, guild):
        return self.game.state.guilds[guild].titles
