"""When a potion or an ability is worth its cost, and on whom. It goes by the effects, so any pack will do."""

from table.content import vocabulary as v
from table.rules.answers import Answer, Done, Pick, Use
from table.rules.combat import reach
from table.rules.effects.conditions import Moment, amount
from table.rules.effects.triggers import candidates
from table.rules.questions import ChooseAction, ChooseFigure, Offer
from table.rules.referee import Referee
from table.rules.state import Figure, kind_of

KINDNESSES = (v.Heal, v.Refresh, v.Resurrect, v.LiftCurse, v.Redeem, v.GivePoints, v.Swap)
SPARE_LIFE = 2  # that a bot keeps when it pays in wounds


def worth_using(r: Referee, question: ChooseAction) -> Use | None:
    for use in question.uses:
        hero = r.figures[use.hero]
        for effect in _effects(r, use.source):
            chosen = isinstance(effect, v.Action) and effect.when in ("use", "action")
            if chosen and _affordable(r, hero, effect):
                assert isinstance(effect, v.Action)
                figures = candidates(r, use.source, effect, Moment(hero))
                if any(_pays(r, question, hero, effect, figure) for figure in figures):
                    return use
    return None


def _pays(r: Referee, question: ChooseAction, hero: Figure, effect: v.Action, figure: Figure) -> bool:
    """What mends is worth an activation. The rest is a bonus for the hero who is active anyway."""
    friend, active = figure.guild == hero.guild, hero.id == question.active
    match effect:
        case v.Heal():
            return friend and (r.life(figure) - figure.wounds <= 2 or figure.wounds > 2)
        case v.Refresh():
            return friend and (not reach.fresh_attack_cards(r, figure) or (active and figure is not hero))
        case v.Resurrect():
            return friend
        case v.ExtraTurn():
            return active or r.first_edition
        case v.BareAttack():
            cards = [r.content.cards[attack.card].dice for attack in reach.attacks(r, hero)]
            return amount(r, effect, Moment(hero)) > max(cards, default=1)
        case v.GivePoints() | v.Push() | v.Place() if friend:
            return active and not question.points and not r.turn.own_attack  # it has not got there yet
        case v.PutMark() if friend:
            return active and any(not other.guild for other in r.close_to(hero)) and bool(question.heroes)
    return active and not friend and not isinstance(effect, KINDNESSES)


def takes(r: Referee, offer: Offer) -> bool:
    hero, attack = r.figures[offer.figure], r.turn.attack
    for effect in _effects(r, offer.source):
        if not _affordable(r, hero, effect):
            return False
        if isinstance(effect, v.Amend) and effect.how == "again" and attack and attack.attacker is hero:
            return attack.hits < attack.dice / 2
    return True


def whom(r: Referee, question: ChooseFigure) -> Answer:
    """The one nearest to death, of those on the side that the effect is meant for."""
    picking = [e for e in _effects(r, question.source) if isinstance(e, v.Action) and e.pick != "all"]
    kind = any(isinstance(effect, KINDNESSES) for effect in picking)
    own, figures = r.figures[question.figure].guild, [r.figures[option] for option in question.options]
    meant = [figure for figure in figures if (figure.guild == own) == kind]
    if not meant and question.optional and all(effect.to == "figures" for effect in picking):
        return Done()
    return Pick(min(meant or figures, key=lambda figure: r.life(figure) - figure.wounds).id)


def _effects(r: Referee, source: str) -> v.Effects:
    entry = r.content.entry(kind_of(source))
    return entry.effects if entry else ()


def _affordable(r: Referee, hero: Figure, effect: v.Effect) -> bool:
    wounds = effect.cost.wounds if effect.cost else 0
    return not wounds or r.life(hero) - hero.wounds - wounds >= SPARE_LIFE
