"""A scenario's quests and special rules, worded from its data."""

from typing import TYPE_CHECKING

from table.content import scenario as s
from table.rules.campaign.quests import PVP
from ui.i18n import N_, _, language
from ui.text import effects

if TYPE_CHECKING:
    from ui.text import Words

_COLOURS = {"blue": N_("blue"), "green": N_("green"), "orange": N_("orange"), "red": N_("red")}
_GOALS = {
    "kill": N_("What counts: {monsters}."),
    "pick_up": N_("Pick up a quest token ({tokens})."),
    "visit": N_("Reach the quest token ({tokens}) with no enemy there."),
    "hold": N_("Hold {n} quest tokens at once."),
    "deliver": N_("Carry a quest token ({tokens}) to {to}."),
    "claim": N_("End {n} activations on one quest token, or one on each, with no enemy there."),
}


def colours(keys: tuple[str, ...]) -> str:
    return "/".join(_(_COLOURS[key]) if key in _COLOURS else key for key in keys)


def _find(words: "Words", key: str, scenario: str) -> s.Quest | None:
    return words.content.scenarios[scenario].quests.get(key) if scenario in words.content.scenarios else None


def name(words: "Words", key: str, scenario: str) -> str:
    if key.startswith(PVP):
        return _("Kill one of {guild}'s heroes").format(guild=words.player(key.removeprefix(PVP)))
    quest = _find(words, key, scenario)
    return quest.name.get(language()) or quest.name["en"] if quest else key


def explained(words: "Words", key: str, scenario: str) -> str:
    quest = _find(words, key, scenario)
    if quest is None:
        return _("PvP: any other guild may complete it.")
    goal = _(_GOALS[quest.goal]).format(
        n=quest.count,
        monsters=words.names(quest.monsters) or _("any monster"),
        tokens=_("your own colour") if quest.own_colour else colours(quest.tokens),
        to="/".join(quest.to) or _("your starting area"),
    )
    notes = {
        _("Reward: {card}.").format(card=words.name(quest.reward)): quest.reward,
        _("Title: {title}.").format(title=words.name(quest.title)): quest.title,
        _("Only the first guild gets the title."): quest.title_for_first,
        _("A guild carries at most {n}.").format(n=quest.carry_limit): quest.carry_limit < 4,
        _("Then remove a spawn token."): quest.removes_spawn_token,
        _("It ends the game at once."): quest.ends_scenario,
    }
    return " ".join([goal, *(note for note, applies in notes.items() if applies)])


def special_rules(words: "Words", scenario: str) -> list[str]:
    entry = words.content.scenarios.get(scenario)
    if entry is None:
        return []
    texts = [_for_titles(words, rule, _rule(words, rule)) for rule in entry.rules]
    if entry.boxed:
        texts.append(
            _("These never come back once killed: {monsters}.").format(monsters=words.names(entry.boxed))
        )
    return texts


def _for_titles(words: "Words", rule: s.Rule, text: str) -> str:
    if isinstance(rule, s.Privilege):
        return f"{words.name(rule.title)}: {text}"
    if title := getattr(rule, "unless_title", ""):
        return _("{text} Not for the {title}.").format(text=text, title=words.name(title))
    return text


def _rule(words: "Words", rule: s.AnyRule) -> str:
    match rule:
        case s.PrivatePortals():
            return _("only this guild may use the {colour} portals.").format(colour=colours((rule.colour,)))
        case s.Hideout():
            text = _("only this guild may open the door {door}, and take the card on {space}.")
            return text.format(door=rule.door, space=rule.space)
        case s.ChooseSpawns():
            return _("this guild chooses where monsters spawn, with no roll.")
        case s.WeakerMonsters():
            return _("against this guild, {monsters} use the card one level lower.").format(
                monsters=effects.groups((rule.tag,))
            )
        case s.Uprising():
            return _("the monsters nearest this guild's starting area die at once, and it gets their coins.")
        case s.ArrangeTokens():
            return _("this guild picks the exploration tokens, and lays them face down as it likes.")
        case s.Barrier():
            text = _(
                "A guild with {n} coins, chests included, may walk through the door {door} and use the "
                "{colour} portals."
            )
            return text.format(n=rule.coins, door=rule.door, colour=colours((rule.colour,)))
        case s.CurseOnDeath():
            return _("A hero who dies draws curses at once.")
        case s.Hazard():
            return f"{words.name(rule.token)}. {' '.join(map(effects.sentence, rule.effects))}"
        case s.Ambush():
            text = _("When the quest token ({tokens}) is flipped, {monster} appears there and attacks.")
        case s.Summoning():
            text = _("Entering the space of a quest token ({tokens}) brings a spawn roll for {monster}.")
    return text.format(tokens=colours(rule.tokens), monster=words.name(rule.monster))
