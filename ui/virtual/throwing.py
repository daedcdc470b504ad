"""How the players throw: in their own time, and not always the right number of dice."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from table.evidence import meanings
from table.evidence.meanings import NOTHING, Meaning
from table.rules.answers import Rerolled, Thrown
from table.rules.combat.dice import ATTACK_DIE, CRITS, DEFENSE_DIE, die_for
from table.rules.questions import Roll
from table.virtual import hands
from table.virtual.hands import Act
from table.virtual.tray_picture import LyingDie
from table.virtual.world import Tabletop
from ui.virtual.habits import Habits
from ui.virtual.own_game import OwnGame

# Ways of throwing that are all correct, so careful players have them too.
CLEARS_TRAY, IN_ONE_MOTION, THROWS_CRIT_AGAIN = 0.7, 0.3, 0.3


class Throwing:
    def __init__(
        self, own: OwnGame, top: Tabletop, habits: Habits, rng: Random, now: Callable[[], float]
    ) -> None:
        self.declared: Meaning | None = None  # the attack that the next throw is for
        self._own, self._top, self._habits, self._rng, self._now = own, top, habits, rng, now

    def roll(self, roll: Roll) -> Act:
        top, rng, black = self._top, self._rng, roll.purpose != "defense"
        count = min(roll.owed, hands.BLACK_DICE if black else hands.WHITE_DICE)
        if hands.spare_dice(top, black) <= count or (not roll.faces and rng.random() < CLEARS_TRAY):
            yield from self._pick_up(top.dice if black and not roll.faces else hands.lying(top, black))
        elif roll.faces and rng.random() < THROWS_CRIT_AGAIN:
            yield from self._pick_up([die for die in hands.lying(top, black) if die.face in CRITS][-count:])
        faces, first = rng.choices(die_for(roll), k=count), not roll.faces
        if first and hands.spare_dice(top, black) > count and self._habits("die_too_many"):
            yield from self._one_too_many(roll, faces)
        elif first and count > 1 and (self._habits("die_too_few") or self._habits("die_out_of_tray")):
            yield from self._throw(faces[:-1])
            yield rng.uniform(1.5, 4)
            yield from self._throw(faces[-1:])
        else:
            yield from self._throw(faces)

    def reroll(self, roll: Roll, die: int) -> Act:
        yield from self._pick_up([each for each in self._top.dice if each.face == roll.faces[die]][-1:])
        face = self._rng.choice(die_for(roll))
        thrown = yield from hands.throw(self._top, [face])
        self._own.note(self._now(), replace(meanings.of_reroll(roll), faces=(face,)), dice=thrown)
        self._own.answer(Rerolled(die, face), traced=True)

    def toy(self) -> Act:
        die, count = self._rng.choice((ATTACK_DIE, DEFENSE_DIE)), self._rng.randint(1, 4)
        for _ in range(self._rng.randint(1, 2)):
            yield from self._pick_up(self._top.dice)
            thrown = yield from hands.throw(self._top, self._rng.choices(die, k=count))
            self._own.note(self._now(), NOTHING, dice=thrown)
            yield self._rng.uniform(1, 2.5)

    def _one_too_many(self, roll: Roll, faces: list[str]) -> Act:
        """They take one die away, or else throw again."""
        thrown = yield from hands.throw(self._top, [*faces, self._rng.choice(die_for(roll))])
        again = self._rng.random() < 0.5
        self._own.note(self._now(), *([NOTHING] if again else self._meant(faces)), dice=thrown)
        yield self._rng.uniform(1.5, 3)
        yield from hands.pick_up(self._top, thrown if again else thrown[-1:])
        if again:
            yield from self._throw(self._rng.choices(die_for(roll), k=len(faces)))
        else:
            self._own.answer(Thrown(tuple(faces)), traced=True)

    def _throw(self, faces: list[str]) -> Act:
        thrown = yield from hands.throw(self._top, faces)
        self._own.note(self._now(), *self._meant(faces), dice=thrown)
        self._own.answer(Thrown(tuple(faces)), traced=True)

    def _meant(self, faces: list[str]) -> list[Meaning]:
        game, declared, self.declared = self._own.game, self.declared, None
        assert isinstance(game.question, Roll)
        ways = filter(None, (declared, meanings.of_roll(game.referee, game.question)))
        return [replace(each, faces=tuple(sorted(faces))) for each in ways]

    def _pick_up(self, dice: Sequence[LyingDie]) -> Act:
        yield from hands.pick_up(self._top, dice, 0.1 if self._rng.random() < IN_ONE_MOTION else 0.7)
