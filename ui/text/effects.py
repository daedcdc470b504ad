"""What a card, hero, monster, curse or token does, worded from its effects."""

from typing import TYPE_CHECKING

from table.content.model import Card, Curse, ExplorationToken, Monster, card_for_level
from table.content.vocabulary import Effect
from ui.i18n import N_, _
from ui.text.prompts import coins, wounds

if TYPE_CHECKING:
    from ui.text import Words

WHEN = {
    "use": N_("in your turn"),
    "turn_start": N_("as your turn starts"),
    "activation_start": N_("when activated"),
    "ally_activates": N_("when an ally is activated"),
    "activation_end": N_("after its activation"),
    "move": N_("on moving"),
    "enemy_leaves": N_("when a Close enemy moves"),
    "defend": N_("in defense"),
    "defense_roll": N_("in defense"),
    "wounded": N_("when wounded"),
    "kill": N_("on a kill"),
    "reveal": N_("when flipped"),
}
ONLY = {
    "melee": N_("in melee"),
    "ranged": N_("at range"),
    "flanked": N_("against a flanked target"),
    "wounded": N_("while wounded"),
    "target_exhausted": N_("if the target has an exhausted card"),
    "unmoved": N_("if it has not moved"),
    "near_monster": N_("when Close to a monster"),
    "before_activation": N_("before activating"),
    "crit": N_("on a crit"),
    "hit": N_("on a hit"),
    "wound": N_("if it wounds"),
    "no_wound": N_("if its attack wounds nobody"),
}
DO = {
    "ignore_guard": N_("moving never draws a guard attack"),
    "no_potions": N_("cannot use potions"),
    "no_ability": N_("loses its hero ability"),
    "magic_slots": N_("+{n} slots for Magic attacks"),
    "second_use": N_("+{n} use of each card between rests"),
    "at_range": N_("attacks at range"),
    "diagonal": N_("reaches diagonal spaces too"),
    "via_ally": N_("hits only enemies Close to an ally, anywhere"),
    "dice": N_("dice +{n}"),
    "double_dice": N_("twice the dice"),
    "hits_per_crit": N_("hits +{n} for each crit"),
    "saves_per_crit": N_("saves +{n} for each crit"),
    "no_defense": N_("the target rolls no defense"),
    "crit_denies_defense": N_("a crit denies all defense"),
    "only_crits_save": N_("only crits save against it"),
    "spare_card": N_("the attack card stays fresh"),
    "target": N_("also attacks {whom}"),
    "reroll_attack": N_("the attack is rolled again"),
    "wound": N_("{wounds} to {whom}"),
    "kill": N_("kills {whom}"),
    "heal": N_("heals {whom} by {n}"),
    "daze": N_("dazes {whom}"),
    "refresh": N_("refreshes {whom}, cards and all"),
    "refresh_cards": N_("refreshes the cards of {whom}"),
    "exhaust_cards": N_("exhausts all the cards of {whom}"),
    "exhaust_attack": N_("exhausts an attack card of {whom}"),
    "push": N_("pushes {whom} up to {n} spaces"),
    "move": N_("may move {n}"),
    "swap": N_("swaps places with {whom}"),
    "resurrect": N_("brings back {whom}"),
    "summon": N_("places {n} from the spawn tile anywhere"),
    "mines": N_("mines the target's space and those Close to it"),
    "extra_activation": N_("another of your heroes may be activated"),
    "extra_turn": N_("take another turn after this one"),
}
PER = {
    "crit": N_("for each crit"),
    "hit": N_("for each hit"),
    "wound": N_("for each wound dealt"),
    "save": N_("for each hit saved"),
    "own_wound": N_("for each of its wounds"),
    "guild_death": N_("for each death token in the guild"),
}
WHOM = {  # all of them, and one of them
    "self": (N_("its owner"),) * 2,
    "attacker": (N_("the attacker"),) * 2,
    "target": (N_("the target"),) * 2,
    "close_enemies": (N_("all Close enemies"), N_("one Close enemy")),
    "enemies_by_target": (N_("enemies Close to the target"), N_("one enemy Close to the target")),
    "close_allies": (N_("all Close allies"), N_("one Close ally")),
    "allies": (N_("every ally"), N_("an ally")),
    "dead_allies": (N_("every dead ally"), N_("a dead ally")),
}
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
    "bomb": N_("Bomb"),
    "armour": N_("Armour"),
    "hero": N_("heroes"),
    "monster": N_("monsters"),
    "orc": N_("orcs"),
    "goblin": N_("goblins"),
}
EVERYTHING = 99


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
    return " ".join([*lines, *map(sentence, effects)])


def sentence(effect: Effect) -> str:
    terms = [_(WHEN[effect.when])] if effect.when in WHEN else []
    terms += [_("with {cards}").format(cards=groups(effect.group))] if effect.group else []
    terms += [_("not with {cards}").format(cards=groups(effect.not_group))] if effect.not_group else []
    terms += [_("against {whom}").format(whom=groups(effect.against))] if effect.against else []
    terms += [_(ONLY[condition]) for condition in effect.only]
    terms += [_("for {wounds}").format(wounds=wounds(effect.costs_wounds))] * bool(effect.costs_wounds)
    terms += [_("by exhausting the hero")] * effect.exhausts_hero
    whom = _(WHOM[effect.to][effect.pick in ("one", "up_to_one")])
    everything = effect.do == "heal" and effect.amount == EVERYTHING
    action = _("heals {whom} fully") if everything else _(DO[effect.do])
    text = action.format(n=effect.amount, wounds=wounds(effect.amount), whom=whom)
    text += f" {_(PER[effect.per])}" if effect.per in PER else ""
    text = f"{', '.join(terms)}: {text}." if terms else f"{text}."
    return text[0].upper() + text[1:]
