"""The history, in plain sentences."""

from typing import TYPE_CHECKING

from msgspec.structs import asdict

from table.rules import answers as a
from table.rules import events as e
from ui.i18n import N_, _
from ui.text import effects
from ui.text.prompts import coins, hits, saves, wounds

if TYPE_CHECKING:
    from ui.text import Words

NUMBERS = {
    "life": N_("Life"),
    "overkill": N_("Overkill"),
    "dice": N_("Attack dice"),
    "defense": N_("Defense"),
    "rerolls": N_("Rerolls"),
    "move": N_("Movement"),
    "coins": N_("Coins"),
    "cost": N_("Cost"),
    "wounds": N_("Wounds"),
    "deaths": N_("Deaths"),
    "marks": N_("Markers"),
    "amount": N_("Ability"),
    "by_hand": N_("By hand"),
    "dazed": N_("Dazed"),
    "exhausted": N_("Exhausted"),
}
# Sentences that need only their event's own fields. A second key is the field that tells its kinds apart.
_SENTENCES: dict[type | tuple[type, object], str] = {
    e.HeroesDrafted: N_("{guild} leads {heroes}."),
    e.ScenarioStarted: N_("{scenario} begins, at level {level}."),
    e.TurnStarted: N_("Turn {number}: {guild}."),
    e.Activated: N_("{hero} is activated."),
    (e.Moved, "step"): N_("{figure} steps to {space}."),
    (e.Moved, "portal"): N_("{figure} takes the portal to {space}."),
    (e.Moved, "pushed"): N_("{figure} is pushed to {space}."),
    (e.Moved, "swapped"): N_("{figure} swaps places, to {space}."),
    (e.Moved, "no_room"): N_("{figure} finds no room, and goes to {space}."),
    (e.Moved, "placed"): N_("{figure} is put on {space}."),
    (e.DoorUsed, True): N_("{figure} opens a door."),
    (e.DoorUsed, False): N_("{figure} closes a door."),
    (e.Placed, "start"): N_("{figure} starts on {space}."),
    (e.Placed, "resurrect"): N_("{figure} comes back on {space}."),
    (e.Placed, "ambush"): N_("Ambush! {figure} appears on {space}."),
    e.Placed: N_("{figure} appears on {space}."),
    (e.Attacked, "action"): N_("{attacker} attacks {targets} with {card}."),
    (e.Attacked, "guard"): N_("Guard! {attacker} attacks {targets}."),
    (e.Attacked, "payback"): N_("Payback! {attacker} attacks {targets}."),
    (e.Attacked, "mine"): N_("{targets} steps on {attacker}'s mine."),
    (e.Attacked, "ambush"): N_("{attacker} pounces on {targets}."),
    e.Dazed: N_("{figure} is dazed: lay the figure down."),
    (e.Killed, False): N_("{figure} dies."),
    (e.Killed, True): N_("Overkill! {figure} dies with no payback."),
    (e.PutAway, "spawn_tile"): N_("{monster} goes to the spawn tile."),
    (e.PutAway, "box"): N_("{monster} goes back in the box."),
    e.Revealed: N_("{hero} finds: {token}."),
    e.TokenTaken: N_("{hero} takes: {token}."),
    e.TokenDropped: N_("Dropped on {space}: {token}."),
    e.CardExhausted: N_("{hero} exhausts {card}."),
    e.CardRefreshed: N_("{hero} refreshes {card}."),
    e.Marked: N_("{source} puts a marker on {figure}."),
    (e.Rid, "curse"): N_("{hero} has no curse."),
    (e.Rid, "death"): N_("{hero} loses a death token."),
    e.Rested: N_("{guild} rests."),
    e.QuestAdvanced: N_("{guild}: {quest}, {have} of {need}."),
    e.QuestCompleted: N_("{guild} completes a quest: {quest}!"),
    e.CardGained: N_("{guild} gets {card}."),
    e.CardDiscarded: N_("{guild} discards {card}."),
    e.Equipped: N_("{guild} shares out the guild's cards."),
    e.TitleWon: N_("{guild} wins the title {title}!"),
    e.TitleHelps: N_("The title {title} helps {guild} here."),
    e.SpawnTokenRemoved: N_("Take the spawn token off {space}."),
    e.MinesLaid: N_("{hero} lays mines on {spaces}."),
    e.BarrierOpened: N_("The barrier opens for {guild}!"),
    e.ScenarioWon: N_("{guild} wins {scenario}!"),
    e.CampaignWon: N_("{guild} wins the campaign. {grade}!"),
    (a.SetSpace, False): N_("{figure} is taken off the board."),
    a.SetSpace: N_("{figure} is put on {space}."),
    a.AddMonster: N_("{kind} is added on {space}."),
    (a.SetOnSpawnTile, True): N_("{figure} goes to the spawn tile."),
    (a.SetOnSpawnTile, False): N_("{figure} leaves the spawn tile."),
    a.SetFigure: N_("{figure}, {what} = {value}."),
    (a.SetCurse, False): N_("{hero} has no curse."),
    a.SetCurse: N_("{hero} has the curse {curse}."),
    a.SetCoins: N_("{guild}'s coins = {coins}."),
    (a.SetDoor, True): N_("the door {edge} is open."),
    (a.SetDoor, False): N_("the door {edge} is closed."),
    (a.SetCard, "fresh"): N_("{hero} refreshes {card}."),
    (a.SetCard, "exhausted"): N_("{hero} exhausts {card}."),
    (a.SetCard, "gained"): N_("{hero} gets {card}."),
    (a.SetCard, "lost"): N_("{hero} loses {card}."),
    (a.SetToken, True): N_("{kind} is added ({where})."),
    (a.SetToken, False): N_("{kind} is removed ({where})."),
    (a.SetSpawnToken, False): N_("the spawn token {pair} is removed."),
    a.SetSpawnToken: N_("the spawn token {pair} lies on {space}."),
    (a.SetQuest, True): N_("{guild} has completed: {quest}."),
    (a.SetQuest, False): N_("{guild} has not completed: {quest}."),
    (a.SetTitle, True): N_("{guild} holds the title {title}."),
    (a.SetTitle, False): N_("{guild} loses the title {title}."),
    a.AddDice: N_("dice in this roll: {dice:+}."),
    a.SetPlayers: N_("the players or their seats change."),
    a.SetOptions: N_("the game's options change."),
    a.GiveTurn: N_("it is {guild}'s turn."),
    a.EndScenario: N_("the scenario ends, and {winner} wins."),
}
_TELLING = ("how", "why", "opened", "overkill", "open", "there", "state", "done", "held", "of")
_COINS = {
    "monster": N_("{guild} gets {coins} for the monster."),
    "hero": N_("{guild} gets {coins} for killing a hero."),
    "neutral_kill": N_("{guild} gets {coins} for a rival's death."),
    "first": N_("{guild} gets {coins} for being first."),
    "quests": N_("{guild} gets {coins} for quests."),
    "chest": N_("{guild} gets {coins} from chests."),
    "title": N_("{guild} gets {coins} thanks to a title."),
    "shop": N_("{guild} pays {coins} for cards."),
    "returned": N_("{guild} hands back {coins}."),
    "ability": N_("{guild} gets {coins} for an ability."),
    "override": N_("{guild}'s purse changes by {coins}."),
}


