"""Checking and listing the answers to a question. Checking changes nothing."""

from collections import Counter

from table.rules import answers as a
from table.rules import questions as q
from table.rules import resting
from table.rules.board import routes
from table.rules.campaign import loadout
from table.rules.combat import dice, reach
from table.rules.referee import Referee
from table.rules.rulebook import Refused


def check(r: Referee, question: q.Question, answer: a.Answer) -> None:
    if isinstance(question, q.ChooseAction):  # by far the commonest, and `match` is slow
        _check_action(r, question, answer)
        return
    match question, answer:
        case q.Roll(), a.Thrown() | a.Rerolled() | a.Done():
            dice.check(question, answer)
        case q.Payback(), a.PayBack():
            reach.check_payback(r, question, answer)
        case ((q.Payback() | q.Resting() | q.Confirm() | q.Choice(optional=True)), a.Done()):
            pass
        case ((q.Choice() | q.Reveal()), a.Pick()):
            if answer.option not in question.options:
                raise Refused("not_an_option", answer.option)
        case q.Resting(), a.Put():
            if answer.space not in question.returns.get(answer.hero, ()):
                raise Refused("cannot_return", answer.space)
        case q.Resting(), a.Equip():
            pool = loadout.pooled(loadout.held_by(r, question.who))
            loadout.check(r, question.who, answer, pool, may_discard=False)
        case q.Resting(), a.HandOver():
            resting.handed_over(r, question.who, answer)
        case q.PlaceHeroes(), a.Put():
            if answer.space not in question.spaces.get(answer.hero, ()):
                raise Refused("not_start", answer.space)
        case q.Distribute(), a.Equip():
            loadout.check(r, question.who, answer, question.cards, may_discard=True)
        case q.Draw(), a.PickMany():
            _check_cards(answer, question.deck, question.count)
        case q.Draft(), a.PickMany():
            _check_cards(answer, question.hand, question.keep)
        case q.Shop(), a.PickMany():
            _check_cards(answer, question.hand, len(answer.options))
            if len(answer.options) > question.most:
                raise Refused("buys_too_many")
            if sum(r.content.cards[card].cost for card in answer.options) > question.coins:
                raise Refused("too_dear")
        case _:
            raise Refused("not_asked")


def _check_cards(answer: a.PickMany, cards: tuple[str, ...], count: int) -> None:
    for card in Counter(answer.options) - Counter(cards):
        raise Refused("not_an_option", card)
    if len(answer.options) != count:
        raise Refused("wrong_count", str(count))


def _check_action(r: Referee, question: q.ChooseAction, answer: a.Answer) -> None:
    match answer:
        case a.Move():
            if answer.hero not in question.points:
                _check_hero(r, question, answer.hero)
                raise Refused("move_is_over", answer.hero)
            if not answer.steps:
                raise Refused("not_asked")
            routes.check(r, r.figures[answer.hero], answer.steps, question.points[answer.hero])
        case a.Attack():
            if answer.hero not in question.heroes:
                _check_hero(r, question, answer.hero)
                raise Refused("already_attacked", answer.hero)
            reach.check_attack(r, answer)
        case a.Activate():
            if question.active or answer.hero not in question.heroes:
                _check_hero(r, question, answer.hero)
                raise Refused("not_asked")
        case a.Use():
            if answer not in question.uses:
                raise Refused("cannot_use", answer.source)
        case a.Rest():
            if not question.may_rest:
                raise Refused("too_late_to_rest")
        case a.Done():
            if question.may_rest:
                raise Refused("must_act")
        case _:
            raise Refused("not_asked")


def _check_hero(r: Referee, question: q.ChooseAction, hero: str) -> None:
    if hero in r.state.guilds[question.who].heroes and not r.figures[hero].space:
        raise Refused("off_board", hero)
    if not hero or hero != question.active:
        raise Refused("not_your_hero", hero)


def options(r: Referee, question: q.Question) -> list[a.Answer]:
    """Every decision, but no throws, trades or boosts. Where cards are dealt or shared out, one example."""
    done = [a.Done()]
    match question:
        case q.ChooseAction():
            return _actions(r, question)
        case q.Payback():
            return [*reach.paybacks(r, question), *done]
        case q.Resting():
            return [*_puts(question.returns), *done]
        case q.PlaceHeroes():
            return [*_puts(question.spaces)]
        case q.Choice():
            return [*map(a.Pick, question.options), *done * question.optional]
        case q.Reveal():
            return [*map(a.Pick, question.options)]
        case q.Draw():
            return [a.PickMany(question.deck[: question.count])]
        case q.Draft():
            return [a.PickMany(question.hand[: question.keep])]
        case q.Shop():
            return [a.PickMany(())]
        case q.Distribute():
            return [question.suggested]
        case q.Roll():
            return [*done * (not question.owed)]
    return [*done]


def _puts(spaces: dict[str, tuple[str, ...]]) -> list[a.Put]:
    return [a.Put(hero, space) for hero, each in spaces.items() for space in each]


def _actions(r: Referee, question: q.ChooseAction) -> list[a.Answer]:
    found: list[a.Answer] = []
    for hero in question.heroes:
        found += reach.attacks(r, r.figures[hero])
    for hero, points in question.points.items():
        found += [a.Move(hero, route.steps) for route in routes.routes(r, r.figures[hero], points)]
    if not question.active:
        found += map(a.Activate, question.heroes)
    return [*found, *question.uses, a.Rest() if question.may_rest else a.Done()]
