"""Hands that throw dice in a drawn tray, a camera above it, and the arbiter of a real attack."""

import math
import random
from dataclasses import replace
from functools import cache

from msgspec import structs

from table.evidence.arbiter import Arbiter
from table.evidence.dice.camera import Look, TrayCamera
from table.evidence.dice.tray import Tray
from table.evidence.meanings import gist
from table.evidence.observations import Told
from table.evidence.verdict import verdict
from table.rules.answers import Attack
from table.rules.events import Rolled
from table.rules.game import Game
from table.rules.questions import Roll
from table.settings.model import Dice
from table.virtual.tray_picture import LyingDie, TrayPicture
from tests.rules.board import PLAIN, Table
from vision.dice import ARCADIA, Die, Reading

TRAY = TrayPicture(size=(480, 360), die=30)
EMPTY = TRAY.draw()
SWORD, BOW, CRIT = "sword", "bow", "attack-crit"
SHIELD, BLANK, SAVE = "shield", "blank", "defense-crit"


@cache
def duel(attack, defense, rerolls):
    """A may attack X, who has life to spare, and then nobody can do anything with dice."""
    game = Table("A X", cards={"A": "s-01", **dict.fromkeys("BCXYZ", "")}).game
    blade = structs.replace(game.content.cards["s-01"], dice=attack, rerolls=rerolls)
    heroes = {**game.content.heroes, "X": structs.replace(PLAIN, defense=defense, life=99)}
    content = structs.replace(game.content, heroes=heroes, cards={**game.content.cards, "s-01": blade})
    return Game.resume(content, game.checkpoint)


class Hands:
    """Each act is drawn frame by frame; only the pixels reach the tray."""

    def __init__(self, dice_set=ARCADIA, owned=None, seed=1):
        self.rng, self.now, self.lying = random.Random(seed), 0.0, []
        self.camera, self.tray = TrayCamera(dice_set), Tray(owned or Dice())
        self.ask(1, declared=False)
        self.rest()

    def ask(self, attack, defense=0, rerolls=0, declared=True):
        """A melee attack in a new game."""
        self.start = duel(attack, defense, rerolls)
        self.arbiter, self.asked = Arbiter(self.start), []
        if declared:
            self.answer(Attack("A", "s-01", "X"))

    def answer(self, answer):
        self.now += 0.01
        self.observe(Told(self.now, answer, gist(self.question)))

    def observe(self, seen):
        self.arbiter.observe(seen)
        self.arbiter.ponder(math.inf)
        self.asked += [each.kind for each in self.doubts if each.pressing and each.kind not in self.asked]

    def see(self, look):
        for landed in self.tray.see(look):
            self.observe(landed)

    @property
    def doubts(self):
        return verdict(self.arbiter).doubts(self.now)

    @property
    def question(self):
        return self.arbiter.best.position.question

    @property
    def rolling(self):
        return isinstance(self.question, Roll)

    @property
    def rolled(self):
        """The faces of each roll that is settled."""
        answers, trail, game = [], self.arbiter.best.trail, self.start.fork()
        while trail.answer:
            answers.insert(0, trail.answer)
            trail = trail.before
        events = [event for answer in answers for event in game.answer(answer)]
        return [sorted(event.faces) for event in events if isinstance(event, Rolled)]

    def show(self, lying, hand=None, frames=1):
        picture = TRAY.draw(lying, hand)
        for _ in range(frames):
            self.now += 0.1
            if look := self.camera.see(picture, self.now):
                self.see(look)

    def rest(self, seconds=0.6, hand=None):
        self.show(self.lying, hand, round(seconds * 10))

    def place(self, face, avoid=()):
        left, top, wide, high = TRAY.floor
        while True:
            x, y = left + self.rng.random() * wide, top + self.rng.random() * high
            if all(math.dist((x, y), (die.x, die.y)) > 1.6 * TRAY.die for die in [*self.lying, *avoid]):
                return LyingDie(face, x, y, self.rng.uniform(0, 90))

    def throw(self, *faces, knocks=None, avoid=(), rest=True):
        """`knocks` maps a resting die to how it ends up."""
        resting, thrown = [die for die in self.lying if die not in (knocks or {})], []
        self.lying = [*resting, *(knocks or {}).values()]
        for face in faces:
            thrown.append(self.place(face, avoid))
            self.lying.append(thrown[-1])
        for way in (0.4, 0.7):
            flying = [replace(die, x=die.x * way + 20, y=die.y * way + 20, spinning=True) for die in thrown]
            self.show([*resting, *(knocks or {}), *flying])
        if rest:
            self.rest()
        return thrown

    def pick_up(self, *picked, pause=True):
        """Without a pause, the tray never comes to rest before the next act."""
        picked = picked or tuple(self.lying)
        self.show(self.lying, hand=(picked[0].x, picked[0].y))
        self.lying = [die for die in self.lying if die not in picked]
        self.show(self.lying, hand=(picked[0].x, picked[0].y + 40))
        if pause:
            self.rest()

    def push(self, *pushed):
        for die in pushed:
            moved = self.place(die.face, avoid=pushed)
            for x, y in ((die.x, die.y), ((die.x + moved.x) / 2, (die.y + moved.y) / 2), (moved.x, moved.y)):
                self.show([each for each in self.lying if each != die], hand=(x, y))
            self.lying = [moved if each == die else each for each in self.lying]
        self.rest()


class SureEyes(Hands):
    """The same acts with a camera that never errs and draws nothing, to try thousands of rolls."""

    tumbled = False

    def show(self, lying, hand=None, frames=1):
        self.now += frames / 10
        self.tumbled |= any(die.spinning for die in lying)
        if frames > 1:
            jitter = self.rng.uniform(-1.5, 1.5)
            read = (
                Die(die.face, die.x + jitter, die.y, TRAY.die, (die.angle + 3 * jitter) % 90) for die in lying
            )
            tumbled, self.tumbled = self.tumbled, False
            self.see(Look(Reading(tuple(read)), EMPTY, self.now, lambda: tumbled, first=self.now < 1))
