"""Drawing and drafting cards, by the table or by hand (1.2, 11.2)."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from table.rules.answers import PickMany
from table.rules.questions import Draft, Draw, DrawReason, Question
from table.rules.referee import Referee

Deck = Literal["heroes", "upgrades"]


async def pick_many(r: Referee, question: Question) -> tuple[str, ...]:
    while not isinstance(answer := await r.ask(question), PickMany):
        pass
    return answer.options


async def draw(
    r: Referee, why: DrawReason, rule: str, deck: Sequence[str], count: int, places: Sequence[str] = ()
) -> tuple[str, ...]:
    if not count or len(set(deck)) == 1:
        return tuple(deck[:count])
    secret = why in ("heroes", "upgrades", "curses")  # asked only when the table deals
    by_table = secret or r.table_deals
    return await pick_many(
        r,
        Draw(
            who="", rule=rule, why=why, deck=tuple(deck), count=count, by_table=by_table, places=tuple(places)
        ),
    )


async def deal(r: Referee, why: Deck, rule: str, deck: Sequence[str], each: int) -> dict[str, list[str]]:
    guilds = r.order()
    each = min(each, len(deck) // len(guilds))
    drawn = await draw(r, why, rule, deck, each * len(guilds))
    return {guild: list(drawn[seat * each : (seat + 1) * each]) for seat, guild in enumerate(guilds)}


async def keep(
    r: Referee,
    why: Deck,
    rule: str,
    guild: str,
    hand: list[str],
    count: int,
    kept: Sequence[str],
    secret: bool,
) -> tuple[str, ...]:
    """Takes the chosen cards out of `hand`."""
    if len(hand) <= count or len(set(hand)) == 1:
        chosen = tuple(hand[:count])
    else:
        question = Draft(
            who=guild, rule=rule, why=why, hand=tuple(hand), keep=count, kept=tuple(kept), secret=secret
        )
        chosen = await pick_many(r, question)
    hand[:] = without(hand, chosen)
    return chosen


async def pass_round(
    r: Referee, why: Deck, rule: str, hands: dict[str, list[str]], count: int, rounds: int
) -> dict[str, list[str]]:
    """Everybody keeps `count` in secret and passes the rest to the left."""
    guilds = list(hands)
    kept: dict[str, list[str]] = {guild: [] for guild in guilds}
    for _ in range(rounds):
        for guild in guilds:
            kept[guild] += await keep(r, why, rule, guild, hands[guild], count, kept[guild], secret=True)
        hands = {guild: hands[guilds[seat - 1]] for seat, guild in enumerate(guilds)}
    return kept


def without(cards: Sequence[str], gone: Sequence[str]) -> list[str]:
    return list((Counter(cards) - Counter(gone)).elements())
