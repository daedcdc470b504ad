"""Conditions that can never hold, and those that the rest of their effect has already asked for."""

from collections.abc import Iterator

from table.content import vocabulary as v

# A statement is a condition's word, or "is" and a test of the other figure; "no" in front denies it.
_ALWAYS = (
    ("wound", "hit"),
    ("save", "hit"),
    ("melee", "attack"),
    ("ranged", "attack"),
    ("melee", "no ranged"),
    ("close_ally", "seen_ally"),
    ("dead_ally", "guild_death"),
    ("moved", "activation"),
    ("is wounded", "no is unwounded"),
    ("is ally", "no is enemy"),
    ("is ally", "is hero"),
    ("is exhausted", "is hero"),
    ("is carrying", "is hero"),
    ("target_quest", "is hero"),
    ("is monster", "no is hero"),
    ("no is hero", "is monster"),
)
_FOR_HEROES_ALONE = (v.Exhaust, v.Refresh, v.DrawCurse, v.Demand)
_AROUND: dict[tuple[str, str], str] = {
    ("enemies", "close"): "close_enemy",
    ("bystanders", "close"): "close_enemy",
    ("allies", "close"): "close_ally",
    ("allies", "sight"): "seen_ally",
    ("dead_allies", "anywhere"): "dead_ally",
}
_RANGED_GROUPS = {"bow", "bomb", "thrown"}
_OWN_ATTACK = ("attack", "attack_roll", "strike", "attack_end")


def mistakes(effect: v.Effect, on_monster: bool) -> Iterator[str]:
    said: list[tuple[str, str, str]] = [
        *(("only", word, word) for word in effect.only),
        *(("unless", word, _not(word)) for word in effect.unless),
        *(("target", test, f"is {test}") for test in effect.target),
    ]
    given, rules = _given(effect, on_monster), _rules(effect, on_monster)
    if effect.against and ("hero" not in effect.against or len(effect.against) == 1):
        whole = effect.against in (("hero",), ("monster",))
        side = "is hero" if "hero" in effect.against else "is monster"
        said += [("against", effect.against[0], side)] if whole else []
        given |= set() if whole else {side}
    known = _closure(given | {statement for _, _, statement in said}, rules)
    for key, word, statement in said:
        others = _closure(given | {each for _, _, each in said if each != statement}, rules)
        if _not(statement) in others:
            yield f"{key}: with {word}, the rest of this effect can never happen"
        elif statement in others:
            yield f"{key}: {word} follows from the rest of this effect"
    if any(_not(statement) in known for statement in known):
        yield "its keys contradict each other, so it can never happen"
    if len(effect.against) > 1 and "is hero" in known:
        yield "against: the other figure is always a hero here"
    yield from _groups(effect, known)
    yield from _kinds("against", effect.against)
    if isinstance(effect, v.Action):
        yield from _kinds("among", effect.among)
        for part in (effect, *effect.also) if on_monster and effect.to in ("self", "allies", "guild") else ():
            if isinstance(part, _FOR_HEROES_ALONE):
                yield f"to: {part.verb} is only ever done to heroes"
        if effect.among and isinstance(effect, _FOR_HEROES_ALONE) and not effect.also:
            yield f"among: {effect.verb} is only ever done to heroes"


def _groups(effect: v.Effect, known: set[str]) -> Iterator[str]:
    in_melee = "melee" in known or (isinstance(effect, v.Reaches) and effect.how != "via_ally")
    for key in ("group", "not_group") if in_melee else ():
        for group in sorted(_RANGED_GROUPS.intersection(getattr(effect, key))):
            yield f"{key}: this is for melee cards, and a {group} card is ranged"
    if effect.not_group and effect.when.startswith("defen") and "is monster" in known:
        yield "not_group: a monster attacks with no card"


def _kinds(key: str, kinds: tuple[str, ...]) -> Iterator[str]:
    if len(set(kinds)) < len(kinds):
        yield f"{key}: a word is there twice"
    if ("monster" in kinds and len(kinds) > 1) or {"minion", "villain"} <= set(kinds):
        yield f'{key}: write "monster" alone for every monster, and nothing for every figure'


def _not(statement: str) -> str:
    return statement.removeprefix("no ") if statement.startswith("no ") else f"no {statement}"


def _given(effect: v.Effect, on_monster: bool) -> set[str]:
    """What is so whenever the effect does anything, whatever its conditions."""
    when, given = effect.when, set[str]()
    given |= {effect.per} if isinstance(effect, v.Counted) else set()
    given |= (
        {"attack"} if effect.group or when in (*_OWN_ATTACK, "roll") or when.startswith("defen") else set()
    )
    given |= {"is hero"} if on_monster or when == "ally_activates" else set()
    given |= {"is monster"} if isinstance(effect, v.Dodge | v.Overkill) else set()
    given |= {"is hero"} if effect.group and when.startswith("defen") else set()  # monsters hold no cards
    given |= {"close_monster"} if isinstance(effect, v.Dodge) and "payback" not in effect.what else set()
    given |= {"is close"} if when in ("enter", "enemy_leaves") else set()
    given |= {"close_enemy"} if when == "enemy_leaves" else set()
    given |= {"wound", "own_wound"} if when == "wounded" else set()
    given |= {"no own_wound", "guild_death", "no token"} if when == "resurrected" else set()
    given |= {"wound"} if isinstance(effect, v.Amend) and when == "defense_roll" else set()
    if set(effect.group) and set(effect.group) <= _RANGED_GROUPS:
        given.add("ranged")
    if isinstance(effect, v.Modifier) and effect.to == "allies":
        given |= {_AROUND.get((effect.to, effect.within), "once")}
    if isinstance(effect, v.Action):
        given |= {_AROUND.get((effect.to, effect.within), "once")}
        given |= _needs(effect) if not effect.also else set()
    return given


def _needs(effect: v.Action) -> set[str]:
    match effect:
        case v.Heal(to="self"):
            return {"own_wound"}
        case v.Heal(to="target"):
            return {"is wounded"}
        case v.Redeem():
            return {"guild_death"}
        case v.Refresh(to="target"):
            return {"is exhausted"}
        case v.BareAttack(reach="melee"):
            return {"close_enemy", "is close"}
        case v.ExtraActivation(who="same_space"):
            return {"close_ally"}
    return {"is hero"} if effect.to == "target" and isinstance(effect, _FOR_HEROES_ALONE) else set()


def _rules(effect: v.Effect, on_monster: bool) -> list[tuple[str, str]]:
    when, rules = effect.when, list(_ALWAYS)
    rules += [("close_monster", "close_enemy")] if not on_monster else []
    rules += [("crit", "hit")] if when in _OWN_ATTACK else []
    rules += [("wound", "is wounded")] if when == "strike" else []
    rules += [("wound", "own_wound")] if when == "defense_end" else []
    rules += [("is close", "close_enemy")] if when not in ("enter", "ally_activates") else []
    rules += [("is close", "close_ally")] if when == "ally_activates" else []
    rules += [("is ally", "close_ally"), ("is enemy", "close_enemy")] if when == "enter" else []
    rules += [("is monster", "is enemy")] if when == "enter" else []
    rules += [("is monster", "close_monster")] if when in ("enter", "enemy_leaves") else []
    if when in _OWN_ATTACK or when.startswith("defen") or when == "roll":
        rules += [("no melee", "ranged")]
    return rules + [(_not(then), _not(first)) for first, then in rules]


def _closure(statements: set[str], rules: list[tuple[str, str]]) -> set[str]:
    while more := {then for first, then in rules if first in statements} - statements:
        statements = statements | more
    return statements
