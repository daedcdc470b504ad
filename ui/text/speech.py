"""Events and questions as one would say them aloud: shorter than in print, and naming who is to act."""

from table.evidence.doubts import Doubt
from table.evidence.pointing import Proposal
from table.rules import events as e
from table.rules import questions as q
from table.rules.combat import dice
from ui.i18n import N_, _, ngettext
from ui.text import Words, doubts, goals, landmarks
from ui.text.prompts import coins, hits, wounds

# What is heard every turn is put in several ways.
_TURN = (N_("{player}, your turn."), N_("Over to you, {player}."), N_("{player} is up."))
_WOUNDS = (
    N_("{wounds} to {target}."),
    N_("{target} takes {wounds}."),
    N_("{attacker} deals {wounds} to {target}."),
)
_MISS = (N_("{attacker} misses."), N_("{attacker} hits nothing."), N_("Not one hit from {attacker}."))
_SAVED = (N_("{target} saves every hit."), N_("{target} holds firm."), N_("Not a scratch on {target}."))
_DEATH = (N_("{figure} dies."), N_("{figure} falls."), N_("That is the end of {figure}."))


def greeting() -> str:
    return _("This is the voice of your table. Let's play!")


def event(words: Words, event: e.Event, variety: int = 0) -> str:
    """Empty for a secret. Another `variety` gives other words, where there are any."""

    def one_of(texts: tuple[str, ...]) -> str:
        return _(texts[variety % len(texts)])

    match event:
        case _ if is_secret(words, event):
            return ""
        case e.ScenarioStarted():
            told = [f"{words.title(event.scenario)}.", words.goal(event.scenario), goals.to_win(words)]
            return " ".join(filter(None, [*told, *_introductions(words)]))
        case e.TurnStarted():
            rival = words.referee.state.guilds[event.guild].player.rival
            return (_("I play for {player}.") if rival else one_of(_TURN)).format(
                player=words.player(event.guild)
            )
        case e.Struck():
            text = one_of(_WOUNDS if event.wounds else _SAVED if event.hits else _MISS)
            return text.format(
                attacker=words.name(event.attacker),
                target=words.name(event.target),
                wounds=wounds(event.wounds),
            )
        case e.Wounded():
            return _("{figure} takes {wounds}.").format(
                figure=words.name(event.figure), wounds=wounds(event.wounds)
            )
        case e.Killed():
            text = one_of(_DEATH).format(figure=words.name(event.figure))
            return _("Overkill!") + f" {text}" if event.overkill else text
        case e.QuestAdvanced():
            return _("{player}'s quest: {have} of {need}.").format(
                player=words.player(event.guild), have=event.have, need=event.need
            )
        case e.PutAway():
            return _("To the spawn tile.") if event.where == "spawn_tile" else _("Back in the box.")
        case e.Moved(how="step" | "portal"):
            return _("{figure} moves.").format(figure=words.name(event.figure))
        case e.Moved() | e.Placed():
            text = _("Put {figure} {spot}.").format(
                figure=words.name(event.figure), spot=words.spot(event.space, event.figure)
            )
            return (
                _("Ambush!") + f" {text}" if isinstance(event, e.Placed) and event.why == "ambush" else text
            )
        case e.TokenDropped():
            return _("Left behind: {token}.").format(token=words.name(event.token))
        case e.SpawnTokenRemoved():
            return _("Take away the spawn token {spot}.").format(spot=words.spot(event.space))
        case e.MinesLaid():
            return _("{hero} lays mines.").format(hero=words.name(event.hero))
        case e.Coins() if event.amount > 0:
            return earnings(words, [event])
    return words.event(event)


def is_secret(words: Words, event: e.Event) -> bool:
    """Purchases are made one by one, and the next buyer must not hear them."""
    if isinstance(event, e.Coins):
        return event.why in ("shop", "returned")
    return isinstance(event, e.CardGained | e.CardDiscarded) and words.referee.state.phase != "turn"


def earnings(words: Words, paid: list[e.Coins]) -> str:
    """Several payments in one breath."""
    totals = {each.guild: sum(one.amount for one in paid if one.guild == each.guild) for each in paid}
    lines = []
    for amount in dict.fromkeys(totals.values()):
        players = [words.player(guild) for guild, total in totals.items() if total == amount]
        text = _("{coins} for {players}.") if len(players) == 1 else _("{coins} each for {players}.")
        lines.append(text.format(coins=coins(amount), players=words.listed(players)))
    return " ".join(lines)


def starting(words: Words, placed: list[e.Placed]) -> str:
    heroes = words.listed([words.name(each.figure) for each in placed])
    return _("Put {heroes} where the screen shows.").format(heroes=heroes)


def _introductions(words: Words) -> list[str]:
    state = words.referee.state
    lines = [
        _("I play for {player}, with {heroes}.").format(
            player=words.player(guild), heroes=words.listed(list(map(words.name, each.heroes)))
        )
        for guild, each in state.guilds.items()
        if each.player.rival
    ]
    lines += [_("I play the monsters.")] if state.table_plays_monsters else []
    return [*lines, _("Move the figures as I tell you.")] if lines else []


