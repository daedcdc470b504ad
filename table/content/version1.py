"""Effects as packs and saves of version 1 wrote them, and their translation into today's vocabulary.

An effect keeps doing what it did. So a key that version 1 accepted and then ignored is left out, with a note.
"""

from collections.abc import Iterator
from typing import Any, Literal

import msgspec

from table.content.limits import MAX_DICE, MAX_MOVE, Number
from table.content.vocabulary import ALL, Data

Raw = dict[str, Any]

_TRAITS: dict[str, Raw] = {
    "ignore_guard": {"do": "dodge", "what": ["guard_on_moving"]},
    "no_potions": {"do": "lose", "what": "potions"},
    "no_ability": {"do": "lose", "what": "ability"},
    "magic_slots": {"do": "stat", "what": "magic_slots"},
    "second_use": {"do": "uses"},
    "at_range": {"do": "reach", "how": "sight"},
    "diagonal": {"do": "reach", "how": "diagonal"},
    "via_ally": {"do": "reach", "how": "via_ally"},
}
_MODIFIERS: dict[str, Raw] = {
    "dice": {"do": "dice"},
    "double_dice": {"do": "double_dice"},
    "hits_per_crit": {"do": "crit_bonus"},
    "saves_per_crit": {"do": "crit_bonus"},
    "no_defense": {"do": "deny", "what": "defense"},
    "crit_denies_defense": {"do": "deny", "what": "defense"},
    "only_crits_save": {"do": "deny", "what": "shields"},
    "spare_card": {"do": "spare"},
    "reroll_attack": {"do": "reroll_attack"},
}
_ACTIONS: dict[str, Raw] = {
    "refresh": {"do": "refresh", "amount": ALL, "hero": True},
    "refresh_cards": {"do": "refresh", "amount": ALL},
    "exhaust_cards": {"do": "exhaust", "amount": ALL},
    "exhaust_attack": {"do": "exhaust", "cards": "attack"},
    **{verb: {"do": verb} for verb in ("target", "wound", "kill", "heal", "daze", "push", "move", "swap")},
    **{verb: {"do": verb} for verb in ("resurrect", "summon", "mines", "extra_activation", "extra_turn")},
}
_COUNTED = {"dice", "double_dice", "hits_per_crit", "saves_per_crit"}
_COUNTED |= {"wound", "heal", "exhaust_attack", "push", "move", "summon"}
_CONDITIONS = {
    **{word: ("only", word) for word in ("melee", "ranged", "crit", "hit", "wound")},
    "flanked": ("target", "flanked"),
    "wounded": ("only", "own_wound"),
    "target_exhausted": ("target", "exhausted"),
    "unmoved": ("unless", "moved"),
    "near_monster": ("only", "close_monster"),
    "before_activation": ("unless", "activation"),
    "no_wound": ("unless", "wound"),
}
_WHOM: dict[str, Raw] = {
    "self": {},
    "attacker": {"to": "target"},
    "target": {"to": "target"},
    "close_enemies": {"to": "enemies", "within": "close"},
    "enemies_by_target": {"to": "enemies", "within": "close_to_target"},
    "close_allies": {"to": "allies", "within": "close"},
    "allies": {"to": "allies"},
    "dead_allies": {"to": "dead_allies"},
}
_PICKS: dict[str, Raw] = {
    "all": {},
    "one": {"pick": "one"},
    "up_to_one": {"pick": "one", "optional": True},
    "any": {"pick": "any"},
}
_NO_TARGET = ("always", "use", "turn_start", "activation_start", "activation_end", "move", "reveal")
_NO_DICE = (*_NO_TARGET, "ally_activates", "enemy_leaves", "attack", "kill")
_TRIGGERS = (*_NO_DICE, "attack_roll", "defend", "defense_roll", "strike", "attack_end", "wounded")
_ONLY_WHEN: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(_TRAITS, ("always",)),
    **dict.fromkeys(_MODIFIERS, ("attack",)),
    **dict.fromkeys(("dice", "double_dice"), ("attack", "defend")),
    **dict.fromkeys(("saves_per_crit", "reroll_attack"), ("defend",)),
    "target": ("attack", "attack_roll"),
    "mines": ("attack_roll", "strike"),
}
WORDS = {
    "when": _TRIGGERS,
    "do": (*_TRAITS, *_MODIFIERS, *_ACTIONS),
    "to": tuple(_WHOM),
    "pick": tuple(_PICKS),
    "only": tuple(_CONDITIONS),
}


class Effect(Data, frozen=True, kw_only=True):
    when: str
    do: str
    amount: Number = 1
    per: Literal["once", "crit", "hit", "wound", "save", "own_wound", "guild_death"] = "once"
    to: str = "self"
    pick: str = "all"
    only: tuple[str, ...] = ()
    group: tuple[str, ...] = ()
    not_group: tuple[str, ...] = ()
    against: tuple[str, ...] = ()
    costs_wounds: Number = 0
    exhausts_hero: bool = False


