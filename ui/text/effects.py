"""What a card, hero, monster, curse or token does, worded from its effects."""

from functools import reduce
from typing import TYPE_CHECKING

from msgspec.structs import replace

from table.content import vocabulary as v
from table.content.model import Card, Curse, ExplorationToken, Hero, Monster, card_for_level
from ui.i18n import N_, _, language, ngettext
from ui.text import phrases
from ui.text.prompts import coins, wounds

if TYPE_CHECKING:
    from ui.text import Words

KINDS = {
    "melee": N_("Melee"),
    "ranged": N_("Ranged"),
    "boost": N_("Boost"),
    "permanent": N_("Permanent"),
}
GROUPS = {
    "sword": N_("Sword"),
    "bow": N_("Bow"),
    "magic": N_("Magic"),
    "axe": N_("Axe"),
    "hammer": N_("Hammer"),
    "lance": N_("Lance"),
    "exotic": N_("Exotic"),
    "thrown": N_("Thrown"),
    "bomb": N_("Bomb"),
    "armour": N_("Armour"),
    "hero": N_("heroes"),
    "monster": N_("monsters"),
    "minion": N_("minions"),
    "villain": N_("villains"),
    "orc": N_("orcs"),
    "goblin": N_("goblins"),
}


def groups(keys: tuple[str, ...]) -> str:
    return "/".join(_(GROUPS[key]) if key in GROUPS else key for key in keys)


def describe(words: "Words", key: str) -> str:
    entry = words.content.entry(key)
    if entry is None:
        return ""
    lines, effects = [], entry.effects
    match entry:
        case Card():
            lines.append(_(KINDS[entry.kind]) + (f", {groups((entry.group,))}." if entry.group else "."))
        case Monster():
            lines.append(_(KINDS[entry.attack]) + ".")
            effects += entry.levels[card_for_level(words.referee.scene.level)].effects
        case Curse():
            lines += [_("Takes up a slot.")] * entry.takes_slot
            lines += [_("Life {n:+}.").format(n=entry.life)] * bool(entry.life)
        case ExplorationToken(kind="chest"):
            lines.append(_("Pays {coins} when the scenario ends.").format(coins=coins(entry.coins)))
    lines += [_("By hand.")] * (not entry.automatic)
    return " ".join([*lines, *map(sentence, effects)])


def reminder(words: "Words", key: str) -> str:
    """What the players are to carry out themselves."""
    entry = words.content.entry(key)
    effects = entry.effects if entry else ()
    texts = [_in_our_language(effect.text) for effect in effects if isinstance(effect, v.Remind)]
    return " ".join(texts or map(sentence, effects))


def doubt(hero: Hero) -> str:
    return _in_our_language(hero.doubt) if hero.doubt else ""


def _in_our_language(text: v.Name) -> str:
    return text.get(language()) or text["en"]


def sentence(effect: v.Effect) -> str:
    if isinstance(effect, v.Remind):
        return _in_our_language(effect.text)
    text = _clause(effect)
    return f"{text[0].upper()}{text[1:]}."


def _clause(effect: v.Effect) -> str:
    terms = ", ".join(_terms(effect))
    return f"{terms}: {_deed(effect)}" if terms else _deed(effect)


def _terms(effect: v.Effect) -> list[str]:
    """When it acts, on what conditions, and at what cost."""
    defending = effect.when.startswith("defen") or effect.when == "wounded"
    only, unless = phrases.ONLY | (phrases.ONLY_ON_A_KILL if effect.when == "kill" else {}), phrases.UNLESS
    if defending:
        only, unless = only | phrases.ONLY_IN_DEFENSE, unless | phrases.UNLESS_IN_DEFENSE
    when = phrases.WHEN[effect.when]
    if effect.when == "attack" and (effect.group or {"melee", "ranged"} & set(effect.only)):
        when = ""  # the weapon says so
    elif effect.when == "strike" and {"crit", "hit", "wound"} & {*effect.only, getattr(effect, "per", "")}:
        when = phrases.WHEN["attack"]  # the dice say that it comes after the roll
    terms = [_(when)] if when else []
    terms += [_(only[word]) for word in effect.only] + [_(unless[word]) for word in effect.unless]
    with_cards = _("against {whom}") if defending else _("with {cards}")
    terms += (
        [with_cards.format(cards=groups(effect.group), whom=groups(effect.group))] if effect.group else []
    )
    terms += [_("not with {cards}").format(cards=groups(effect.not_group))] if effect.not_group else []
    terms += [_("against {whom}").format(whom=groups(effect.against))] if effect.against else []
    terms += [_(phrases.TESTS[test]).format(whom=_other(effect)) for test in effect.target]
    if isinstance(effect, v.Action):
        terms += [_(phrases.LIMITS[effect.limit])] if effect.limit != "none" else []
        terms += [_("if you wish")] * effect.optional
    if cost := effect.cost:
        terms += [_("for {wounds}").format(wounds=wounds(cost.wounds))] * bool(cost.wounds)
        terms += [_("by exhausting the hero")] * cost.exhaust
        terms += [_("by moving {n} less").format(n=cost.points)] * bool(cost.points)
        terms += [_("by drawing a curse")] * cost.curse
    return terms


