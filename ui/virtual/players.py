"""Players who run their own game with real figures and dice, at their own pace.

They think like the greedy bot. Of the product they know only what its screen shows, when they look at it.
"""

from collections.abc import Callable
from random import Random

from table import chance, odds
from table.bots import seats
from table.bots.matches import LONGEST
from table.evidence import meanings
from table.rules import answers as a
from table.rules import questions as q
from table.rules.board import routes
from table.rules.combat import reach
from table.virtual import hands
from table.virtual.hands import Act
from table.virtual.world import Tabletop
from ui.virtual.figures import Figures
from ui.virtual.fingers import Fingers
from ui.virtual.habits import Habits
from ui.virtual.own_game import OwnGame
from ui.virtual.screenwork import GLANCE, Screenwork
from ui.virtual.seat import Seat
from ui.virtual.tally import Tally
from ui.virtual.throwing import Throwing

BETWEEN_TURNS = 3.0  # seconds
DOOR_FIRST = 0.7  # of the doors that are walked through; the others are turned afterwards


def evening(
    seat: Seat, top: Tabletop, tally: Tally, habits: Habits, rng: Random, now: Callable[[], float]
) -> Act:
    """The table deals and keeps the campaign, so between scenarios they only answer its screen."""
    while question := seat.game.question:
        if isinstance(question, q.Confirm) and question.why == "set_up":
            yield from Players(seat, top, tally, habits, rng, now).play()
            if seat.game.state.phase == "turn":
                return  # given up
        elif not seat.view.automatic and (answer := seats.decide(seat.game.referee, question).answer):
            seat.answer(answer)
        yield 0.1


