"""Hands that throw dice in a drawn tray, a camera above it, and the rules' own roll asking for them."""

import math
import random
from dataclasses import replace
from types import SimpleNamespace

from table.rolls import Doubt, Follower, Look, TrayCamera
from table.rules.answers import Answer
from table.rules.combat import dice
from table.rules.events import Struck
from table.rules.state import Figure
from table.settings.model import Dice
from table.virtual.tray_picture import LyingDie, TrayPicture
from vision.dice import ARCADIA, Die, Reading

TRAY = TrayPicture(size=(480, 360), die=30)
EMPTY = TRAY.draw()
SWORD, BOW, CRIT = "sword", "bow", "attack-crit"
SHIELD, BLANK, SAVE = "shield", "blank", "defense-crit"


class Asked:
    def __init__(self, question):
        self.question = question

    def __await__(self):
        return (yield self.question)


class Hands:
    """Each act is drawn frame by frame; only the pixels reach the follower."""

    def __init__(self, dice_set=ARCADIA, owned=None, seed=1):
        self.rng, self.now, self.lying = random.Random(seed), 0.0, []
        self.camera, self.follower = TrayCamera(dice_set), Follower(owned or Dice())
        self.question = self.proposal = None
        self.rolled, self.doubts, self.events = [], [], []
        self.rest()

    def ask(self, attack=0, defense=0, rerolls=0, defense_rerolls=0, purpose="attack"):
        """A melee attack. `rolled` gets the faces of each roll as it is settled."""
        referee = SimpleNamespace(
            state=SimpleNamespace(answered=0),
            turn=SimpleNamespace(added_dice=0),
            scene=SimpleNamespace(active="blue"),
            player_of=lambda figure: "blue",
            ask=Asked,
        )

        async def rolls():
            for kind, count, success, again in (
                (purpose, attack, SWORD, rerolls),
                ("defense", defense, SHIELD, defense_rerolls),
            ):
                if count:
                    figure = Figure("diva", "diva", "blue")
                    faces = await dice.roll(referee, figure, kind, count, success=success, rerolls=again)
                    self.rolled.append(sorted(faces))
            self.events.append(Struck("diva", "orc#1", 0, 0, 0))

        self.rolled, self._rolls = [], rolls()
        self.follower.answered(None, Answer(), [])  # whatever led to the roll
        self.question = self._rolls.send(None)
        self.follow()

    def answer(self, answer):
        question, self.events = self.question, []
        dice.check(question, answer)
        try:
            self.question = self._rolls.send(answer)
        except StopIteration:
            self.question = None
        self.follower.answered(question, answer, self.events)
        self.follow()

    def follow(self):
        self.proposal = self.follower.propose(self.question, self.now)
        if isinstance(self.proposal, Answer):
            self.answer(self.proposal)
        elif isinstance(self.proposal, Doubt):
            self.doubts.append(self.proposal.why)

    def show(self, lying, hand=None, frames=1):
        picture = TRAY.draw(lying, hand)
        for _ in range(frames):
            self.now += 0.1
            if look := self.camera.see(picture, self.now):
                self.follower.see(look)
                self.follow()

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
            self.follower.see(
                Look(Reading(tuple(read)), EMPTY, self.now, lambda: tumbled, first=self.now < 1)
            )
            self.follow()