def _other(effect: v.Effect) -> str:
    if effect.when.startswith("defen") or effect.when == "wounded":
        return _("the attacker")
    if isinstance(effect, v.Dodge):
        return _("the monster")
    return _("that figure") if effect.when in ("enter", "enemy_leaves", "ally_activates") else _("the target")


def _whom(effect: v.Action | v.Modifier) -> str:
    if effect.to in ("self", "target"):
        return _("its owner") if effect.to == "self" else _other(effect)
    pick, among = (effect.pick, effect.among) if isinstance(effect, v.Action) else ("all", ())
    every, one, some = phrases.WHOM[effect.to]
    if among == ("hero",):
        (every, one, some), among = phrases.HEROES[effect.to == "figures"], ()
    phrase = every if pick == "all" else one if pick == "one" else some
    whom = _(phrase)
    whom += f" ({groups(among)})" if among else ""
    return _(phrases.WITHIN[effect.within]).format(whom=whom) if effect.within != "anywhere" else whom


def _deed(effect: v.Effect, whom: str = "") -> str:
    """`whom` is given for what is `also` done."""
    n = effect.amount if isinstance(effect, v.Counted | v.Uses | v.Amend) else 1
    whom = whom or (_whom(effect) if isinstance(effect, v.Action | v.Modifier) else "")
    text = _template(effect, n).format(n=n, wounds=wounds(n), coins=coins(n), whom=whom)
    if isinstance(effect, v.Counted) and effect.per != "once":
        text += f" {_(phrases.PER[effect.per])}"
    match effect:
        case v.Modifier() if effect.to != "self":
            text = _("{text}, for {whom}").format(text=text, whom=whom)
        case v.PutMark():
            gives = "; ".join(map(_clause, effect.gives))
            text = f"{text}, {_(phrases.UNTIL[effect.until])} ({gives})"
    if not isinstance(effect, v.Action):
        return text
    return "; ".join([text, *(_deed(replace(part, to=effect.to), _("that one")) for part in effect.also)])


def _template(effect: v.Effect, n: int) -> str:
    """Of the verb, or of the variant that one of its keys picks."""
    variant: object
    match effect:
        case v.Dodge():
            return _("draws no {reactions}").format(reactions=_reactions(effect))
        case v.Heal(to="self"):
            return _(phrases.DO["heal", "self" if n != v.ALL else "self_fully"])
        case v.Place(to="self"):
            return _(phrases.DO["place", ("self", effect.at)])
        case v.Refresh(to="self", hero=False) if n != v.ALL:
            return _("refreshes {n} of its own cards")
        case v.PutMark(to="self", amount=1, per="once"):
            return _("puts a marker on itself")
        case v.Push(to="self"):
            return _(phrases.DO["push", "leap" if effect.through else "self"])
        case v.Refresh() | v.Exhaust() if n != v.ALL and not (isinstance(effect, v.Refresh) and effect.hero):
            if isinstance(effect, v.Refresh):
                return ngettext("refreshes {n} card of {whom}", "refreshes {n} cards of {whom}", n)
            if effect.cards == "attack":
                return ngettext(
                    "exhausts {n} attack card of {whom}", "exhausts {n} attack cards of {whom}", n
                )
            return ngettext("exhausts {n} card of {whom}", "exhausts {n} cards of {whom}", n)
        case v.Stat(what=variant) | v.Lose(what=variant) | v.Reaches(how=variant) | v.Amend(how=variant):
            pass
        case v.Place(at=variant) | v.MoreDice(whose=variant) | v.BareAttack(reach=variant):
            pass
        case v.Exhaust(cards=variant) | v.Push(through=variant) | v.Deny(what=variant):
            pass
        case v.Refresh():
            variant = effect.hero, n == v.ALL
        case v.ExtraActivation():
            text = _(phrases.DO["extra_activation", effect.who])
            return text if effect.attacks else _("{text}, only to move").format(text=text)
        case v.CritBonus() | v.MoreWounds():
            variant = effect.when
        case v.DoubleDice():
            variant = n == 1
        case v.Heal():
            variant = n == v.ALL
        case v.GivePoints() | v.Resurrect() | v.Wound():
            variant = effect.to == "self"
        case v.Spare():
            variant = effect.cost is not None
        case _:
            variant = None
    return _(phrases.DO[effect.verb, variant])


def _reactions(effect: v.Dodge) -> str:
    guards = {"guard_on_moving", "guard_on_attacking"}
    kinds = ["guard", *set(effect.what) - guards] if guards <= set(effect.what) else effect.what
    return reduce(
        lambda one, other: _("{one} nor {other}").format(one=one, other=other),
        (_(phrases.DODGED[kind]) for kind in kinds),
    )
