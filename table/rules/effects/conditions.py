"""An effect's conditions, amounts and figures, read against the moment in which it is triggered."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from table.content import vocabulary as v
from table.rules.effects.profiles import counted
from table.rules.referee import Referee
from table.rules.state import Figure

if TYPE_CHECKING:
    from table.rules.combat.attack import OngoingAttack


@dataclass(slots=True)
class Moment:
    figure: Figure  # whose effect it is
    attack: OngoingAttack | None = None
    target: Figure | None = None  # the other party: to a defender, that is the attacker
    hits: int = 0
    crits: int = 0  # in this figure's own roll
    wounds: int = 0
    saves: int = 0
    unpaid: int = 0  # wounds that a forecast attack would cost
    fell_on: str = ""  # where a dead target stood

    @property
    def target_space(self) -> str:
        return (self.target.space or self.fell_on) if self.target else ""


def flanked(r: Referee, target: Figure, attacker: Figure) -> bool:
    """4.12"""
    return any(other.guild != target.guild and other is not attacker for other in r.close_to(target))


def _side(r: Referee, figure: Figure) -> list[Figure]:
    return [other for other in r.figures.values() if other.guild == figure.guild]


def _allies(r: Referee, figure: Figure) -> list[Figure]:
    return [other for other in _side(r, figure) if other is not figure]


def in_sight(r: Referee, figure: Figure, other: Figure) -> bool:
    return bool(figure.space and other.space) and r.sees(figure, other.space)


def _quests(r: Referee, figure: Figure | None) -> int:
    return len(r.scene.scores[figure.guild].quests) if figure and figure.guild else 0


def _exploration_tokens(r: Referee, figure: Figure) -> int:
    return sum(token.kind in r.content.tokens for token in r.tokens_of(figure))


def _points_left(r: Referee, m: Moment) -> int:
    """Only in its own activation, or as it is about to begin one with an attack."""
    if m.figure.id == r.turn.active:
        return r.turn.points.get(m.figure.id, 0) + r.turn.forfeited
    return r.movement(m.figure) if m.attack and m.attack.attacker is m.figure and not r.turn.active else 0


# What a condition asks to be there at least once, and what an amount can be for each of.
COUNTS: dict[v.Condition | v.Per, Callable[[Referee, Moment], int]] = {
    "once": lambda r, m: 1,
    "attack": lambda r, m: m.attack is not None,
    "melee": lambda r, m: m.attack is not None and m.attack.reach == "melee",
    "ranged": lambda r, m: m.attack is not None and m.attack.reach == "ranged",
    "crit": lambda r, m: m.crits,
    "hit": lambda r, m: m.hits,
    "wound": lambda r, m: m.wounds,
    "save": lambda r, m: m.saves,
    "own_wound": lambda r, m: m.figure.wounds + m.unpaid,
    "life_left": lambda r, m: max(0, r.life(m.figure) - m.figure.wounds - m.unpaid),
    "guild_death": lambda r, m: sum(each.deaths for each in _side(r, m.figure)),
    "close_enemy": lambda r, m: sum(other.guild != m.figure.guild for other in r.close_to(m.figure)),
    "close_monster": lambda r, m: sum(not other.guild for other in r.close_to(m.figure)),
    "close_ally": lambda r, m: sum(other.guild == m.figure.guild for other in r.close_to(m.figure)),
    "seen_ally": lambda r, m: sum(in_sight(r, m.figure, ally) for ally in _allies(r, m.figure)),
    "dead_ally": lambda r, m: sum(not ally.space for ally in _allies(r, m.figure)),
    "token": lambda r, m: _exploration_tokens(r, m.figure),
    "quest": lambda r, m: _quests(r, m.figure),
    "target_quest": lambda r, m: _quests(r, m.target),
    "hero_killed": lambda r, m: r.scene.slayers.count(m.figure.id),
    "spent_attack": lambda r, m: sum(
        held.exhausted and r.content.cards[held.card].attacks for held in m.figure.cards
    ),
    "magic_card": lambda r, m: counted((r.content.cards[held.card] for held in m.figure.cards), "magic_card"),
    "ranged_card": lambda r, m: counted(
        (r.content.cards[held.card] for held in m.figure.cards), "ranged_card"
    ),
    "ally_reroll": lambda r, m: sum(r.rerolls(ally) for ally in _allies(r, m.figure)),
    "point_left": _points_left,
    "moved": lambda r, m: m.figure.id in r.turn.moved,
    "activation": lambda r, m: len(r.turn.activated),
}
TESTS: dict[v.Test, Callable[[Referee, Moment, Figure], object]] = {
    "wounded": lambda r, m, other: other.wounds,
    "unwounded": lambda r, m, other: not other.wounds,
    "flanked": lambda r, m, other: flanked(
        r, other, m.attack.attacker if m.attack and m.attack.attacker is not other else m.figure
    ),
    "close": lambda r, m, other: other in r.close_to(m.figure),
    "exhausted": lambda r, m, other: any(held.exhausted for held in other.cards),
    "carrying": lambda r, m, other: _exploration_tokens(r, other),
    "ally": lambda r, m, other: other.guild == m.figure.guild,
    "enemy": lambda r, m, other: other.guild != m.figure.guild,
}


def holds(r: Referee, effect: v.Effect, moment: Moment) -> bool:
    if (effect.group or effect.not_group) and not effect.suits(moment.attack.group if moment.attack else ""):
        return False
    if effect.against or effect.target:
        other = moment.target
        if other is None or not is_among(r, other, effect.against):
            return False
        if not all(TESTS[test](r, moment, other) for test in effect.target):
            return False
    for condition in effect.only:
        if not COUNTS[condition](r, moment):
            return False
    return not (effect.unless and any(COUNTS[condition](r, moment) for condition in effect.unless))


def affords(r: Referee, cost: v.Cost | None, moment: Moment) -> bool:
    """Wounds can always be paid, even the last."""
    if cost is None:
        return True
    points = _points_left(r, moment) - r.turn.forfeited if cost.points else 0
    return not (cost.exhaust and moment.figure.exhausted) and points >= cost.points


def amount(r: Referee, effect: v.Effect, moment: Moment) -> int:
    return effect.amount * COUNTS[effect.per](r, moment) if isinstance(effect, v.Counted) else 1


def is_among(r: Referee, figure: Figure, kinds: tuple[str, ...]) -> bool:
    if not kinds or figure.guild:
        return not kinds or "hero" in kinds
    entry = r.content.monsters[figure.kind]
    tags = ("monster", "villain" if entry.villain else "minion", figure.kind, *entry.tags)
    return any(tag in kinds for tag in tags)


def dodges(r: Referee, hero: Figure, what: v.Dodged, monster: Figure) -> str:
    """The source that spares the hero this monster's reaction, if any does."""
    for source, effect in r.profile(hero).dodges:
        if what in effect.what and holds(r, effect, Moment(hero, r.turn.own_attack, monster)):
            return source
    return ""


