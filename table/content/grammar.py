"""Which words of the vocabulary go together. An effect is accepted only if all its keys have a say."""

from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

import msgspec

from table.content import implications
from table.content import vocabulary as v
from table.content.limits import MAX_DICE, MAX_MOVE, MAX_REROLLS
from table.content.model import Card, Entry, ExplorationToken, Hero, Monster

Bearer = Literal["hero", "card", "weapon", "boost", "monster", "potion", "trap", "marker"]


class Scope(NamedTuple):
    """What there is to speak of at a trigger."""

    facts: str = ""  # besides those about the figure itself
    target: Literal["", "enemy", "ally", "either", "dead"] = ""
    repeats: bool = False  # in one turn


_ATTACK = "melee ranged"
SCOPES: dict[v.Trigger, Scope] = {
    "always": Scope(),
    "use": Scope("moved activation"),
    "action": Scope("moved"),
    "turn_start": Scope(),
    "activation_start": Scope(),
    "ally_activates": Scope("", "ally"),
    "activation_end": Scope(f"{_ATTACK} attack moved"),
    "move": Scope(),
    "move_end": Scope(),
    "enter": Scope("", "either", repeats=True),
    "enemy_leaves": Scope("", "enemy", repeats=True),
    "roll": Scope(_ATTACK, "enemy"),
    "attack": Scope(f"{_ATTACK} moved", "enemy"),
    "attack_roll": Scope(f"{_ATTACK} moved crit hit", "enemy"),
    "strike": Scope(f"{_ATTACK} moved crit hit wound", "enemy"),
    "attack_end": Scope(f"{_ATTACK} moved crit hit wound", "enemy"),
    "defend": Scope(f"{_ATTACK} point_left", "enemy"),
    "defense_roll": Scope(f"{_ATTACK} crit hit wound save", "enemy", repeats=True),
    "defense_end": Scope(f"{_ATTACK} crit hit wound save", "enemy", repeats=True),
    "wounded": Scope("wound", "enemy", repeats=True),
    "kill": Scope(f"{_ATTACK} attack", "dead", repeats=True),
    "rest": Scope(),
    "resurrected": Scope(),
    "reveal": Scope(),
}
_ATTACKING = ("attack", "attack_roll", "strike", "attack_end")
_DEFENDING = ("defend", "defense_roll", "defense_end")
_MOMENTS = tuple(when for when in SCOPES if when not in ("always", "roll", "defend"))
_ACTIVE = ("action", "activation_start", "move", "enter", *_ATTACKING, "kill")
_OF_ANY_FIGURE = ("own_wound", "life_left", "close_enemy", "close_monster")
_OF_A_HERO = ["guild_death", "close_ally", "seen_ally", "dead_ally", "token", "quest", "hero_killed"]
_OF_A_HERO += ["spent_attack", "magic_card", "ranged_card", "ally_reroll"]
_TRIGGERS_OF: dict[Bearer, Collection[str]] = {
    "hero": [when for when in SCOPES if when != "reveal"],
    "card": [when for when in SCOPES if when != "reveal"],
    "weapon": [when for when in SCOPES if when not in ("reveal", "roll")],
    "boost": _ATTACKING,
    "monster": ("roll", *_ATTACKING, *_DEFENDING, "wounded", "enemy_leaves"),
    "potion": ("use", "reveal"),
    "trap": ("reveal",),
    "marker": ("always", "roll", "attack", "defend"),
}
_FOR_MONSTERS = (v.MoreDice, v.DoubleDice, v.MoreRerolls, v.CritBonus, v.MoreWounds, v.Deny, v.SwapSymbol)
_MONSTERS_DO = (v.AddTarget, v.Wound, v.Kill, v.Heal, v.Daze, v.Exhaust, v.Push, v.DrawCurse, v.Remind)
_HARMS = (v.Wound, v.Kill, v.Daze, v.Exhaust, v.Push, v.DrawCurse)
_HELPS = (v.Heal, v.Refresh, v.LiftCurse, v.Redeem)
_FOES = ("target", "enemies", "bystanders")
_FRIENDS = ("self", "allies", "guild")
_OTHERS = (*_FOES, "allies", "figures")
_ANYONE = (*_OTHERS, "self", "guild")
_ROLLS = ("roll", "attack", "defend")


