"""The upgrade phase (section 11)."""

from table.rules import resting
from table.rules.answers import PickMany
from table.rules.campaign import curses, dealing, loadout, purse
from table.rules.questions import Shop
from table.rules.referee import Referee
from table.rules.state import Scene

HAND = 6
MOST_BOUGHT = 3
COINS_KEPT = 1


async def upgrade(r: Referee) -> None:
    _clear_table(r)
    for hero in list(r.figures.values()):
        if hero.deaths:
            await curses.draw_for(r, hero)
        hero.deaths = 0
    deck = loadout.in_box(r, r.content.deck(r.state.level))
    if secret := r.table_deals:
        dealt = await dealing.deal(r, "upgrades", "11.2", deck, HAND)
        hands = await dealing.pass_round(r, "upgrades", "11.2", dealt, count=2, rounds=HAND // 2)
    else:
        hands = dict.fromkeys(r.order(), deck)  # the table never saw the hands, so any card may be named
    for guild, hand in hands.items():
        bought = await _shop(r, guild, hand, secret)
        hand[:] = dealing.without(hand, bought)
        await loadout.distribute(r, guild, bought, "11.3")
    r.state.level += 1
    r.state.phase = "choose_scenario"


def _clear_table(r: Referee) -> None:
    r.state.figures = {key: figure for key, figure in r.figures.items() if figure.guild}
    for hero in r.state.figures.values():
        hero.space, hero.wounds, hero.curse = "", 0, ""
        resting.refresh(hero)
    r.state.scene = Scene()
    r.reload()


async def _shop(r: Referee, guild: str, hand: list[str], secret: bool) -> tuple[str, ...]:
    purse_of = r.state.guilds[guild]
    answer = None
    while not isinstance(answer, PickMany):
        cards = r.content.cards  # an override may have corrected a price
        if any(cards[card].cost <= purse_of.coins for card in hand):
            shop = Shop(
                who=guild,
                rule="11.3",
                hand=tuple(hand),
                coins=purse_of.coins,
                most=MOST_BOUGHT,
                secret=secret,
            )
            answer = await r.ask(shop)
        else:
            answer = PickMany(())
    purse.pay(r, guild, -sum(cards[card].cost for card in answer.options), "shop")
    purse.pay(r, guild, -max(0, purse_of.coins - COINS_KEPT), "returned")
    return answer.options
