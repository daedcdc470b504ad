"""The small decisions, which every bot but the random one makes alike."""

from table import odds
from table.bots import abilities, shopping
from table.bots.aims import FAR, Ways, quest_aims
from table.bots.decision import Decision
from table.rules import answers as a
from table.rules import legal
from table.rules import questions as q
from table.rules.board import routes
from table.rules.campaign import loadout
from table.rules.combat import dice, reach
from table.rules.combat.attack import forecast
from table.rules.referee import Referee


def decide(r: Referee, question: q.Question) -> Decision:
    match question:
        case q.Roll():
            failed = dice.misses(question)
            return Decision(None, reroll=failed[0]) if failed else Decision(a.Done())
        case q.Payback():
            return _payback(r, question)
        case q.Resting():
            return Decision(_place(r, question.who, question.returns) or a.Done())
        case q.PlaceHeroes():
            return Decision(_place(r, question.who, question.spaces))
        case q.Choice():
            return Decision(_choose(r, question))
        case q.Draft():
            return Decision(shopping.draft(r, question))
        case q.Shop():
            return Decision(shopping.shop(r, question))
    return Decision(legal.options(r, question)[0])


def _payback(r: Referee, question: q.Payback) -> Decision:
    """The attack that hurts most, by the shortest way; failing that, a step towards the hero."""
    hero, options = r.figures[question.hero], reach.paybacks(r, question)
    if attacks := [option for option in options if option.attack]:
        harm = {key: odds.odds(forecast(r, r.figures[key], hero)).wounds for key in question.monsters}
        return Decision(max(attacks, key=lambda way: (harm[way.monster], -len(way.steps))), "payback")
    distances = Ways(r, "").to([hero.space])

    def gain(way: a.PayBack) -> float:
        origin = r.figures[way.monster].space
        return distances.get(origin, FAR) - distances.get(routes.end_of(origin, way.steps), FAR)

    best = max(options, key=lambda way: (gain(way), -len(way.steps)), default=None)
    return Decision(best, "closer") if best and gain(best) > 0 else Decision(a.Done())


def _place(r: Referee, guild: str, spaces: dict[str, tuple[str, ...]]) -> a.Put | None:
    puts = [a.Put(hero, space) for hero in r.state.guilds[guild].heroes for space in spaces.get(hero, ())]
    distances = Ways(r, guild).to(aim.space for aim in quest_aims(r, guild)) if puts else {}
    return min(puts, key=lambda put: distances.get(put.space, FAR), default=None)


def _choose(r: Referee, question: q.Choice) -> a.Answer:
    options, cards = question.options, r.content.cards
    match question:
        case q.Choice(lapses=True):
            return a.Done()
        case q.Offer():
            return a.Pick(options[0]) if abilities.takes(r, question) else a.Done()
        case q.ChooseSpace(why="push" | "place" | "resurrect") if (
            r.figures[question.figure].guild == question.who
        ):
            distances = Ways(r, question.who).to(aim.space for aim in quest_aims(r, question.who))
            best, here = min(options, key=lambda s: distances.get(s, FAR)), r.figures[question.figure].space
            worse = bool(here) and distances.get(best, FAR) >= distances.get(here, FAR)
            return a.Done() if worse and question.optional else a.Pick(best)
        case q.ChooseSpace(why="push" | "summon" | "spawn"):
            own = [hero.space for hero in r.heroes(question.who) if hero.space]
            distances = Ways(r, question.who).to(own)
            return a.Pick(max(options, key=lambda space: distances.get(space, FAR)))
        case q.ChooseFigure(why="target" | "effect"):
            return abilities.whom(r, question)
        case q.ChooseFigure(why="reward"):
            return a.Pick(min(options, key=lambda hero: _unfit(r, hero, question.source)))
        case q.ChooseCard(why="discard" | "exhaust" | "refresh" | "prize"):
            pick = min if question.why == "discard" else max
            return a.Pick(
                pick(options, key=lambda card: shopping.card_worth(r, card) if card in cards else 0)
            )
        case q.ChooseToken(why="demand"):
            hero = r.figures[question.figure]
            return a.Done() if r.life(hero) - hero.wounds > 2 else a.Pick(options[0])
        case q.ChooseToken():
            return a.Pick(min(options, key=lambda token: token in r.content.tokens))
        case q.ChooseScenario():
            return a.Pick(options[r.state.answered % len(options)])  # any, and a different one each game
    return a.Pick(options[0])


def _unfit(r: Referee, hero: str, card: str) -> tuple[bool, bool]:
    return len(r.figures[hero].cards) >= loadout.SLOTS, not loadout.suits(r, hero, card)
