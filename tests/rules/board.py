"""A game on a small map that is drawn in the test, with blue about to play.

    A B C   blue's heroes      X Y Z   red's      P Q R   green's (then red sits to blue's right)
    o g ... monsters (MONSTERS)   ?  a face-down token      .  an empty space      #  a blocked one

Spaces are set apart by blanks. Between two of them, | is a wall, [] a closed door, ][ an open one and
[L] a locked one. A line of - and . under a row says which of its spaces have a wall below.
Heroes have 4 life, 1 defense, no ability and a Rusty blade and a Slingshot, unless the test says otherwise.
Those who are not drawn wait behind a wall, in their starting areas.
"""

from contextlib import contextmanager

import pytest
from msgspec.structs import replace

from table.content.drawing import space_at
from table.content.model import Hero
from table.content.packs import every_box
from table.content.scenario import Quest, Scenario
from table.rules import answers as a
from table.rules import questions as q
from table.rules.combat.attack import forecast
from table.rules.game import Game
from table.rules.rulebook import Refused
from table.rules.state import FACE_DOWN, Figure, Guild, Held, Player, Scene, Score, State, Token

TEAMS = {"blue": "ABC", "green": "PQR", "red": "XYZ"}
MONSTERS = {
    "o": "orc_marauder",
    "g": "goblin_archer",
    "c": "orc_captain",
    "h": "hammer_beastman",
    "s": "spear_beastman",
    "n": "sister_of_pain",
    "l": "sister_of_pleasure",
    "t": "troll",
    "m": "minotaur",
    "f": "lord_fang",
    "u": "schmetterling",
    "b": "bullroarer",
}
EDGES = {"|": "|", "[]": "D", "][": "O", "[L]": "L"}
FAR_OFF = Quest(name={"en": "Far off"}, goal="kill", count=99)
PLAIN = Hero(name={"en": "Plain"}, defense=1, life=4)