class Verb(NamedTuple):
    when: Collection[str] = _MOMENTS
    to: Collection[str] = ("self",)
    most: int = v.ALL


def _but(*triggers: str) -> list[str]:
    return [when for when in _MOMENTS if when not in triggers]


VERBS: dict[type[v.Effect], Verb] = {
    **dict.fromkeys((v.Stat, v.Uses, v.Reaches, v.Dodge, v.Lose, v.FreeSteps), Verb(["always"], most=20)),
    v.MoreDice: Verb(_ROLLS, most=MAX_DICE),
    v.DoubleDice: Verb(_ROLLS, most=3),
    v.MoreRerolls: Verb(_ROLLS, most=MAX_REROLLS),
    v.CritBonus: Verb(_ROLLS, most=9),
    v.MoreWounds: Verb(["attack", "defend"], most=20),
    v.Deny: Verb(_ROLLS),
    **dict.fromkeys((v.SwapSymbol, v.Spare, v.Overkill), Verb(["attack"])),
    v.Amend: Verb(["attack_roll", "defense_roll"]),
    v.RerollAttack: Verb(["defend"]),
    v.AddTarget: Verb(["attack", "attack_roll"], ["enemies"]),
    **dict.fromkeys((v.Wound, v.Kill, v.Heal, v.DrawCurse, v.PutMark), Verb(to=_ANYONE)),
    **dict.fromkeys((v.Daze, v.Exhaust, v.Push, v.Place), Verb(to=_ANYONE)),
    v.Refresh: Verb(_but("rest", "resurrected"), [*_FRIENDS, "target"]),
    **dict.fromkeys((v.LiftCurse, v.Redeem), Verb(to=_FRIENDS)),
    v.Swap: Verb(_but("move", "enter", "enemy_leaves"), _OTHERS),
    v.GivePoints: Verb([*_ACTIVE, "ally_activates"], _FRIENDS, MAX_MOVE),
    v.Resurrect: Verb(_but("rest", "resurrected"), ["dead_allies", "self"]),
    v.Summon: Verb(most=5),
    v.Mines: Verb(["attack_roll", "strike"], ["target"]),
    v.BareAttack: Verb(["action", "attack_end"], ["enemies", "target"], MAX_DICE),
    v.ExtraAttack: Verb(["action", "activation_start", "attack_end", "kill"]),
    # It comes after this activation, so the moments of one attack would all be alike.
    v.ExtraActivation: Verb(
        ["action", "activation_start", "move", "enter", "attack_end", "kill", "activation_end", "resurrected"]
    ),
    v.ExtraTurn: Verb([*_ACTIVE, "use", "activation_end", "reveal"]),
    v.Earn: Verb(),
    v.Redeem: Verb(to=_FRIENDS),
    v.Demand: Verb(to=_FOES),
    v.Remind: Verb(),
}


def bearer_of(entry: Entry) -> Bearer:
    match entry:
        case Card():
            return "weapon" if entry.attacks else "boost" if entry.kind == "boost" else "card"
        case ExplorationToken():
            return "potion" if entry.kind == "potion" else "trap"
    return "hero" if isinstance(entry, Hero) else "monster" if isinstance(entry, Monster) else "card"


def mistakes(effect: v.Effect, bearer: Bearer) -> Iterator[str]:
    """The first is the plainest; later ones may only follow from it."""
    verb, when = VERBS[type(effect)], effect.when
    if when not in verb.when:
        few = f"works only with when = {' or '.join(verb.when)}" if len(verb.when) < 5 else ""
        yield f'do = "{effect.verb}" ' + (few or f'does not work with when = "{when}"')
    if when not in _TRIGGERS_OF[bearer]:
        yield f'a {bearer} has no when = "{when}"'
    if bearer == "monster" and not isinstance(effect, _FOR_MONSTERS + _MONSTERS_DO):
        yield f'a monster cannot do = "{effect.verb}"'
    if bearer == "marker" and not isinstance(effect, v.Trait | v.Modifier):
        yield "a marker gives only what is always so, or changes a roll"
    yield from _amount(effect, verb.most)
    yield from _conditions(effect, bearer)
    yield from _cost(effect, bearer)
    if isinstance(effect, v.Trait):
        yield from _trait(effect, bearer)
    elif isinstance(effect, v.Modifier):
        yield from _modifier(effect, bearer)
    elif isinstance(effect, v.Action):
        yield from _selection(effect, bearer, verb)
        yield from _action(effect, bearer)
    yield from implications.mistakes(effect, bearer == "monster")


