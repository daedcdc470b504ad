"""Wounds and deaths, and what they pay (section 7)."""

from table.content.scenario import CurseOnDeath
from table.rules.board import tokens
from table.rules.campaign import curses, loadout, purse, quests
from table.rules.combat.attack import OngoingAttack, changes_against
from table.rules.effects import marks, triggers
from table.rules.effects.conditions import Moment
from table.rules.events import Healed, Killed, PutAway, Wounded
from table.rules.referee import Referee
from table.rules.state import Figure

SPAWN_TILE_PLACES = 5


def lives(r: Referee, figure: Figure) -> bool:
    return bool(figure.space) and figure.id not in r.turn.dying


async def wound(r: Referee, figure: Figure, wounds: int, by: Figure | None, source: str) -> None:
    """Wounds with no roll and no payback."""
    if not await inflict(r, figure, wounds, by, source):
        await kill(r, figure, by)


async def inflict(r: Referee, figure: Figure, wounds: int, by: Figure | None, source: str = "") -> bool:
    """False if these wounds are fatal; the caller then sees to the death."""
    if not (wounds and lives(r, figure)):
        return True
    guild = by.guild if by else ""
    figure.wounds += wounds
    r.say(Wounded(figure.id, wounds, source))
    if guild and _is_villain(r, figure) and guild not in figure.wounded_by:
        figure.wounded_by.append(guild)
    if r.abilities(figure, "wounded"):
        await triggers.fire(r, "wounded", Moment(figure, target=by, wounds=wounds))
    fatal = figure.wounds >= r.life(figure, guild) or (not source and overkills(r, figure, wounds, by))
    return not (fatal and figure.space)


def overkills(
    r: Referee, figure: Figure, wounds: int, by: Figure | None, fatal: OngoingAttack | None = None
) -> bool:
    """5.7. `fatal` is the attack, if it has killed the figure."""
    if figure.guild:
        return False
    if fatal and "overkill" in changes_against(r, fatal, figure).flags:
        return True
    return 0 < r.monster_card(figure, by.guild if by else "").overkill <= wounds


def heal(r: Referee, figure: Figure, wounds: int) -> None:
    healed = min(wounds, figure.wounds)
    figure.wounds -= healed
    r.say(Healed(figure.id, healed))


def spare(r: Referee) -> None:
    """Nobody dies of a lost card, a curse or a corrected number."""
    for figure in r.on_board():
        if figure.id not in r.turn.dying:
            figure.wounds = min(figure.wounds, r.life(figure) - 1)


def lift(r: Referee, figure: Figure) -> None:
    """Off the board, as good as new."""
    r.turn.dying.pop(figure.id, None)
    r.put(figure, "")
    figure.wounds, figure.dazed, figure.wounded_by = 0, False, []
    marks.leave(r, figure)


async def kill(
    r: Referee, figure: Figure, by: Figure | None, overkill: bool = False, attack: OngoingAttack | None = None
) -> None:
    if not figure.space:
        return
    killer = by if by and by.guild and by.guild != figure.guild else None
    space, wounded_by = figure.space, figure.wounded_by
    r.say(Killed(figure.id, space, killer.guild if killer else "", overkill))
    lift(r, figure)
    figure.deaths += 1
    if figure.guild:
        await _hero_died(r, figure, space, killer)
    else:
        _put_away(r, figure)
        for guild in dict.fromkeys(wounded_by + ([killer.guild] if killer else [])):
            purse.pay(r, guild, r.monster_card(figure, guild).coins, "monster")
    if killer:
        await quests.count_kill(r, killer.guild, figure)
        await triggers.fire(r, "kill", Moment(killer, attack, figure, fell_on=space))
    await tokens.collect_now(r)


def _is_villain(r: Referee, figure: Figure) -> bool:
    return not figure.guild and r.content.monsters[figure.kind].villain


def _put_away(r: Referee, monster: Figure) -> None:
    """9.1"""
    tile = r.scene.spawn_tile
    returns = r.scenario.spawn and not _is_villain(r, monster) and monster.kind not in r.scenario.boxed
    if returns and len(tile) < SPAWN_TILE_PLACES:
        tile.append(monster.id)
    r.say(PutAway(monster.id, "spawn_tile" if monster.id in tile else "box"))


async def _hero_died(r: Referee, hero: Figure, space: str, killer: Figure | None) -> None:
    dropped = tokens.drop(r, hero, space)
    if killer:
        r.scene.slayers.append(killer.id)
        purse.pay(r, killer.guild, 1, "hero")
        await tokens.loot(r, killer, dropped, space)
    else:
        for guild in r.order():
            if guild != hero.guild:
                purse.pay(r, guild, 1, "neutral_kill")
    if any(not r.has_title(hero.guild, rule.unless_title) for rule in r.rules(CurseOnDeath)):
        await curses.draw_for(r, hero)
        await loadout.make_fit(r, hero)