def doubt(words: Words, doubt: Doubt) -> str:
    """Of a guess, only the part that is in doubt: people know what they have just done."""
    first, meant = doubt.options[0].meaning, [each.meaning for each in doubt.options]
    if doubt.kind == "difference" and doubt.asked and doubt.seen:  # the screen lists them all
        seen = doubt.seen[0]
        look = _("Look {spot}.").format(spot=words.spot(seen.origin or seen.space, seen.figure))
        return _("The board and the game differ.") + f" {look}"
    if doubt.asked or doubt.kind not in ("throw", "move"):
        return doubts.headline(words, doubt)
    alike = [each for each in meant if (each.kind, each.figure) == (first.kind, first.figure)]
    match first.kind:
        case "put":
            text = _("I have guessed who stands where: check the screen.")
        case "move" if len(alike) > 1:
            text = _("I have guessed which way {figure} went.")
        case "move" if first.space != first.origin:
            text = _("My guess: {figure} has moved.")
        case "attack" if any(each.kind == "attack" for each in meant if each not in alike):
            text = _("My guess: {figure} attacks {target} with {cards}.")
        case "attack" if alike[1:] and all(each.aim == first.aim for each in alike):
            text = _("My guess: with {cards}.")
        case "attack" if alike[1:] and all(each.cards == first.cards for each in alike):
            text = _("My guess: the target is {target}.")
        case "attack":
            text = _("My guess: {cards} on {target}.")
        case _:
            return doubts.headline(words, doubt)
    twins = any(each.target == first.target and each.aim != first.aim for each in meant)
    return text.format(
        figure=words.name(first.figure),
        target=landmarks.monster(words, first.target, first.target_space if twins else "", first.figure),
        cards=words.listed(list(map(words.source, first.cards))),
    )


def proposal(words: Words, proposal: Proposal) -> str:
    """A route is lit, so it needs no list of spaces."""
    meaning = proposal.meaning
    if meaning.kind not in ("move", "put") or meaning.space == meaning.origin:
        return doubts.proposal(words, proposal)
    text = _("{figure} ends up {spot}").format(
        figure=words.name(meaning.figure), spot=words.spot(meaning.space, meaning.figure)
    )
    guards = len(meaning.route.guards) if meaning.route else 0
    return f"{text}: " + ngettext("{n} guard", "{n} guards", guards).format(n=guards) if guards else text


def question(words: Words, question: q.Question, announced: bool = False) -> str:
    """Names no card of a hand, so it suits a secret choice. An `announced` attack needs only its dice."""
    if isinstance(question, q.Roll):
        return _roll(words, question, announced)
    prompt = words.prompt(question)
    prompt += "" if prompt[-1] in ".?!" else "."
    if isinstance(question, q.Payback):
        text = _("{prompt} {player} moves it.")
        return (
            text.format(prompt=prompt, player=words.player(question.who))
            if _thrower(words, question)
            else prompt
        )
    if isinstance(question, q.PlaceHeroes) or not _thrower(words, question):
        return prompt
    return f"{words.player(question.who)}: {prompt}"


def _roll(words: Words, roll: q.Roll, announced: bool) -> str:
    attack, player = words.referee.turn.attack, _thrower(words, roll)
    if not roll.owed:
        text = ngettext("{sum}. You may reroll {n} die.", "{sum}. You may reroll {n} dice.", roll.rerolls)
        return text.format(sum=f"{words.name(roll.figure)}: {words.roll(roll)}", n=roll.rerolls)
    throw = (
        ngettext("{n} white die", "{n} white dice", roll.owed)
        if roll.purpose == "defense"
        else ngettext("{n} black die", "{n} black dice", roll.owed)
    ).format(n=roll.owed)
    if roll.faces:
        why = _("Crit!") if earned_by_crit(roll) else ""
        throw = ngettext("{n} more die", "{n} more dice", roll.owed).format(n=roll.owed)
    elif roll.purpose == "spawn":
        why = _("Spawn roll for {figure}.")
    elif roll.purpose == "defense":
        why = _("{hits}. {figure} defends.")
    elif attack and attack.why == "guard":
        why = _("Guard! {figure} attacks {target}.")
    elif attack and attack.why == "mine":
        why = _("{target} steps on a mine!")
    else:
        why = "" if announced else _("{figure} attacks {target}.")
    targets = words.listed(list(dict.fromkeys(map(words.name, roll.against))))
    why = why.format(figure=words.name(roll.figure), target=targets, hits=hits(roll.hits))
    order = _("{player}, {dice}.") if player else _("Throw {dice}.")
    return f"{why} {order.format(player=player, dice=throw)}".strip()


def earned_by_crit(roll: q.Roll) -> bool:
    earning = roll.explodes and roll.purpose != "spawn"
    return earning and roll.owed > 0 and any(face in dice.CRITS for face in roll.faces)


def _thrower(words: Words, question: q.Question) -> str:
    """Who is called on. Anybody may lend a rival a hand."""
    guild = words.referee.state.guilds.get(question.who)
    return words.player(question.who) if guild and not guild.player.rival else ""
