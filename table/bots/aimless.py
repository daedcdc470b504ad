"""The random bot: any legal answer, moving one step at a time."""

from random import Random

from table.bots.decision import Decision
from table.rules import answers as a
from table.rules import legal
from table.rules import questions as q
from table.rules.board import routes
from table.rules.combat import reach
from table.rules.referee import Referee


def decide(r: Referee, question: q.Question, rng: Random) -> Decision:
    if isinstance(question, q.ChooseAction):
        return Decision(_act(r, question, rng))
    match question:
        case q.Roll():
            die = rng.choice((None, *question.rerollable))
            return Decision(a.Done()) if die is None else Decision(None, reroll=die)
        case q.Draft():
            return Decision(a.PickMany(tuple(rng.sample(question.hand, question.keep))))
        case q.Shop():
            affordable = [card for card in question.hand if r.content.cards[card].cost <= question.coins]
            return Decision(a.PickMany((rng.choice(affordable),)))
    return Decision(rng.choice(legal.options(r, question)))


def _act(r: Referee, question: q.ChooseAction, rng: Random) -> a.Answer:
    options: list[a.Answer] = [*question.uses, a.Rest() if question.may_rest else a.Done()]
    if able := (*question.heroes, *question.points):
        hero = r.figures[rng.choice(able)]
        if hero.id in question.points:
            options += [a.Move(hero.id, (step,)) for step in routes.next_steps(r, hero)]
        if hero.id in question.heroes:
            options += reach.attacks(r, hero)
    answer = rng.choice(options)
    if isinstance(answer, a.Attack) and (boosts := reach.boosts(r, answer)):
        chosen = tuple(boost for boost in boosts if rng.random() < 0.5)
        return a.Attack(answer.hero, answer.card, answer.target, chosen)
    return answer
