"""Death curses (11.1)."""

from table.rules.campaign import dealing, loadout
from table.rules.combat import damage
from table.rules.events import Cursed, Rid
from table.rules.questions import ChooseCard
from table.rules.referee import Referee
from table.rules.state import Figure


async def suffer(r: Referee, hero: Figure) -> None:
    """One card, in the middle of a scenario."""
    await draw_for(r, hero, 1)
    damage.spare(r)
    await loadout.make_fit(r, hero)


def lift(r: Referee, hero: Figure) -> None:
    r.scene.curse_discards.append(hero.curse)
    hero.curse = ""
    r.forget()
    r.say(Rid(hero.id, "curse"))


async def draw_for(r: Referee, hero: Figure, count: int = 0) -> None:
    """By default one card for each death token. Of those and the one that it has, it keeps the highest."""
    drawn = await _draw(r, count or hero.deaths) if r.table_deals else [await _tell(r, hero)]
    cards = [card for card in (hero.curse, *drawn) if card]
    if not cards:
        return
    worst = max(cards, key=lambda card: r.content.curses[card].value)
    hero.curse = worst if r.content.curses[worst].value else ""
    r.scene.curse_discards += dealing.without(cards, [hero.curse])
    r.forget()
    r.say(Cursed(hero.id, worst))


async def _draw(r: Referee, count: int) -> list[str]:
    cards = [key for key, curse in r.content.curses.items() for _ in range(curse.copies)]
    cards = dealing.without(cards, [figure.curse for figure in r.figures.values()])
    deck = dealing.without(cards, r.scene.curse_discards)
    if len(deck) >= count:
        return list(await dealing.draw(r, "curses", "11.1", deck, count))
    r.scene.curse_discards = []
    shuffled = dealing.without(cards, deck)
    return [*deck, *await dealing.draw(r, "curses", "11.1", shuffled, min(len(shuffled), count - len(deck)))]


async def _tell(r: Referee, hero: Figure) -> str:
    options = tuple(r.content.curses)
    return await r.choose(
        lambda: ChooseCard(who=hero.guild, rule="11.1", why="curse", options=options, figure=hero.id)
    )
