"""What real players do that careful ones would not, and how often."""

from collections import Counter
from collections.abc import Mapping
from random import Random

# Of the chances to do it.
REAL = {
    "throw_without_waiting": 0.9,  # each throw
    "forget_guard": 0.1,
    "forget_payback": 0.1,
    "forget_spawn": 0.1,
    "go_back_when_told": 0.5,  # or else they wave it on
    "start_early": 0.75,  # a turn that nobody closes: the next player just moves or throws
    "rest_unsaid": 0.5,
    "ignore_question": 0.1,  # until the next turn is over
    "shoot_through_door": 0.5,  # a door opened for a shot, and not turned over until that turn has ended
    "turn_door_late": 0.1,  # after the next turn
    "take_token_late": 0.1,
    "point_at_target": 0.8,  # each attack
    "point_to_answer": 0.8,  # each choice of a figure or a space
    "point_while_talking": 0.15,  # each turn, at any figure
    "think_again": 0.07,  # a turn that begins with another hero moved and put back
    "arm_over_board": 0.05,  # a turn from which it stays for two or three
    "take_dead_off_early": 0.1,  # before its payback
    "take_dead_off_late": 0.1,  # after the next turn
    "leave_dead_standing": 0.05,
    "take_survivor_off": 0.05,  # a monster that was wounded and lives
    "die_too_many": 0.05,  # each roll's first throw
    "die_too_few": 0.05,
    "die_out_of_tray": 0.05,
    "toy_with_dice": 0.07,  # each turn
    "attack_on_a_whim": 0.1,  # with another card or on another enemy than the best
    "illegal_move": 0.08,  # each move of a hero; it is then put right
    "nudge_figure": 0.08,  # each turn
    "hand_left_in_view": 0.08,
    "bump_board": 0.05,
}
HABITS: dict[str, dict[str, float]] = {"real": REAL, "careful": {}}


class Habits:
    def __init__(self, rates: Mapping[str, float], rng: Random, counted: Counter[str]) -> None:
        self._rates, self._rng, self._counted = rates, rng, counted

    def __call__(self, name: str) -> bool:
        """Whether they do it this time."""
        assert name in REAL
        if done := self._rng.random() < self._rates.get(name, 0):
            self._counted[name] += 1
        return done