def _unused(effect: v.Effect, keys: str, why: str) -> Iterator[str]:
    """For each of these keys that the effect sets."""
    for field in msgspec.structs.fields(effect):
        if field.name in keys.split() and getattr(effect, field.name) != field.default:
            yield f"{field.name}: {why}"


def _amount(effect: v.Effect, most: int) -> Iterator[str]:
    if not isinstance(effect, v.Counted | v.Uses):
        return
    if effect.amount == v.ALL and not isinstance(effect, v.Heal | v.Refresh | v.Exhaust):
        yield 'amount: "all" is only for heal, refresh and exhaust'
    elif not 0 < abs(effect.amount) <= most:
        yield f"amount: from 1 to {most}"
    if effect.amount < 0 and not isinstance(effect, v.Stat | v.MoreDice | v.MoreRerolls | v.MoreWounds):
        yield "amount: it cannot be negative"
    if effect.amount == v.ALL:
        yield from _unused(effect, "per", "all is all; write it as a condition")
    if isinstance(effect, v.DoubleDice):
        yield from _unused(effect, "per", "doubling is not counted for each of anything")


def _conditions(effect: v.Effect, bearer: Bearer) -> Iterator[str]:
    scope, when = SCOPES[effect.when], effect.when
    facts = {"once", *scope.facts.split(), *_OF_ANY_FIGURE}
    facts |= {"moved"} if isinstance(effect, v.Reaches | v.Uses) else set()
    facts |= {"crit"} if isinstance(effect, v.Deny) and effect.what == "defense" and effect.only else set()
    facts |= {*_OF_A_HERO, *["target_quest"] * bool(scope.target)} if bearer != "monster" else set()
    in_own_attack = when in _ATTACKING and bearer in ("weapon", "monster")
    facts -= {"melee", "ranged"} if in_own_attack else set()
    facts -= {"moved", "point_left"} if bearer == "monster" else set()
    facts -= {"moved", "activation"} if bearer == "potion" else set()
    per = [effect.per] if isinstance(effect, v.Counted) else []
    for key, words in (("only", effect.only), ("unless", effect.unless), ("per", per)):
        for word in words:
            if word not in facts or (key, word, when) == ("unless", "crit", "attack"):
                yield f'{key}: there is no {word} to go by on a {bearer}, when = "{when}"'
    for key in ("only", "unless", "group", "not_group", "against", "target"):
        if len(set(getattr(effect, key))) < len(getattr(effect, key)):
            yield f"{key}: a word is there twice"
    if in_own_attack or (bearer == "weapon" and isinstance(effect, v.Reaches)):
        yield from _unused(effect, "group not_group", f"a {bearer}'s own attack is always of one group")
    elif "melee" not in scope.facts and not isinstance(effect, v.Reaches | v.Uses):
        yield from _unused(effect, "group not_group", f'there is no attack card when = "{when}"')
    if effect.group and effect.not_group:
        yield "not_group: group has said it all"
    if not scope.target and not isinstance(effect, v.Dodge):
        yield from _unused(effect, "against target", f'there is no other figure when = "{when}"')
    if scope.target == "dead":
        yield from _unused(effect, "target", "the dead have only their kind, which is against's to test")
    if scope.target != "either" and {"ally", "enemy"} & set(effect.target):
        yield f'target: the side of the other figure is never in doubt when = "{when}"'


def _cost(effect: v.Effect, bearer: Bearer) -> Iterator[str]:
    cost = effect.cost
    if cost is None:
        if isinstance(effect, v.Amend | v.RerollAttack):
            yield f"{effect.verb} needs a cost"
    elif cost == v.Cost():
        yield "cost: it is empty"
    elif bearer in ("monster", "marker", "trap") or effect.when in ("always", "roll", "reveal"):
        yield f'cost: nobody is asked to pay for a {bearer}\'s effect when = "{effect.when}"'
    elif cost.points and effect.when not in ("attack", "action"):
        yield "cost: points are paid only when = attack or action"
    elif isinstance(effect, v.Remind) or (isinstance(effect, v.Resurrect) and effect.to == "self"):
        yield f"cost: {effect.verb} cannot have one here"
    if isinstance(effect, v.Amend) and effect.how == "again":
        yield from _unused(effect, "amount", "the whole roll is thrown again")


