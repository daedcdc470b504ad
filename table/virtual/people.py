"""Players who move real figures, throw real dice, read the screen, and sometimes fumble.

They think like the greedy bot. Where that would only say "go on", they just do the next thing, as people do.
"""

from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from random import Random

from table import chance
from table.bots import seats
from table.controller import commands
from table.controller.standing import guild_of, places
from table.controller.view import Doubt
from table.rolls.faces import colour_for, colour_of
from table.rules import answers as a
from table.rules import questions as q
from table.rules.board import routes
from table.rules.combat.dice import die_for
from table.rules.game import Game
from table.rules.state import kind_of
from table.virtual import hands
from table.virtual.hands import Act
from table.virtual.seat import Seat
from table.virtual.tabletop import Tabletop
from table.virtual.tally import Tally

SETTLING = 0.9  # seconds that people look at the screen after an act
PATIENCE = 10.0  # before they give up on the camera, and touch
Fits = Callable[[a.Answer], bool]


class People:
    def __init__(self, seat: Seat, top: Tabletop, tally: Tally, rng: Random, clumsiness: float) -> None:
        self.seat, self.top, self.tally, self.rng, self.clumsiness = seat, top, tally, rng, clumsiness
        self.meant: Fits = lambda answer: False  # what the camera may rightly make of the last act
        self._checked = 0

    def play(self) -> Act:
        while question := self.seat.game.question:
            if isinstance(question, q.Confirm) and question.why == "set_up":
                yield from self._set_up()
            elif self.seat.game.state.phase == "turn" or isinstance(question, q.PlaceHeroes):
                yield from self._keep_house()
                yield from self._take_a_step()
            else:
                self._touch_next()
            yield 0.1

    def _touch_next(self) -> None:
        game = self.seat.game
        if game.question and not self.seat.view.automatic:
            self.seat.answer(filter(None, [seats.decide(game.referee, game.question).answer]))

    def _set_up(self) -> Act:
        r = self.seat.game.referee
        self.top.lay_tiles(r)
        self.top.tidy(r)
        self.seat.touch(commands.SetUpStep("tokens"), "set-up")
        yield 1.5
        for monster in r.on_board():
            self.top.put(monster.kind, "", monster.space)
        yield 1.5
        self.seat.answer([a.Done()])
        self._checked = 0

    # Between acts

    def _keep_house(self) -> Act:
        """Carries out what the screen asks: removing the dead, spawning, pushing."""
        game, top = self.seat.game, self.top
        chores = self.seat.view.chores
        if chores and _figures(game) == self._pieces():  # anyone can see that there is nothing to do
            yield from self._vouch()
            return
        for chore in sorted(chores, key=lambda chore: bool(chore.space)):
            piece = top.find(chore.figure, chore.origin) if chore.origin else None
            if piece or not chore.origin:
                yield from hands.carry(
                    top, piece, kind_of(chore.figure), guild_of(game, chore.figure), chore.space
                )
        if chores:
            top.tidy(game.referee)
            yield SETTLING
        if (doubt := self.seat.view.doubt) and doubt.kind in ("move", "difference", "illegal", "route"):
            self._deny(doubt)

    def _deny(self, doubt: Doubt) -> None:
        """Nobody did what the table is asking about."""
        self.seat.settle(doubt, len(doubt.options) - 1)

    def _check_positions(self) -> Act:
        """At a turn's end. Whatever differs is counted, and then put right."""
        game, top = self.seat.game, self.top
        wanted, real = _figures(game), self._pieces()
        if wanted != real:
            self.tally.out_of_step += 1
            for kind, space in (real - wanted).elements():
                yield from hands.carry(top, top.find(kind, space), kind, "", "")
            for kind, space in (wanted - real).elements():
                yield from hands.carry(top, None, kind, guild_of(game, kind), space)
            yield SETTLING
            yield from self._vouch()

    def _vouch(self) -> Act:
        self.seat.touch(commands.BoardIsRight(), "mending the board", 2)
        yield SETTLING

    def _pieces(self) -> Counter[tuple[str, str]]:
        return Counter((piece.kind, piece.space) for piece in self.top.pieces)

    def _fumbles(self, what: str) -> bool:
        if fumbled := self.seat.game.state.phase == "turn" and self.rng.random() < self.clumsiness:
            self.tally.fumbles[what] += 1
        return fumbled

    def _fidget(self) -> Act:
        top = self.top
        if top.pieces and self._fumbles("nudge"):
            top.nudge(self.rng.choice(top.pieces))
            yield SETTLING
        if top.pieces and self._fumbles("hand left in view"):
            yield from hands.linger(top, self.rng.choice(top.pieces).space)
        if self.rng.random() < 0.3 and self._fumbles("bumped board"):
            top.bump()
            yield SETTLING

    # Acts

    def _take_a_step(self) -> Act:
        if self.seat.view.automatic:
            return
        game, passes = self.seat.game.fork(), list[a.Answer]()
        while (question := game.question) and game.state.phase in ("set_up", "turn"):
            owed = isinstance(question, q.Reveal) or (isinstance(question, q.Roll) and question.owed)
            decision = None if owed else seats.decide(game.referee, question)
            if seats.table_decides(game.referee, question) or not (decision and decision.answer == a.Done()):
                break
            passes.append(a.Done())
            game.answer(a.Done())
        if game.state.phase == "turn" and game.state.scene.turn != self._checked:
            self._checked = game.state.scene.turn
            if all(figure in places(game) for figure in places(self.seat.game)):  # else some are yet to go
                yield from self._check_positions()
            yield from self._fidget()
        if question is None or game.state.phase == "result" or seats.table_decides(game.referee, question):
            yield from self._pass(passes)
        elif isinstance(question, q.Roll):
            yield from self._roll(game, question, passes, decision.reroll if decision else None)
        elif isinstance(question, q.Reveal):
            self.seat.answer([*passes, chance.draw(question, self.rng)])
        else:
            assert decision and decision.answer
            yield from self._do(game, _up_to_a_side_door(decision.answer), passes)

    def _pass(self, passes: list[a.Answer]) -> Act:
        for _ in passes:
            yield 0.6
            self.seat.press_confirm()
            yield 0.1

    def _do(self, game: Game, answer: a.Answer, passes: list[a.Answer]) -> Act:
        figures = game.referee.figures
        match answer:
            case a.Move(figure, steps) | a.PayBack(figure, steps) if (
                _end(game, figure, steps) != figures[figure].space
            ):
                yield from self._move(game, figure, _end(game, figure, steps), [*passes, answer])
            case a.Put(figure, space):
                yield from self._move(game, figure, space, [*passes, answer])
            case a.Attack() | a.PayBack(steps=(), attack=True):
                game.answer(answer)
                if isinstance(game.question, q.Roll):
                    yield from self._roll(game, game.question, [*passes, answer], None)
                else:
                    self.seat.answer([*passes, answer])
            case _:
                yield from self._pass(passes)
                self.seat.answer([answer])

    def _move(self, game: Game, figure: str, space: str, answers: list[a.Answer]) -> Act:
        top, r = self.top, game.referee
        origin, guild, kind = r.figures[figure].space, guild_of(game, figure), kind_of(figure)
        for gone in places(self.seat.game).keys() - places(game).keys():  # the pass that kills it is unsaid
            self.meant = lambda answer: False
            yield from hands.carry(top, top.find(gone, places(self.seat.game)[gone]), "", "", "")
        if origin and guild and self._fumbles("illegal move"):
            legal = {route.end for route in routes.routes(r, r.figures[figure], 3)}
            wrong = self.rng.choice([each for each in r.at if each not in legal and not r.at[each]])
            yield from hands.carry(top, top.find(figure, origin), kind, guild, wrong)
            yield 2 * SETTLING
            origin = wrong

        def fits(answer: a.Answer) -> bool:
            match answer:
                case a.Move(mover, steps) | a.PayBack(mover, steps):
                    return kind_of(mover) == kind and routes.end_of("", steps) == space
            return answer == a.Put(figure, space)

        self.meant = fits
        top.tidy(self.seat.game.referee)
        yield from hands.carry(top, top.find(figure, origin) if origin else None, kind, guild, space)
        yield from self._see_it_taken(answers, lambda doubt: self._choose(doubt, fits))

    def _roll(self, game: Game, roll: q.Roll, answers: list[a.Answer], reroll: int | None) -> Act:
        """`answers` lead from the screen's question to this roll."""
        top, colour = self.top, colour_for(roll)
        if reroll is not None:
            yield from hands.pick_up(top, [die for die in top.dice if die.face == roll.faces[reroll]][:1])
        elif not roll.faces or hands.spare_dice(top, colour) < roll.owed:
            yield from hands.pick_up(top, top.dice)
        count = 1 if reroll is not None else min(roll.owed, hands.spare_dice(top, colour))
        faces = tuple(self.rng.choices(die_for(roll), k=count))
        told: a.Answer = a.Thrown(faces) if reroll is None else a.Rerolled(reroll, faces[0])
        leads: Fits = lambda answer: _alike(answer, answers)  # noqa: E731
        self.meant = lambda answer: leads(answer) or _shows(answer, faces)
        if not answers and not roll.faces and count > 1 and self._fumbles("wrong number of dice"):
            yield from self._miscount(faces)
        else:
            yield from hands.throw(top, faces)

        def reply(doubt: Doubt) -> None:
            if doubt.kind == "attack":
                self._choose(doubt, leads if any(each != a.Done() for each in answers) else a.Done().__eq__)
            else:
                self._mend_dice(doubt, faces)

        yield from self._see_it_taken([*answers, told], reply)

    def _miscount(self, faces: tuple[str, ...]) -> Act:
        top, colour = self.top, colour_of(faces[0])
        assert colour
        if self.rng.random() < 0.5 or hands.spare_dice(top, colour) <= len(faces):
            whole = self.meant  # a roll of more dice than the box has may rightly be taken in parts
            self.meant = lambda answer: (
                whole(answer) or _shows(answer, faces[:-1]) or _shows(answer, faces[-1:])
            )
            yield from hands.throw(top, faces[:-1])
            yield 2 * SETTLING
            yield from hands.throw(top, faces[-1:])
        else:
            miss = "blank" if colour == "defense" else "bow"
            yield from hands.throw(top, (miss,) * (len(faces) + 1))
            yield 2 * SETTLING
            yield from hands.pick_up(top, top.dice)
            yield from hands.throw(top, faces)

    # Reading the screen

    def _see_it_taken(self, answers: list[a.Answer], reply: Callable[[Doubt], None]) -> Act:
        """Waits until the table has all of `answers`, replying to its doubts; or else gives them by touch."""
        start, waited, replies = self.seat.game.question_id, 0.0, 0
        yield 0.5
        while self.seat.game.question_id < start + len(answers) and waited < PATIENCE:
            if (doubt := self.seat.view.doubt) and replies < 3 and waited >= 0.4:
                replies += 1
                reply(doubt)
                if self.seat.game.question_id == start and doubt.kind in (
                    "move",
                    "route",
                    "illegal",
                    "attack",
                ):
                    break
            yield 0.1
            waited += 0.1
        self.seat.answer(answers[self.seat.game.question_id - start :], "not taken from the camera")

    def _choose(self, doubt: Doubt, fits: Fits) -> None:
        right = (
            n for n, option in enumerate(doubt.options) if option.kind == "play" and fits(option.answers[-1])
        )
        self.seat.settle(doubt, next(right, len(doubt.options) - 1))

    def _mend_dice(self, doubt: Doubt, thrown: tuple[str, ...]) -> None:
        read = self.seat.view.dice
        for number, die in enumerate(read.dice if read else ()):
            real = min(self.top.dice, key=lambda each: abs(each.x - die.ring[0]) + abs(each.y - die.ring[1]))
            if read and real.face != die.face:
                self.tally.asked += 1
                self.seat.touch(commands.FixFace(read.id, number, real.face), "doubt: face", 1 + die.sure)
                return
        unseen = list(Counter(thrown) - Counter(die.face for die in read.dice)) if read else []
        if read and unseen and doubt.kind == "too_few":
            self.tally.asked += 1
            self.seat.touch(commands.FixFace(read.id, len(read.dice), unseen[0]), "doubt: too_few", 2)
        else:
            self.seat.settle(doubt, 0)


def _figures(game: Game) -> Counter[tuple[str, str]]:
    return Counter((kind_of(figure), space) for figure, space in places(game).items())


def _end(game: Game, figure: str, steps: tuple[str, ...]) -> str:
    return routes.end_of(game.referee.figures[figure].space, steps)


def _up_to_a_side_door(answer: a.Answer) -> a.Answer:
    """No camera can tell that a door was worked in passing, so the hero stops there and the player taps."""
    if isinstance(answer, a.Move):
        for n, (step, following) in enumerate(pairwise(answer.steps)):
            if routes.is_door(step) and following not in step.split("|"):
                return a.Move(answer.hero, answer.steps[: max(n, 1)])
    return answer


def _alike(answer: a.Answer, meant: list[a.Answer]) -> bool:
    return answer in meant and answer != a.Done()


def _shows(answer: a.Answer, faces: tuple[str, ...]) -> bool:
    if isinstance(answer, a.Rerolled):
        return faces == (answer.face,)
    return isinstance(answer, a.Thrown) and sorted(answer.faces) == sorted(faces)
