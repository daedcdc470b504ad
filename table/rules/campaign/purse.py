"""Coins. Every one that comes or goes passes through `pay`, and so has an event."""

from table.content.scenario import Barrier
from table.rules.events import BarrierOpened, CoinReason, Coins
from table.rules.referee import Referee


def pay(r: Referee, guild: str, amount: int, why: CoinReason) -> None:
    if not amount:
        return
    r.state.guilds[guild].coins += amount
    r.say(Coins(guild, amount, why))
    if r.state.phase in ("set_up", "turn", "result") and guild in r.scene.scores:
        r.scene.scores[guild].coins += amount
        try_barrier(r, guild)


def in_chests(r: Referee, guild: str) -> int:
    held = [token.kind for hero in r.heroes(guild) for token in r.tokens_of(hero)]
    return sum(r.content.tokens[kind].coins for kind in held if kind in r.content.tokens)


def try_barrier(r: Referee, guild: str) -> None:
    score = r.scene.scores[guild]
    for barrier in r.rules(Barrier):
        rich = r.state.guilds[guild].coins + in_chests(r, guild) >= barrier.coins
        if rich and not score.past_barrier and r.state.phase != "result":
            score.past_barrier = True
            r.forget()
            r.say(BarrierOpened(guild))
