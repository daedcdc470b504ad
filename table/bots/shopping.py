"""Drafting heroes and cards, buying, and sharing cards out."""

from itertools import combinations

from table import odds
from table.content import vocabulary as v
from table.rules.answers import Equip, PickMany
from table.rules.campaign import loadout
from table.rules.questions import Distribute, Draft, Shop
from table.rules.referee import Referee

BEST_ABILITIES = (v.Deny, v.Dodge, v.Reaches, v.Uses, v.Spare, v.ExtraAttack, v.Resurrect)


def hero_worth(r: Referee, key: str) -> float:
    hero = r.content.heroes[key]
    effects = hero.effects if hero.automatic else ()  # a bot cannot carry the others out
    ability = max((2.0 if isinstance(effect, BEST_ABILITIES) else 1.0 for effect in effects), default=0.0)
    return hero.life + 1.1 * hero.defense + ability


def card_worth(r: Referee, key: str) -> float:
    card = r.content.cards[key]
    worth = 0.9 * card.defense + 0.9 * card.life + 0.7 * card.rerolls + 1.2 * bool(card.effects)
    if card.attacks:
        hits = odds.wounds(card.dice, "sword" if card.kind == "melee" else "bow", 0)
        worth += (1.3 if card.kind == "melee" else 2) * sum(
            count * chance for count, chance in enumerate(hits)
        )
    return worth + 0.3 * (card.deck if isinstance(card.deck, int) else 0)


def draft(r: Referee, question: Draft) -> PickMany:
    def worth(key: str) -> float:
        if question.why == "heroes":
            return hero_worth(r, key)
        price = r.content.cards[key].cost if r.state.sheet else 0  # a single scenario's cards are free
        coins = r.state.guilds[question.who].coins
        return card_worth(r, key) - 0.25 * price - 99 * (price > coins)

    return PickMany(tuple(sorted(question.hand, key=worth, reverse=True)[: question.keep]))


def shop(r: Referee, question: Shop) -> PickMany:
    baskets = (basket for size in range(question.most + 1) for basket in combinations(question.hand, size))
    within = (each for each in baskets if sum(r.content.cards[card].cost for card in each) <= question.coins)
    return PickMany(max(within, key=lambda basket: sum(card_worth(r, card) for card in basket)))


def champion_first(r: Referee, question: Distribute) -> Equip:
    """One hero may act every turn, so the best hero gets the best cards, with two attacks at least."""
    heroes = sorted(r.state.guilds[question.who].heroes, key=lambda hero: -hero_worth(r, hero))
    cards: dict[str, tuple[str, ...]] = dict.fromkeys(heroes, ())
    entries, left = r.content.cards, sorted(question.cards, key=lambda card: -card_worth(r, card))

    def give(hero: str, card: str) -> None:
        if not loadout.problem(r, question.who, {**cards, hero: (*cards[hero], card)}):
            cards[hero] += (card,)
            left.remove(card)

    for hero in heroes:
        for card in [card for card in left if entries[card].attacks][:2]:
            give(hero, card)
        for _ in range(2):  # a card may make room for one that was passed over
            for card in list(left):
                give(hero, card)
    return Equip(cards)