def _trait(effect: v.Trait, bearer: Bearer) -> Iterator[str]:
    match effect:
        case v.Stat() | v.Lose() | v.FreeSteps():
            yield from _unused(
                effect, "only unless", f"{effect.verb} holds at all times; try dice or rerolls"
            )
        case v.Dodge():
            if len(set(effect.what)) < len(effect.what):
                yield "what: a word is there twice"
            if "hero" in effect.against or {"exhausted", "carrying", "close"} & set(effect.target):
                yield "only monsters react: test them with their kind, or wounded, unwounded or flanked"
    if isinstance(effect, v.Lose) and effect.what == "ability" and bearer == "hero":
        yield "what: an ability cannot lose itself"
    if isinstance(effect, v.Stat):
        if effect.what in ("life", "magic_slots") and bearer == "marker":
            yield f"what: a marker cannot change {effect.what}"
        if effect.what == "magic_slots" and (effect.amount < 0 or effect.per != "once"):
            yield "magic_slots are only added, and only once"
        if effect.what == "move" and not -3 <= effect.amount <= MAX_MOVE - 3:
            yield f"amount: from -3 to {MAX_MOVE - 3}"


def _modifier(effect: v.Modifier, bearer: Bearer) -> Iterator[str]:
    if effect.to == "self":
        yield from _unused(effect, "within", "it says where the allies are that `to` names")
    elif bearer not in ("hero", "card") or effect.cost:
        yield "to: only a hero's or a permanent card's free modifier can reach its allies"
    elif "moved" in (*effect.only, *effect.unless) or getattr(effect, "per", "") == "point_left":
        yield "to: its giver does not move while an ally acts"
    on_opponent = isinstance(effect, v.Deny) or (isinstance(effect, v.MoreDice) and effect.whose != "own")
    if effect.when == "defend" and effect.cost and on_opponent:
        yield "cost: the attack has been rolled by the time a defender pays"
    if isinstance(effect, v.Deny) and effect.what in ("defense", "shields") and effect.when != "attack":
        yield f'what = "{effect.what}" works only with when = attack'


def _selection(effect: v.Action, bearer: Bearer, verb: Verb) -> Iterator[str]:
    to, when, target = effect.to, effect.when, SCOPES[effect.when].target
    if to not in verb.to:
        yield f'to: do = "{effect.verb}" is for {" or ".join(verb.to)}'
    if to in ("self", "target"):
        yield from _unused(effect, "within among pick", f'to = "{to}" is one figure')
    if to == "dead_allies":
        yield from _unused(effect, "within", "the dead are nowhere")
    if to in ("allies", "guild", "dead_allies") or (bearer == "monster" and to != "figures"):
        yield from _unused(effect, "among", f'to = "{to}" are all of one kind here')
    if to == "target" and target in ("", "dead"):
        yield f'to: there is no living target when = "{when}"'
    if to == "target" and isinstance(effect, v.Refresh) and target == "enemy":
        yield "to: only allies are refreshed"
    if to == "bystanders" and when not in _ATTACKING:
        yield "to: there are bystanders only in its own attack"
    around = effect.within in ("close_to_target", "target_space")
    around |= isinstance(effect, v.Place) and effect.at in ("close_to_target", "target_space")
    if around and not target:
        yield f'there is no target when = "{when}"'
    if effect.pick == "shared" and not isinstance(
        effect, v.AddTarget | v.Wound | v.Heal | v.Refresh | v.Redeem
    ):
        yield f"pick: {effect.verb} cannot be shared out"
    if isinstance(effect, v.AddTarget) and effect.pick != "shared":
        yield from _unused(effect, "amount per", 'targets are counted only with pick = "shared"')
    whole = isinstance(effect, v.CountedAction) and effect.per == "once" and effect.amount in (1, v.ALL)
    if effect.pick == "shared" and whole:
        yield "pick: there is nothing to share out"
    if (to, effect.within, effect.pick, target) == ("allies", "target_space", "one", "enemy"):
        yield 'pick: at most one ally stands with the target; write "all", or "any" to leave a choice'
    if isinstance(effect, v.Swap) and to != "target" and effect.pick != "one":
        yield 'pick: a swap is with "one"'


