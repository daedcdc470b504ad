"""Which hero holds which cards (10.3, 11.3, 11.4)."""

from collections import Counter
from collections.abc import Mapping, Sequence

from table.content.vocabulary import Counted
from table.rules.answers import Equip
from table.rules.combat import damage
from table.rules.effects.profiles import counted, hero_profile
from table.rules.events import CardDiscarded, CardGained, Equipped
from table.rules.questions import ChooseCard, ChooseFigure, Distribute
from table.rules.referee import Referee
from table.rules.rulebook import Refused
from table.rules.state import Figure, Held

SLOTS = 4
GUILD_CARDS = 12
Cards = Mapping[str, Sequence[str]]  # by hero


def held_by(r: Referee, guild: str) -> dict[str, tuple[str, ...]]:
    return {hero.id: tuple(held.card for held in hero.cards) for hero in r.heroes(guild)}


def pooled(cards: Cards) -> list[str]:
    return [card for held in cards.values() for card in held]


def in_box(r: Referee, cards: Sequence[str]) -> list[str]:
    """Those of these copies that no hero holds."""
    held = Counter(held.card for figure in r.figures.values() for held in figure.cards)
    return list((Counter(cards) - held).elements())


def slots(r: Referee, hero: Figure, cards: Sequence[str]) -> int:
    """How many of these cards the hero has a slot for."""
    entries = [r.content.cards[card] for card in cards]
    spells = sum(entry.attacks and entry.group == "magic" for entry in entries)
    extra = hero_profile(r.content, hero, cards).magic_slots if spells and len(cards) >= SLOTS else 0
    return SLOTS - bool(hero.curse and r.content.curses[hero.curse].takes_slot) + min(extra, spells)


def problem(r: Referee, guild: str, cards: Cards) -> Refused | None:
    """Why the guild's heroes cannot hold these cards, if they cannot."""
    for key, held in cards.items():
        if len(held) > slots(r, r.figures[key], held):
            return Refused("no_slot", key)
        if len(_of_group(r, held, "armour")) > 1:
            return Refused("two_armours", key)
    if len(_of_group(r, pooled(cards), "bomb")) > 1:
        return Refused("two_bombs")
    if len(pooled(cards)) > GUILD_CARDS:
        return Refused("too_many_cards")
    return None


def _of_group(r: Referee, cards: Sequence[str], group: str) -> list[str]:
    return [card for card in cards if r.content.cards[card].group == group]


def check(r: Referee, guild: str, answer: Equip, pool: Sequence[str], may_discard: bool) -> None:
    chosen = Counter(pooled(answer.cards))
    if set(answer.cards) != set(r.state.guilds[guild].heroes) or chosen - Counter(pool):
        raise Refused("cards_differ")
    if refusal := problem(r, guild, answer.cards):
        raise refusal
    for card in Counter(pool) - chosen:
        if not may_discard or _takers(r, guild, answer.cards, card):
            raise Refused("cards_differ", card)
    for hero in r.heroes(guild):
        if hero.space and hero.wounds >= max(1, hero_profile(r.content, hero, answer.cards[hero.id]).life):
            raise Refused("would_die", hero.id)


def _takers(r: Referee, guild: str, cards: Cards, card: str) -> list[str]:
    return [hero for hero in cards if not problem(r, guild, {**cards, hero: (*cards[hero], card)})]


def suits(r: Referee, hero: str, card: str) -> bool:
    """Whether the hero's ability is made for such a card."""
    entry = r.content.cards[card]
    return entry.attacks and any(
        entry.group in effect.group
        or (entry.kind in effect.only and entry.group not in effect.not_group)
        or (isinstance(effect, Counted) and effect.per.endswith("_card") and counted([entry], effect.per) > 0)
        for effect in r.content.heroes[hero].effects
    )


def suggest(r: Referee, guild: str, pool: Sequence[str]) -> Equip:
    """The latest cards first. Each stays with its hero if it can, or goes where it suits best."""
    before, entries = held_by(r, guild), r.content.cards
    cards: dict[str, tuple[str, ...]] = dict.fromkeys(before, ())

    def fit(hero: str, card: str) -> tuple[bool, bool, int, int]:
        likes = suits(r, hero, card)
        attacks = sum(entries[each].attacks for each in cards[hero]) if entries[card].attacks else 0
        keeps = before[hero].count(card) > cards[hero].count(card)
        return keeps, likes and attacks < 2, -attacks, -len(cards[hero])

    def age(card: str) -> float:
        deck = entries[card].deck
        return 0 if deck == "start" else 2.5 if deck == "reward" else deck

    left = sorted(pool, key=age, reverse=True)
    while card := next((card for card in left if _takers(r, guild, cards, card)), ""):
        hero = max(_takers(r, guild, cards, card), key=lambda hero: fit(hero, card))
        cards[hero] += (card,)
        left.remove(card)
    return Equip(cards)


def equip(r: Referee, guild: str, answer: Equip) -> None:
    for hero in r.heroes(guild):
        hero.cards = [Held(card) for card in answer.cards[hero.id]]
    r.forget()
    r.say(Equipped(guild))


async def distribute(r: Referee, guild: str, new_cards: Sequence[str], rule: str) -> None:
    for card in new_cards:
        r.say(CardGained(guild, card))
    answer = None
    while not isinstance(answer, Equip):
        pool = (*pooled(held_by(r, guild)), *new_cards)
        answer = await r.ask(Distribute(who=guild, rule=rule, cards=pool, suggested=suggest(r, guild, pool)))
    for card in (Counter(pool) - Counter(pooled(answer.cards))).elements():
        r.say(CardDiscarded(guild, card))
    equip(r, guild, answer)


async def reward(r: Referee, guild: str, card: str) -> None:
    if not in_box(r, [card] * r.content.cards[card].copies):
        return
    heroes = tuple(r.state.guilds[guild].heroes)
    choice = await r.choose(
        lambda: ChooseFigure(who=guild, rule="10.3", why="reward", options=heroes, source=card)
    )
    r.scene.scores[guild].won_reward = True
    gain(r, r.figures[choice], card)
    await make_fit(r, r.figures[choice])


def gain(r: Referee, hero: Figure, card: str) -> None:
    hero.cards.append(Held(card))
    r.forget()
    r.say(CardGained(hero.guild, card))


def discard(r: Referee, hero: Figure, card: str) -> None:
    hero.cards.remove(
        max((held for held in hero.cards if held.card == card), key=lambda held: held.exhausted)
    )
    r.forget()
    r.say(CardDiscarded(hero.guild, card))
    damage.spare(r)


async def make_fit(r: Referee, hero: Figure) -> None:
    """The player discards until the hero's new card or curse is within the limits."""

    def surplus() -> dict[str, Figure]:
        held = held_by(r, hero.guild)
        own = held[hero.id]
        if len(_of_group(r, pooled(held), "bomb")) > 1 and _of_group(r, own, "bomb"):
            return {card: r.figures[key] for key in held for card in _of_group(r, held[key], "bomb")}
        if len(armours := _of_group(r, own, "armour")) > 1:
            return dict.fromkeys(armours, hero)
        crowded = len(own) > slots(r, hero, own) or len(pooled(held)) > GUILD_CARDS
        return dict.fromkeys(own if crowded else (), hero)

    while card := await r.choose(
        lambda: ChooseCard(
            who=hero.guild, rule="11.4", why="discard", options=tuple(surplus()), figure=hero.id
        )
    ):
        discard(r, surplus()[card], card)