def sentence(words: "Words", event: e.Event) -> str:
    match event:
        case e.Rolled(purpose="spawn"):
            return _("Spawn roll for {figure}.").format(figure=words.name(event.figure))
        case e.Rolled():
            return (
                f"{words.name(event.figure)}: {(hits if event.purpose == 'attack' else saves)(event.total)}."
            )
        case e.Struck():
            if not event.wounds:
                return (_("{target} saves every hit.") if event.hits else _("{attacker} misses.")).format(
                    attacker=words.name(event.attacker), target=words.name(event.target)
                )
            return f"{hits(event.hits)} − {saves(event.saves)} = {wounds(event.wounds)}."
        case e.Wounded():
            cause = f" ({words.source(event.source)})" if event.source else ""
            text = _("{figure} takes {wounds}.")
            return text.format(figure=words.name(event.figure), wounds=wounds(event.wounds) + cause)
        case e.Healed():
            return _("{figure} heals {wounds}.").format(
                figure=words.name(event.figure), wounds=wounds(event.wounds)
            )
        case e.Coins():
            return _(_COINS[event.why]).format(
                guild=words.player(event.guild), coins=coins(abs(event.amount))
            )
        case e.Attacked(why="action", card=""):
            text = _("{attacker} attacks {targets} with no card.")
            return text.format(attacker=words.name(event.attacker), targets=words.names(event.targets))
        case e.Reminded():
            text = _("Remember, {figure}: {ability}")
            return text.format(figure=words.name(event.figure), ability=effects.reminder(words, event.source))
        case e.AbilityUsed():
            return _use(words, event).format(figure=words.name(event.figure), source=words.name(event.source))
        case e.Cursed() if not words.content.curses[event.curse].value:
            return _("{hero} gets away without a curse.").format(hero=words.name(event.hero))
        case e.Cursed():
            text = _("{hero} is cursed: {curse}.")
            text = text.format(hero=words.name(event.hero), curse=words.name(event.curse))
            return f"{text} {words.describe(event.curse)}"
        case e.Overridden(override=a.Correct(correction=fix)):
            return _("Corrected: {change}").format(
                change=f"{words.name(fix.entry)}, {_(NUMBERS[fix.number])} = {fix.value}."
            )
        case e.Overridden():
            return _("Corrected: {change}").format(change=_filled(words, event.override))
    return _filled(words, event)


def _use(words: "Words", event: e.AbilityUsed) -> str:
    """Traps and curses happen to a hero, who does not use them."""
    token = words.content.tokens.get(event.source)
    if token and token.kind != "potion":
        return _("{figure} springs a trap!")
    if event.source in words.content.curses:
        return _("The curse strikes {figure}: {source}.")
    if event.figure.partition("#")[0] == event.source:
        return _("{figure}'s ability takes effect.")
    return _("{figure} drinks a potion: {source}.") if token else _("{figure} uses {source}.")


def _filled(words: "Words", told: e.Event | a.Override) -> str:
    fields = asdict(told)
    kinds = [fields[name] for name in _TELLING if name in fields] + [
        fields.get("where"),
        all(fields.values()),
    ]
    key = next(((type(told), kind) for kind in kinds if (type(told), kind) in _SENTENCES), type(told))
    return _(_SENTENCES[key]).format(**{name: _said(words, name, fields) for name in fields})


def _said(words: "Words", name: str, fields: dict[str, object]) -> object:
    match name, fields[name]:
        case "guild" | "winner", str(guild):
            return words.player(guild)
        case "quest", str(quest):
            return words.quest(quest, str(fields.get("scenario", "")))
        case "grade", str(grade):
            return words.grade(grade)
        case "pair", str(pair):
            return words.face(pair)
        case "what", str(number):
            return _(NUMBERS[number])
        case "heroes" | "targets" | "spaces", tuple(keys):
            return words.listed(list(map(words.name, keys)))
        case _, str(key):
            return words.name(key)
    return fields[name]