class Players:
    """For one scenario."""

    def __init__(
        self, seat: Seat, top: Tabletop, tally: Tally, habits: Habits, rng: Random, now: Callable[[], float]
    ) -> None:
        self.seat, self.top, self.tally, self.habits, self.rng, self.now = seat, top, tally, habits, rng, now
        self.own = OwnGame(seat.game.fork(), seat.steps)
        self.figures = Figures(top, habits)
        self.screen = Screenwork(self.own, seat, self.figures, tally, habits)
        self.dice = Throwing(self.own, top, habits, rng, now)
        self.fingers = Fingers(self.own, seat, top, self.figures, rng)
        self._hidden_until = 0  # the turn at whose start the arm comes off the board
        self._hidden_since = 0.0
        self._unjudged: list[int] = []
        self._door: routes.Route | None = None  # just opened for a shot, and not told
        self._hasty = False  # the next throw waits for no question

    def play(self) -> Act:
        yield from self._set_up()
        while self.own.game.state.phase == "turn" and self._turn <= LONGEST:
            yield from self._play_turn()
        self.tally.turns += self._turn
        self.tally.untold += len(self.own.lapses)

    @property
    def _turn(self) -> int:
        return self.own.game.state.scene.turn

    def _set_up(self) -> Act:
        own, referee = self.own, self.own.game.referee
        self.top.lay_tiles(referee)
        self.top.lay_cardboard(referee)
        self.top.turn_map(self.rng.randrange(4))
        yield from self._show_the_way()
        with self.seat.touching("set-up") as thumb:
            thumb.set_up_to("monsters")
        yield 1.5
        self.figures.set_up(own.game)
        yield 1.5
        yield from self.screen.tell(a.Done())
        while own.game.state.phase == "set_up":
            yield from self._tidy()
            yield from self._step()
            yield 1.2
            yield from self.screen.look()
        yield from self._tidy()
        yield 1.2
        yield from self.screen.reach()

    def _show_the_way(self) -> Act:
        yield 1.5
        if asked := self.seat.view.way_round:
            with self.seat.touching("set-up") as thumb:
                thumb.show_way(self.top.pixel_of(asked.space))
            yield 1.0

    # A turn

    def _play_turn(self) -> Act:
        own, turn = self.own, self._turn
        if isinstance(own.game.question, q.ChooseAction) and own.game.question.may_rest:
            yield from self._begin_turn()
        while own.game.state.phase == "turn" and self._turn == turn:
            lapses = len(own.lapses)
            yield from self._step()
            if lapses and not own.unsaid and not self._hidden_until:  # they hear what the table says of it
                yield 1.5
                yield from self.screen.look()
            yield from self._tidy()
        if self._turn < turn:
            return  # they went back
        self._unjudged.append(turn)
        yield from self.figures.take_off_survivors(own.game)
        over = own.game.state.phase != "turn"
        if self._hidden_until > self._turn and not over:
            yield BETWEEN_TURNS
            return
        self._lift_arm()
        yield BETWEEN_TURNS
        yield from self.screen.look()
        if not over and not self.screen.deaf and not self.habits("start_early"):
            yield from self.screen.close_turn()
        yield from self.screen.judge(self._unjudged)
        self._unjudged = []
        if own.game.state.phase != "turn":
            yield from self.screen.reach()
        yield from self._tidy()

    def _begin_turn(self) -> Act:
        top, rng, habits = self.top, self.rng, self.habits
        if habits("nudge_figure"):
            top.nudge(rng.choice(top.pieces))
            yield GLANCE
        if habits("hand_left_in_view"):
            yield from hands.linger(top, rng.choice(top.pieces).space)
        if not self._hidden_until and habits("point_while_talking"):
            yield from self.fingers.point(
                rng.choice(top.pieces), rng.choice(list(self.own.game.state.guilds))
            )
        if habits("bump_board"):
            top.bump()
            yield GLANCE
        if habits("toy_with_dice"):
            yield from self.dice.toy()
        if not self._hidden_until and habits("arm_over_board"):
            self._hidden_since, self._hidden_until = self.now(), self._turn + rng.randint(2, 3)
            top.lean_on(rng.choice(top.pieces).space)
            yield GLANCE
        yield from self._think_again()
        yield rng.uniform(0.5, 2)

    def _think_again(self) -> Act:
        r, question = self.own.game.referee, self.own.game.question
        assert isinstance(question, q.ChooseAction)
        meant = getattr(seats.decide(r, question).answer, "hero", "")
        others = [r.figures[hero] for hero in question.points if meant and hero != meant]
        moves = [
            (hero, way.end) for hero in others for way in routes.routes(r, hero, 3) if way.end != hero.space
        ]
        if moves and self.habits("think_again"):
            hero, space = self.rng.choice(moves)
            for goal in (space, hero.space):
                yield from self.figures.carry(hero, goal)
                yield self.rng.uniform(1, 3)

    def _lift_arm(self) -> None:
        if self._hidden_until:
            self.own.uncover(self._hidden_since, self.now())
        self._hidden_until = 0
        self.top.lean_on(None)

    def _tidy(self) -> Act:
        yield from self.figures.tidy(self.own.game)

    # One answer

    def _step(self) -> Act:
        game, question = self.own.game, self.own.game.question
        assert question
        if isinstance(question, q.Draw):
            yield from self._see_the_draw()
        elif isinstance(question, q.Roll):
            yield from self._roll(question)
        elif isinstance(question, q.Reveal):
            yield from self._choose(question, chance.draw(question, self.rng))
        elif answer := seats.decide(game.referee, question).answer:
            if isinstance(question, q.Choice) and not (question.lapses and isinstance(answer, a.Done)):
                yield from self._choose(question, answer)
            else:
                yield from self._act(answer)

    def _tell(self, answer: a.Answer) -> Act:
        """If the screen sends them back to something that they forgot, the answer is left unsaid."""
        game, asked = self.own.game, len(self.own.answers)
        self._lift_arm()
        yield from self.screen.reach()
        if (game, asked) == (self.own.game, len(self.own.answers)):
            yield from self.screen.tell(answer)

    def _see_the_draw(self) -> Act:
        """The table deals curses, so they must wait for it."""
        self._lift_arm()
        yield from self.screen.learn_draw()

    def _act(self, answer: a.Answer) -> Act:
        own, r = self.own, self.own.game.referee
        match answer:
            case a.Move():
                part = up_to_a_side_door(answer)  # it may not stop in a full space
                yield from self._walk(part if own.game.allows(part) else answer)
            case a.Put(hero, space):
                yield from self._carry(answer, hero, space, meanings.of_put(hero, space))
            case a.Attack():
                yield from self._attack(answer)
            case a.PayBack(attack=True) if not own.reminded and self.habits("forget_payback"):
                own.forget(self.now())
                own.answer(a.Done())
            case a.PayBack(monster, steps):
                way = _route(self.own, monster, steps)
                if way.end != r.figures[monster].space and self.figures.stands(monster):
                    yield from self._carry(answer, monster, way.end, meanings.of_move(r, monster, way))
                elif answer.attack:
                    own.answer(answer)
                else:
                    yield from self._tell(answer)
            case a.Done():
                if isinstance(own.game.question, q.Payback):
                    own.note(self.now(), meanings.of_skip(r, own.game.question))
                own.answer(answer)
            case a.Rest() if self._hidden_until or self.habits("rest_unsaid"):
                assert own.game.question
                own.note(self.now(), meanings.of_skip(r, own.game.question))
                own.answer(answer)
                yield 2.0
            case a.Rest():
                yield from self._rest()
            case _:
                yield from self._tell(answer)

    def _rest(self) -> Act:
        """With a long press, and no look at the screen."""
        question = self.own.game.question
        assert question
        self.own.note(self.now(), meanings.of_skip(self.own.game.referee, question))
        yield from self.seat.hold_button(question.who, "rest")
        self.own.answer(a.Rest(), traced=True)

    def _walk(self, move: a.Move) -> Act:
        own, r = self.own, self.own.game.referee
        hero, way = r.figures[move.hero], _route(own, move.hero, move.steps)
        if way.end == hero.space:
            if self._opens_a_shot(move) and self.habits("shoot_through_door"):
                self._door = way
                self.figures.leave_door(way.doors[0], self._turn + 1)
                own.answer(move)
            elif way.steps == way.doors and all(
                self.top.doors[d] == r.scene.open_doors[d] for d in way.doors
            ):
                for door in way.doors:
                    yield from self.figures.turn_door(door, own.game)
                own.note(self.now(), meanings.of_move(r, hero.id, way))
                own.answer(move, traced=True)
                yield self.rng.uniform(0.5, 1.5)
            else:
                yield from self._tell(move)
            return
        if self.habits("illegal_move"):
            legal = {route.end for route in routes.routes(r, hero, 3)}
            wrong = [each for each in r.at if each not in legal and not r.at[each]]
            yield from self.figures.carry(hero, self.rng.choice(wrong))
            yield 2.0
        for door in way.doors if self.rng.random() < DOOR_FIRST else ():
            yield from self.figures.turn_door(door, own.game)
            yield self.rng.uniform(0.1, 1.5)
        yield from self._carry(move, hero.id, way.end, meanings.of_move(r, hero.id, way))

    def _opens_a_shot(self, move: a.Move) -> bool:
        game, after = self.own.game, self.own.game.fork()
        after.answer(move)
        if len(move.steps) > 1 or not isinstance(after.question, q.ChooseAction):
            return False
        shot = seats.decide(after.referee, after.question).answer
        if not isinstance(shot, a.Attack) or shot.hero != move.hero:
            return False
        hero, target = game.referee.figures[shot.hero], game.referee.figures[shot.target]
        return target not in reach.targets(game.referee, hero, shot.card)

    def _carry(self, answer: a.Answer, figure: str, space: str, meant: meanings.Meaning) -> Act:
        yield from self.figures.carry(self.own.game.state.figures[figure], space)
        self.own.note(self.now(), meant)
        self.own.answer(answer, traced=True)
        yield self.rng.uniform(0.2, 1.5)

    def _attack(self, attack: a.Attack) -> Act:
        own, r = self.own, self.own.game.referee
        others = [
            each
            for each in reach.attacks(r, r.figures[attack.hero])
            if each.target != attack.target or each.card != attack.card
        ]
        if others and not self._door and self.habits("attack_on_a_whim"):
            attack = odds.boosted(r, self.rng.choice(others))
        after = own.game.fork()
        after.answer(attack)
        if isinstance(after.question, q.Roll | q.Choice):
            self.dice.declared, self._door = meanings.of_attack(r, attack, self._door), None
            if not self._hidden_until and self.habits("point_at_target"):
                yield from self.fingers.aim(attack, self.dice.declared, heed=not self.screen.deaf)
            own.answer(attack)
        else:
            yield from self._tell(attack)

    def _choose(self, question: q.Choice | q.Reveal, answer: a.Answer) -> Act:
        own, after = self.own, self.own.game.fork()
        after.answer(answer)
        own.note(self.now(), meanings.of_pick(own.game.referee, question, answer))
        self._hasty = isinstance(after.question, q.Roll) and self.habits("throw_without_waiting")
        if (
            not self._hidden_until
            and self.fingers.can_pick(question, answer)
            and self.habits("point_to_answer")
        ):
            yield from self.fingers.pick(question, answer)
            own.answer(answer)
        elif self._hidden_until or self._hasty or self.screen.ignores_question():
            own.answer(answer)
        else:
            own.deeds[-1].asked_as = question
            yield from self._tell(answer)

    def _roll(self, roll: q.Roll) -> Act:
        own = self.own
        reroll = None if roll.owed else seats.decide(own.game.referee, roll).reroll
        why = meanings.of_roll(own.game.referee, roll).why
        if not roll.owed and reroll is None:
            own.answer(a.Done())
            return
        if roll.waivable and why in ("guard", "spawn") and not own.reminded and self.habits(f"forget_{why}"):
            own.forget(self.now())
            own.answer(a.Done())
            return
        hasty, self._hasty = self._hasty or self.habits("throw_without_waiting"), False
        if not hasty and not self._hidden_until:
            yield GLANCE
            game, asked = own.game, len(own.answers)
            yield from self.screen.look(questions_only=True)
            if (game, asked) != (own.game, len(own.answers)):
                return
        yield from self.dice.roll(roll) if reroll is None else self.dice.reroll(roll, reroll)
        yield self.rng.uniform(0.8, 2)


def _route(own: OwnGame, figure: str, steps: tuple[str, ...]) -> routes.Route:
    r = own.game.referee
    return routes.along(r, r.figures[figure], steps)


def up_to_a_side_door(move: a.Move) -> a.Move:
    """A door that is worked in passing is turned when the hero has come to it."""
    for n, step in enumerate(move.steps):
        if routes.is_door(step) and not set(move.steps[n + 1 : n + 2]) & set(step.split("|")):
            return a.Move(move.hero, move.steps[: max(n, 1)])
    return move
