"""Observations as text, told to the arbiter over a map that is drawn as in tests/rules/board.py."""

from dataclasses import replace
from math import inf

from table.evidence import pointing
from table.evidence.arbiter import Arbiter
from table.evidence.meanings import gist
from table.evidence.observations import Cast, Landed, Moved, Pointed, Told
from table.evidence.pieces import Pieces, label_for
from table.evidence.verdict import verdict
from table.rules.combat.dice import ATTACK_DIE
from tests.rules.board import Table

PACE = 1.5  # seconds between acts


class Story:
    def __init__(self, text, before=None, **options):
        """`before` plays on the game first, by touch."""
        self.table = Table(text, **options)
        if before:
            before(self.table)
        self.arbiter = Arbiter(self.table.game, Pieces.as_in(self.table.game))
        self.now, self.hidden_since = 0.0, None

    # What is seen

    def observe(self, seen):
        self.arbiter.observe(seen)
        self.arbiter.ponder(inf)
        return self

    def throw(self, *throws, lifted=""):
        """Each is a text such as "sword crit". A white die's crit is "save"."""
        for text in throws:
            black = not {"shield", "blank", "save"} & set(text.split())
            names = {"crit": "attack-crit", "save": "defense-crit"}
            faces, up = (tuple(names.get(face, face) for face in each.split()) for each in (text, lifted))
            assert all((face in ATTACK_DIE) == black for face in faces)
            self.observe(Landed(self.wait(), (Cast("attack" if black else "defense", faces, 0, up, 1),)))
        return self

    def see(self, **moves):
        """One picture: A="B2" is a move, o="" a piece taken off, and blue="A1" a new one with that rim."""
        changes = {self._label(mark): space for mark, space in moves.items()}
        since, self.hidden_since = self.now if self.hidden_since is None else self.hidden_since, None
        return self.observe(Moved(self.wait(), since, changes))

    def handle(self, *facts, unsure=False):
        """A door ("A1|B1") is turned, or a space's first token ("B1*1") is taken or put down."""
        changed = frozenset(facts)
        return self.observe(
            Moved(self.wait(), self.now, {}, cardboard=changed, unsure=changed if unsure else frozenset())
        )

    def point(self, mark):
        """Keeps what the table proposes in `proposed`."""
        finger = Pointed(self.wait(), self[mark].space, self._label(mark))
        self.proposed = [
            each.meaning for each in pointing.proposals(self.arbiter.likeliest, finger, self.arbiter.usual)
        ]
        return self.observe(replace(finger, proposed=next(iter(self.proposed), None)))

    def hide(self):
        self.hidden_since = self.now
        self.wait(10)
        return self

    def touch(self, answer):
        return self.observe(Told(self.wait(), answer, gist(self.question)))

    def choose(self, doubt, **fields):
        [meant, *_] = [
            o.meaning for o in doubt.options if all(getattr(o.meaning, k) == v for k, v in fields.items())
        ]
        self.arbiter.choose(doubt, meant)
        self.arbiter.ponder(inf)
        return self

    def wait(self, seconds=PACE):
        self.now += seconds
        return self.now

    def _label(self, mark):
        if mark in self.table.game.state.guilds:
            return f"{mark}-new{self.now}"
        return label_for(self.table[mark].id, self.table[mark].guild)

    # What the arbiter makes of it

    def __getitem__(self, mark):
        return self.game.state.figures[self.table.ids.get(mark, mark)]

    @property
    def game(self):
        return self.arbiter.best.position.game

    @property
    def question(self):
        return self.arbiter.best.position.question

    @property
    def doubts(self):
        return verdict(self.arbiter).doubts(self.now)

    @property
    def chores(self):
        return verdict(self.arbiter).chores

    @property
    def questions(self):
        return [doubt for doubt in self.doubts if doubt.asked]

    @property
    def skipped(self):
        meanings = (doubt.options[0].meaning for doubt in self.doubts if doubt.kind == "skipped")
        return [(each.why, each.figure or each.target) for each in meanings]

    def spent(self, hero):
        return [held.card for held in self[hero].cards if held.exhausted]