def figures_for(r: Referee, effect: v.Action, moment: Moment) -> list[Figure]:
    """Those that its `to`, `within` and `among` name."""
    me, target = moment.figure, moment.target
    match effect.to:
        case "self":
            return [me]
        case "target":
            return [target] if target else []
        case "dead_allies":
            return [ally for ally in _allies(r, me) if not ally.space]
        case "enemies":
            found = [other for other in _within(r, effect.within, moment) if other.guild != me.guild]
        case "bystanders":
            targets = moment.attack.targets if moment.attack else ()
            found = [f for f in _within(r, effect.within, moment) if f.guild != me.guild and f not in targets]
        case "allies" | "guild":
            found = [f for f in _within(r, effect.within, moment) if f.guild == me.guild and f is not me]
            found = [me, *found] if effect.to == "guild" else found
        case "figures":
            found = [other for other in _within(r, effect.within, moment) if other is not me]
    return [other for other in found if is_among(r, other, effect.among)] if effect.among else found


def _within(r: Referee, within: v.Within, moment: Moment) -> list[Figure]:
    space = moment.target_space
    match within:
        case "anywhere":
            return r.on_board()
        case "close":
            return r.close_to(moment.figure)
        case "sight":
            return [other for other in r.on_board() if in_sight(r, moment.figure, other)]
        case "close_to_target":
            near = r.close(space) if space else ()
            return [other for each in near for other in r.at[each] if other is not moment.target]
        case "target_space":
            return list(r.at[space]) if space else []