def read(text):
    """The map in the packs' notation, and what stands on it."""
    rows, marks = [], {}
    for line in filter(None, map(str.split, text.splitlines())):
        if set(line) <= {"-", "."} and "-" in line:
            rows[-1][1] = "+" + "".join("---+" if mark == "-" else "   +" for mark in line)
            continue
        drawn, edge, column = "", "|", 0
        for word in line:
            if word in EDGES:
                edge = EDGES[word]
                continue
            drawn += f"{edge} {'#' if word == '#' else '.'} "
            marks[space_at(column, len(rows))] = word.strip(".#")
            edge, column = " ", column + 1
        rows.append([drawn + "|", "+" + "   +" * column])
    wall = "+" + "---+" * max(6, *(len(row[0]) // 4 for row in rows))
    rows[-1][1] = wall
    lines = [wall, *(line for row in rows for line in row), "| 1   1 | 2   2 | 3   3 |", wall]
    return "\n".join(lines), marks, len(rows)


class Table:
    def __init__(
        self, text, level=1, heroes=None, cards=None, titles=None, tokens=None, spawn=None, **scenario
    ):
        drawing, marks, last_row = read(text)
        guilds = [guild for guild, team in TEAMS.items() if guild != "green" or set(team) & set(text)]
        box = every_box()
        scenario = {"quests": {"far": FAR_OFF}, "spawn": tuple((spawn or {}).values()), **scenario}
        cast = {hero: box.heroes.get((heroes or {}).get(hero), PLAIN) for hero in "ABCPQRXYZ"}
        content = replace(
            box,
            heroes=cast,
            scenarios={"test": Scenario(name={"en": "Test"}, circle="outer", map=drawing, **scenario)},
        )
        state = State(
            guilds={},
            phase="turn",
            level=level,
            scene=Scene("test", level, active="blue", spawn_tokens=spawn or {}),
        )
        for area, guild in enumerate(guilds):
            state.guilds[guild] = Guild(
                Player(guild), list(TEAMS[guild]), titles=list((titles or {}).get(guild, ()))
            )
            state.scene.scores[guild] = Score(area=str(area + 1))
            for number, hero in enumerate(TEAMS[guild]):
                held = [Held(card) for card in (cards or {}).get(hero, "s-01 s-03").split()]
                state.figures[hero] = Figure(
                    hero, hero, guild, space_at(2 * area + number % 2, last_row), cards=held
                )
        state.scene.tokens = [Token(kind, space) for kind, space in (tokens or {}).items()]
        self.ids = {}
        for space, word in marks.items():
            for mark in word:
                self._stand(state, mark, space)
        game = Game(content, replace(state, phase="over"))
        state.scene.open_doors = {door: how == "open" for door, how in game.referee.board.plan.doors.items()}
        self.game = Game(content, state)
        self.events = list(self.game.opening)

    def _stand(self, state, mark, space):
        if mark == "?":
            state.scene.tokens.append(Token(FACE_DOWN, space))
        elif mark in MONSTERS:
            number = 1 + sum(figure.kind == MONSTERS[mark] for figure in state.figures.values())
            key = self.ids[mark + str(number) * (number > 1)] = f"{MONSTERS[mark]}#{number}"
            state.figures[key] = Figure(key, MONSTERS[mark], space=space)
        else:
            state.figures[mark].space = space

    # Looking. The first orc is "o", the second "o2".

    def __getitem__(self, mark):
        return self.game.state.figures[self.ids.get(mark, mark)]

    @property
    def question(self):
        return self.game.question

    @property
    def r(self):
        return self.game.referee

    def coins(self, guild):
        return self.game.state.guilds[guild].coins

    def done_by(self, guild):
        return self.r.scene.scores[guild].quests

    def carried(self, hero):
        return [token.kind for token in self.r.tokens_of(self[hero])]

    def exhausted(self, hero):
        return [held.card for held in self[hero].cards if held.exhausted]

    def sees(self, mark, space):
        return self.r.sees(self[mark], space)

    def rolling(self):
        """Who is to throw what, and how many."""
        assert isinstance(self.question, q.Roll), self.question
        marks = {key: mark for mark, key in self.ids.items()}
        return (
            marks.get(self.question.figure, self.question.figure),
            self.question.purpose,
            self.question.owed,
        )

    def forecast(self, attacker, target, card="", *boosts):
        return forecast(self.r, self[attacker], self[target], card, boosts)

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @contextmanager
    def refuses(self, reason):
        before = self.game.snapshot(), self.question
        with pytest.raises(Refused) as caught:
            yield
        assert caught.value.reason == reason
        assert (self.game.snapshot(), self.question) == before

    # Acting

    def answer(self, *answers):
        for answer in answers:
            self.events += self.game.answer(answer)
        return self

    def move(self, hero, steps):
        return self.answer(a.Move(hero, tuple(steps.split())))

    def attack(self, hero, target, card="s-01", *boosts):
        return self.answer(a.Attack(hero, card, self[target].id, boosts))

    def throw(self, *throws):
        """Each throw is a text such as "sword crit"."""
        for faces in throws:
            crit = "defense-crit" if self.question.purpose == "defense" else "attack-crit"
            self.answer(a.Thrown(tuple(crit if face == "crit" else face for face in faces.split())))
        return self

    def score(self, successes=0):
        """Throws all that is owed, with this many successes and no crit, and keeps it."""
        roll = self.question
        miss = "blank" if roll.purpose == "defense" else "bow" if roll.success == "sword" else "sword"
        self.answer(a.Thrown((roll.success,) * successes + (miss,) * (roll.owed - successes)))
        return (
            self.done() if isinstance(self.question, q.Roll) and self.question.serial == roll.serial else self
        )

    def pay_back(self, monster, steps="", attack=True):
        return self.answer(a.PayBack(self[monster].id, tuple(steps.split()), attack))

    def pick(self, option):
        return self.answer(a.Pick(self.ids.get(option, option)))

    def done(self):
        return self.answer(a.Done())

    def wound(self, mark, wounds):
        return self.answer(a.SetFigure(self[mark].id, "wounds", wounds))

    def give(self, hero, token):
        return self.answer(a.SetToken(token, hero, True))

    def use(self, hero, source=""):
        """Its own ability, by default."""
        return self.answer(a.Use(hero, source or hero))

    def spend(self, hero, *cards):
        return self.answer(*(a.SetCard(hero, card, "exhausted") for card in cards))

    def remove(self, *marks):
        return self.answer(*(a.SetSpace(self[mark].id, "") for mark in marks))

    def crit(self, crits=1, successes=0):
        """The whole roll: so many crits and plain successes, and misses for the rest and the extra dice."""
        roll = self.question
        miss = "blank" if roll.purpose == "defense" else "bow" if roll.success == "sword" else "sword"
        self.throw(" ".join(["crit"] * crits + [roll.success] * successes + [miss] * (roll.owed - successes)))
        goes_on = isinstance(self.question, q.Roll) and self.question.serial == roll.serial
        return self.done() if goes_on else self

    def turn_of(self, guild):
        return self.answer(a.GiveTurn(guild))
