"""Whole evenings of attacks, by players of every habit. ATTACKS=20000 runs the long version."""

import math
import os
from dataclasses import replace

from table.rules.combat.dice import ATTACK_DIE, CRITS, DEFENSE_DIE
from tests.evidence.hands import SHIELD, SWORD, TRAY, SureEyes

ATTACKS = int(os.environ.get("ATTACKS", "1000"))


class Players(SureEyes):
    def cast(self, *kinds, instead_of=()):
        """Throws a die of each kind, perhaps picking some up first, perhaps knocking one that rests."""
        rng = self.rng
        if instead_of:
            self.pick_up(*instead_of, pause=rng.random() < 0.7)
        knocks = {}
        if self.lying and rng.random() < 0.15:
            die, turn = rng.choice(self.lying), rng.uniform(0, math.tau)
            way = rng.expovariate(1.5) * TRAY.die
            moved = replace(
                die, x=die.x + way * math.cos(turn), y=die.y + way * math.sin(turn), angle=turn * 14
            )
            if all(math.dist((moved.x, moved.y), (o.x, o.y)) > TRAY.die for o in self.lying if o != die):
                knocks = {die: moved}
                self.mine = [moved if each == die else each for each in self.mine]
        thrown = self.throw(*map(rng.choice, kinds), knocks=knocks)
        self.mine += thrown
        return thrown

    def finish(self, kind, success, rerolls):
        """Throws the extra dice and rerolls, and tells the true faces."""
        faces = [die.face for die in self.mine if die.face in kind]
        crits = sum(face in CRITS for face in faces)
        while True:
            lying = [die for die in self.mine if die in self.lying and die.face in kind]
            misses = [die for die in lying if die.face not in (success, *CRITS)]
            if crits:
                itself = [die for die in lying if die.face in CRITS][: self.rng.randint(0, 1)]
                crits -= 1
            elif rerolls and misses:
                itself, rerolls = misses[:1], rerolls - 1
                faces.remove(misses[0].face)
            else:
                return sorted(faces)
            [die] = self.cast(kind, instead_of=itself)
            faces.append(die.face)
            crits += die.face in CRITS

    def attack(self):
        rng, self.mine = self.rng, []
        attack, defense, rerolls = rng.randint(1, 6), rng.randint(0, 4), rng.choice([0, 0, 1, 2])
        self.ask(attack, defense, rerolls)
        old = list(self.lying) if len(self.lying) > 8 or rng.random() < 0.7 else self.lying[:attack]
        together = rng.random() < 0.5
        self.cast(*[ATTACK_DIE] * attack, *[DEFENSE_DIE] * (defense * together), instead_of=old)
        truth = [self.finish(ATTACK_DIE, SWORD, rerolls)]
        if defense and set(truth[0]) != {"bow"}:
            if not together:
                self.cast(*[DEFENSE_DIE] * defense)
            truth.append(self.finish(DEFENSE_DIE, SHIELD, 0))
        return truth


def outcomes(attacks):
    players = Players(seed=7)
    for _ in range(attacks):
        truth = players.attack()
        if players.asked or any(doubt.asked for doubt in players.doubts):
            yield "asked"
        elif players.rolled == truth:
            yield "followed"
        else:
            yield "waiting" if players.rolling else "announced" if players.doubts else "wrong"


def test_nearly_every_attack_is_followed_unasked_and_hardly_any_wrongly():
    """What is left: a die that is thrown again, and lands where one like it lay, with the same face."""
    found = list(outcomes(ATTACKS))
    print({outcome: found.count(outcome) for outcome in set(found)})
    assert found.count("wrong") <= 0.002 * ATTACKS
    assert found.count("followed") > 0.95 * ATTACKS
