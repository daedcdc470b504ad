"""Gives any answer by touching what a page offers, as a person would. Every touch is counted."""

from collections.abc import Callable

from table.evidence.doubts import Doubt
from table.rules import answers as a
from table.rules import questions as q
from table.rules.board import routes
from table.rules.combat import dice
from table.rules.game import Game
from ui.pages.parts import Items, Live, Map, Page, Tile, walk
from ui.pages.viewer import Viewer

Throw = Callable[[Game], a.Thrown]  # makes the whole roll that a game is at, with real dice


class NotOffered(LookupError):
    pass


class Thumb:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer, self.touches = viewer, 0

    @property
    def page(self) -> Page:
        return self.viewer.update()

    @property
    def game(self) -> Game:
        self.viewer.update()
        assert self.viewer.game
        return self.viewer.game

    def offered(self, start: str) -> list[str]:
        return [action.id for action in self.page.actions if action.id.startswith(start)]

    def offers(self, id: str) -> bool:
        return id in self.offered(id)

    def chosen(self, id: str) -> bool:
        return any(isinstance(part, Tile) and part.chosen and part.action == id for part in self.page.walk())

    def tap(self, id: str, value: object = None) -> None:
        page = self.page
        self.touches += 1 + self.leaves_before(id)
        if not self.viewer.act(id, page.moment, value):
            raise NotOffered(f"{id} on {page.screen}, which offers {self.offered('')}")

    def leaves_before(self, id: str) -> int:
        """That must be turned to reach it, if it is in a list."""
        for items in self.page.walk():
            for place, item in enumerate(items.parts if isinstance(items, Items) and items.rows else ()):
                if any(isinstance(part, Live) and part.action == id for part in walk(item)):
                    assert isinstance(items, Items)
                    return place // (items.rows * items.columns)
        return 0

    def tap_space(self, space: str) -> None:
        self.tap("map", space)

    def shows(self, name: str) -> bool:
        return any(part.name == name for part in self.page.walk())

    def set_up_to(self, step: str) -> None:
        self.clear()
        while not self.shows(f"step:{step}"):
            self.tap("later" if self.offers("later") else "next")

    def show_way(self, pixel: tuple[float, float]) -> None:
        self.clear()
        if self.shows("goal"):
            self.tap("next")
        self.tap("photo", pixel)

    def clear(self) -> None:
        """Puts away whatever stands before the question."""
        while shown := self.offered("close" if self.page.dialog else "seen") or self.offered("reveal"):
            self.tap(shown[0])
        if self.offers("leave"):
            self.tap("leave")

    # Answering the rules

    def give(self, answer: a.Answer, throw: Throw | None = None) -> None:
        """With `throw`, a roll that follows is made at once where the page has a pad for it."""
        self.clear()
        if self.offers("later"):
            self.tap("later")
        if self.offered("settle:") and not self.offers(
            "done"
        ):  # a touch on the map, away from its options, sets a doubt aside
            board = next(part for part in self.page.walk() if isinstance(part, Map))
            self.tap_space(next(space for space in self.game.referee.at if space not in dict(board.marks)))
        game = self.game
        match game.question, answer:
            case q.Confirm(why="set_up"), _:
                self.tap("all-set" if self.offers("all-set") else "next")
            case q.Distribute() as question, a.Equip():
                assert answer == question.suggested
                self.tap("done")
            case _, a.Done():
                if not self.offers("done"):
                    self._unfocus()
                self.tap("done")
            case q.ChooseAction(), _:
                self._act(game, answer, throw)
            case (q.Draft() | q.Shop()) as question, a.PickMany(cards):
                self._pick_cards(question, cards)
            case _, a.Put(hero, space):
                self._choose(hero)
                self.tap_space(space)
            case q.Roll() as roll, a.Rerolled(die, face):
                alike = (f"die:{n}" for n in (die, *roll.rerollable) if roll.faces[n] == roll.faces[die])
                self.tap(next(filter(self.offers, alike)))
                self.tap(face)
            case q.Roll() as roll, a.Thrown(faces):
                self._enter(roll, faces)
            case q.Payback(), a.PayBack():
                self._pay_back(game, answer, throw)
            case q.ChooseSpace(), a.Pick(space):
                self.tap_space(space)
            case q.ChooseScenario(), a.Pick(scenario):
                self.tap(f"option:{scenario}")
                self.tap("play")
            case _, a.Pick(option):
                self.tap(f"option:{option}")
            case _:
                raise NotOffered(f"{answer} to {game.question}")

    def _choose(self, id: str) -> None:
        if not self.chosen(id):
            self.tap(id)

    def _unfocus(self) -> None:
        if self.offers("close"):
            self.tap("close")

    def _act(self, game: Game, answer: a.Answer, throw: Throw | None) -> None:
        aimed = isinstance(answer, a.Attack) and self.shows(f"aimed:{answer.target}")
        if not aimed:
            self._unfocus()
        match answer:
            case a.Move():
                self._move(game, answer)
            case a.Attack(hero, card, target, boosts):
                if not aimed:
                    self._aim(hero, game.referee.figures[target].space)
                if self.game is not game:
                    return  # there was nothing to choose
                for _other in game.referee.at[game.referee.figures[target].space]:
                    if others := self.offered(f"target:{target}"):
                        self.tap(others[0])
                for place, boost in enumerate(boosts):
                    self.tap(self.offered(f"boost:{boost}")[boosts[:place].count(boost)])
                if not (self.chosen(f"attack:{card}") and self._throw_for(game, answer, throw)):
                    self.tap(f"attack:{card}")
            case a.Activate(hero):
                self._choose(hero)
                if not self.offers("stay"):
                    self.tap_space(game.referee.figures[hero].space)
                self.tap("stay")
            case a.Use():
                self.tap("use")
                self.tap(f"option:{answer}")
            case _:
                self.tap("rest")

    def _aim(self, hero: str, space: str) -> None:
        """The hero is touched first only if the space could be taken for that of the hero on show."""
        board = next(part for part in self.page.walk() if isinstance(part, Map))
        there, question = (
            [each for each in board.pieces if each.space == space and each.id],
            self.game.question,
        )
        assert isinstance(question, q.ChooseAction)
        if any(self.offers(each.id) for each in there) and not question.active:
            self.tap(hero)  # or the touch would choose the mate who stands there
        elif question.active or space in dict(board.marks) or any(each.ring for each in there):
            self._choose(hero)
        self.tap_space(space)
        if self.game.question == question and self.offers(f"option:{hero}"):
            self.tap(f"option:{hero}")

    def _move(self, game: Game, move: a.Move) -> None:
        """By that way if the page offers it, and else by the page's own. A door is worked by itself."""
        end = routes.end_of(game.referee.figures[move.hero].space, move.steps)
        if len(move.steps) > 1 and (
            routes.is_door(move.steps[-1]) or end == game.referee.figures[move.hero].space
        ):
            self._move(game, a.Move(move.hero, move.steps[:-1]))
            if isinstance(self.game.question, q.ChooseAction) and self.game.allows(
                last := a.Move(move.hero, move.steps[-1:])
            ):
                self._move(self.game, last)
        elif routes.is_door(move.steps[-1]):
            self._choose(move.hero)
            self.tap("door")
            if self.game is game:
                self.tap(f"option:{move}")
        else:
            self._aim(move.hero, end)
            if self.game is game:
                ways = [*self.offered("move:" + ",".join(move.steps)), *self.offered("move:")]
                if not ways:
                    raise NotOffered(f"{move}")
                self.tap(ways[0])

    def _pay_back(self, game: Game, payback: a.PayBack, throw: Throw | None) -> None:
        monster = game.referee.figures[payback.monster]
        assert isinstance(game.question, q.Payback)
        if len(game.question.monsters) > 1:
            if not self.offers(monster.id):
                self._uncover()
                self.tap_space(monster.space)
            self._choose(monster.id)
        if not payback.attack and self.offers("only-move"):
            self.tap("only-move")
        if payback.attack and not payback.steps:
            if not self._throw_for(game, payback, throw):
                self.tap("payback")
        else:
            self._uncover()
            self.tap_space(routes.end_of(monster.space, payback.steps))

    def _uncover(self) -> None:
        if self.offers("show-map"):
            self.tap("show-map")

    def _throw_for(self, game: Game, answer: a.Answer, throw: Throw | None) -> bool:
        if throw is None or not self.offered("roll:"):
            return False
        ahead = game.fork()
        ahead.play(answer)
        assert isinstance(ahead.question, q.Roll)
        self._enter(ahead.question, throw(ahead).faces)
        return True

    def _enter(self, roll: q.Roll, faces: tuple[str, ...]) -> None:
        if self.offers("by-hand"):
            self.tap("by-hand")
        if roll.purpose == "spawn":
            self.tap(next(id for id in self.offered("") if sorted(id.split("+")) == sorted(faces)))
            return
        successes, crits = dice.count(faces, roll.success)
        for _ in range(len(faces)):
            if any(id.endswith(f"+{crits}") for id in self.offered("roll:")):
                break
            self.tap("more-crits")
        for _ in range(len(faces)):
            if self.offered(f"roll:{successes - crits}+"):
                break
            self.tap("more-hits")
        self.tap(f"roll:{successes - crits}+{crits}")

    def _pick_cards(self, question: q.Draft | q.Shop, cards: tuple[str, ...]) -> None:
        hand, game = list(question.hand), self.game
        for card in cards:
            self.tap(f"pick:{hand.index(card)}")
            hand[hand.index(card)] = ""
        if self.game is game:
            self.tap("buy" if isinstance(question, q.Shop) else "keep")

    # Answering the table

    def show(self, doubt: Doubt) -> None:
        """Opens a guess, if it is not the question on show."""
        if self.offers(f"doubt:{doubt.id}"):
            self.tap(f"doubt:{doubt.id}")
        elif not self.shows(f"options:{doubt.id}"):
            self.tap("guesses")
            self.tap(f"option:{doubt.id}")

    def settle(self, doubt: Doubt, option: int) -> None:
        self.clear()
        if doubt.options[option].kind == "go_back" and self.offers(f"go-back:{doubt.id}"):
            self.tap(f"go-back:{doubt.id}")
            return
        self.show(doubt)
        place, board = (
            doubt.options[option].meaning.place,
            next(part for part in self.page.walk() if isinstance(part, Map)),
        )
        if self.leaves_before(f"settle:{option}") and place in dict(board.marks):
            self.tap_space(place)
            if not self.shows(f"options:{doubt.id}"):
                return
        self.tap(f"settle:{option}")

    def fix_face(self, doubt: Doubt, die: int, face: str) -> None:
        """No face drops the die."""
        self.clear()
        self.show(doubt)
        self._choose(f"read:{die}")
        self.tap(face or "trash")