def migrate(raw: Any, notes: list[str], on_token: bool = False) -> Any:
    """An entry with every list of effects in it translated. Raises ValueError as version 1 did."""
    if isinstance(raw, list):
        return [migrate(each, notes, on_token) for each in raw]
    if not isinstance(raw, dict):
        return raw
    on_token = on_token or raw.get("rule") == "hazard"
    return {
        key: _translated(value, notes, on_token)
        if key == "effects" and isinstance(value, list)
        else migrate(value, notes, on_token)
        for key, value in raw.items()
    }


def _translated(listed: list[Any], notes: list[str], on_token: bool) -> list[Raw]:
    effects = []
    for number, raw in enumerate(listed):
        place = f"$.effects[{number}]"
        try:
            old = msgspec.convert(raw, Effect)
        except msgspec.ValidationError as error:
            message, _, inner = str(error).partition(" - at `$")
            raise ValueError(f"{message} - at `{place}{inner or '`'}") from None
        for key, known in WORDS.items():
            for word in old.only if key == "only" else [getattr(old, key)]:
                if word not in known:
                    raise ValueError(f"Invalid enum value '{word}' - at `{place}.{key}`")
        for cause in _mistakes(old, on_token):
            raise ValueError(f"effects no. {number + 1}: {cause}")
        if _never_acts(old):
            notes.append(f"effects no. {number + 1} never acts")
            continue
        ignored = [key for key in _ignored(old) if key in msgspec.to_builtins(old)]
        if ignored:
            notes.append(f"effects no. {number + 1} plays without its {', '.join(ignored)}")
        kept = {key: value for key, value in raw.items() if key not in ignored}
        effects.append(_today(msgspec.convert(kept, Effect)))
    return effects


def _mistakes(old: Effect, on_token: bool) -> Iterator[str]:
    allowed = _ONLY_WHEN.get(old.do)
    if allowed and old.when not in allowed:
        yield f'do = "{old.do}" works only with when = {" or ".join(allowed)}'
    elif not allowed and old.when in ("always", "defend"):
        yield f'do = "{old.do}" does not work with when = "{old.when}"'
    if old.when != "use" and on_token != (old.when == "reveal"):
        yield 'a token acts when = "use" or "reveal", and only a token is revealed'
    if old.do == "reroll_attack" and not (old.costs_wounds or old.exhausts_hero):
        yield "reroll_attack needs a cost"
    if old.to in ("target", "attacker", "enemies_by_target") and old.when in _NO_TARGET:
        yield f'there is no {old.to} when = "{old.when}"'
    if old.when in _NO_DICE and {old.per, *old.only} & {"crit", "hit", "wound", "save"}:
        yield f'no dice have been rolled when = "{old.when}"'
    most = {"dice": MAX_DICE, "double_dice": 3, "move": MAX_MOVE}.get(old.do)
    if most and old.amount > most:
        yield f"amount: at most {most}"


def _never_acts(old: Effect) -> bool:
    """It would today: a kill now knows its attack and place, and the dead can raise themselves."""
    armed = old.group or {"melee", "ranged"} & set(old.only) or old.to == "enemies_by_target"
    return old.do in _ACTIONS and bool(
        not old.amount or (old.when == "kill" and armed) or (old.do, old.to) == ("resurrect", "self")
    )


def _ignored(old: Effect) -> list[str]:
    if old.do in _TRAITS:
        keys = ["per", "to", "pick", "only", "against", "costs_wounds", "exhausts_hero"]
        keys += ["amount"] * (old.do not in ("magic_slots", "second_use"))
        return keys + ["group", "not_group"] * (_TRAITS[old.do]["do"] not in ("uses", "reach"))
    if old.do in _MODIFIERS:
        return ["to", "pick", *["amount", "per"] * (old.do not in _COUNTED)]
    return ["amount"] * (old.do not in _COUNTED) + ["not_group"] * (old.when == "kill")


def _today(old: Effect) -> Raw:
    new: Raw = {"when": old.when}
    new |= {key: list(value) for key in ("group", "not_group", "against") if (value := getattr(old, key))}
    conditions = [_CONDITIONS[word] for word in old.only]
    conditions += [("only", "crit")] * (old.do == "crit_denies_defense")
    if old.per != "once" and old.do not in _COUNTED:  # with nothing to count, it asked for at least one
        conditions.append(("only", old.per))
    for key, word in conditions:
        new.setdefault(key, []).append(word)
    if cost := {"wounds": old.costs_wounds} if old.costs_wounds else {}:
        new["cost"] = cost
    if old.exhausts_hero:
        new["cost"] = cost | {"exhaust": True}
    new |= (_TRAITS | _MODIFIERS | _ACTIONS)[old.do]
    new |= {"amount": old.amount} if old.amount != 1 else {}
    new |= {"per": old.per} if old.per != "once" and old.do in _COUNTED else {}
    return new | _WHOM[old.to] | _PICKS[old.pick]