def _action(effect: v.Action, bearer: Bearer) -> Iterator[str]:
    to, when, cost = effect.to, effect.when, effect.cost
    declinable = isinstance(effect, v.Push | v.Place | v.Summon | v.Remind)
    declinable |= isinstance(effect, v.Resurrect) and to == "self"
    if effect.pick == "any" or (effect.pick == "all" and (cost or declinable or when in ("use", "action"))):
        yield from _unused(effect, "optional", "it is the player's choice already")
    yield from _limit(effect)
    match effect:
        case v.Resurrect(to="self") if when != "turn_start":
            yield "to: the dead act only when = turn_start"
        case v.Resurrect(to="self"):
            yield from _unused(effect, "only unless", "nothing else is asked of the dead")
        case v.BareAttack() if (to, effect.pick) != (
            ("enemies", "one") if when == "action" else ("target", "all")
        ):
            yield 'an attack is on to = "enemies" with pick = "one", or follows another on to = "target"'
        case v.BareAttack():
            yield from _unused(effect, "within", "its reach says where")
        case v.ExtraActivation() if (effect.who == "itself") != (when == "resurrected"):
            yield 'who = "itself" goes with when = "resurrected"'
        case v.Place(at="close", to="guild"):
            yield 'to: write "self" or "allies"'
        case v.Place(at="target_space", to="target") | v.Place(at="target_space", within="target_space"):
            yield "at: it is there already"
        case v.Place(at="target_space", when="enter"):
            yield "at: the two of them fill that space"
        case v.Kill(to="self") if cost and cost.wounds:
            yield "cost: wounds mean nothing to one who dies anyway"
        case v.Push() if effect.through and effect.amount == 1 and effect.per == "once":
            yield "through: one step cannot cross a space"
        case v.PutMark() if bearer not in ("hero", "card", "weapon", "boost"):
            yield f"a {bearer} cannot leave markers"
        case v.PutMark():
            yield from _marker(effect)
    if effect.also and not (isinstance(effect, _HARMS + _HELPS) and effect.pick != "shared"):
        yield "also: it follows only what harms or helps a figure, and is not shared out"
    for part in effect.also:
        if not isinstance(part, _HARMS if isinstance(effect, _HARMS) else _HELPS) or type(part) is type(
            effect
        ):
            yield "also: add another harm to a harm, or another help to a help"
        elif isinstance(part, v.Kill) or isinstance(effect, v.Kill):
            yield "also: a kill leaves nothing else to do"
        else:
            shared = (
                "when only unless group not_group against target cost to within among pick optional limit"
            )
            yield from _unused(part, f"{shared} also per", "in also, it is the first effect's to say")
            yield from _amount(part, v.ALL)
            if bearer == "monster" and not isinstance(part, _MONSTERS_DO):
                yield f'also: a monster cannot do = "{part.verb}"'


def _limit(effect: v.Action) -> Iterator[str]:
    when, once_more = effect.when, isinstance(effect, v.ExtraAttack) and effect.when == "attack_end"
    if effect.limit == "none":
        return
    if effect.cost and effect.cost.exhaust:
        yield "limit: exhausting the hero is a limit already"
    if effect.limit == "turn" and not (SCOPES[when].repeats or once_more):
        yield f'limit: when = "{when}" comes once a turn as it is'
    met = when in ("enter", "enemy_leaves") and effect.to == "target"
    if effect.limit == "figure" and not (met or (when in ("use", "action") and effect.pick == "one")):
        yield 'limit = "figure" is for the target of enter or enemy_leaves, or for a use that picks one'
    if isinstance(effect, v.Kill | v.Daze | v.LiftCurse) and effect.to != "target" and effect.pick == "all":
        yield f"limit: {effect.verb} can be done to a figure only once as it is"


def _marker(effect: v.PutMark) -> Iterator[str]:
    for given in effect.gives:
        yield from (f"gives: {cause}" for cause in mistakes(given, "marker"))
    if not any(isinstance(given, v.Counted | v.Uses) for given in effect.gives):
        yield from _unused(effect, "amount per", "a second such marker would add nothing")
