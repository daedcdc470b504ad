"""Words for what the table notices, doubts and asks the players to do with their hands."""

from table.controller.view import Chore, Doubt, Intent, Notice, Option, Tracking, TrayState
from table.rules.answers import Answer, Attack, Move, PayBack, Pick, Put, Rest
from table.rules.board.routes import Route, is_door
from ui import device_words
from ui.i18n import N_, _, ngettext
from ui.words import Words
from ui.words.rivals import explain

_NOTICES = {
    "board_lost": N_(
        "The camera cannot find the board. Play on by touch, or calibrate it again in Settings."
    ),
    "uncalibrated": N_("The board camera is not calibrated yet. Do that in Settings, or play by touch."),
    "disk_full": N_("The disk is full. Nothing is lost: play goes on as soon as there is room in {subject}."),
    "cannot_save": N_("The game cannot be saved in {subject} ({detail}). Play goes on as soon as it can."),
    "cannot_open": N_("That game cannot be opened: {detail}"),
    "settings": N_("The settings file has a problem, so it was left as it is: {detail}"),
    "pack": N_("A content pack was left out: {detail}"),
    "file": N_("The file {subject} cannot be read, so the table does without it: {detail}"),
    "skipped": N_(
        "The last answers of this game no longer fit the rules, so it goes on from just before them."
    ),
    "recording_full": N_("Recording has stopped: it has used all its room."),
    "cannot_power_off": N_("The table cannot switch itself off: {detail}"),
    "error": N_("Something went wrong, and was logged. The game is safe at its last question. ({detail})"),
}
_OPTIONS = {
    "allow": N_("Allow it anyway"),
    "trust_board": N_("The board is right"),
    "put_back": N_("The game is right"),
    "nothing_moved": N_("Camera mistake"),
    "use_dice": N_("That is right"),
    "ignore_dice": N_("That was no throw"),
}
_DICE = {
    "face": N_("Is the ringed die read right? Tap a die to change it."),
    "moved": N_("Was the ringed die thrown, or only knocked?"),
    "early": N_("These dice have lain here a while. Are they this roll?"),
}
_TRACKING = {
    "off": N_("No board camera"),
    "uncalibrated": N_("Camera not calibrated"),
    "idle": N_("Camera ready"),
    "paused": N_("Tracking paused"),
    "watching": N_("Watching the board"),
    "lost": N_("Board not found"),
}
_TRAY = {
    "waiting": N_("Throw the dice into the tray"),
    "reading": N_("Reading the dice…"),
    "unsure": N_("Check the dice"),
}
MOST_LISTED = 3


def notice(words: Words, notice: Notice) -> str:
    if notice.refused:
        return words.refusal(notice.refused)
    if notice.status:
        line = device_words.status_line(notice.subject, notice.status)
        advice = device_words.advice(notice.subject, notice.status)
        return " ".join([f"{line}.", _("Play goes on by touch."), advice]).strip()
    return _(_NOTICES[notice.kind]).format(subject=notice.subject, detail=notice.detail)


def doubt(words: Words, doubt: Doubt) -> str:
    first = doubt.seen[0] if doubt.seen else Chore("", "", "")
    parts = {"figure": _figure(words, first), "space": first.origin}
    match doubt.kind:
        case "move" if not doubt.seen:
            return _("Did a figure move?")
        case "move" if not first.origin:
            return _("Has {figure} left the board?").format(**parts)
        case "move" if not first.figure:
            return _("Who has been put on {space}?").format(**parts)
        case "move" if len({_mover(each) for each in doubt.options} - {""}) > 1:
            return _("Who has moved to {space}?").format(**parts)
        case "move":
            return _("Has {figure} moved to {space}?").format(**parts)
        case "route":
            return _("Which way did {figure} go to {space}?").format(**parts)
        case "illegal":
            return f"{words.refusal(doubt.refused) if doubt.refused else ''} {chore(words, first)}".strip()
        case "difference":
            listed = [_difference(words, each) for each in doubt.seen[:MOST_LISTED]]
            return " ".join([_("The board and the game differ."), *listed])
        case "attack":
            return ngettext("{n} die thrown: what for?", "{n} dice thrown: what for?", doubt.dice).format(
                n=doubt.dice
            )
        case "too_many":
            return ngettext(
                "Too many dice: this roll takes {n}. Throw again, or tap a die to drop it.",
                "Too many dice: this roll takes {n}. Throw again, or tap dice to drop them.",
                doubt.dice,
            ).format(n=doubt.dice)
        case "too_few":
            return _("Too few dice: this roll takes {n}. Throw the rest in.").format(n=doubt.dice)
    return _(_DICE[doubt.kind])


def option(words: Words, doubt: Doubt, option: Option) -> str:
    if option.kind == "use_dice" and doubt.kind in ("moved", "early", "too_few", "too_many"):
        return _("Count these dice")
    if option.kind != "play":
        return _(_OPTIONS[option.kind])
    action = _deed(words, doubt, option.answers[-1], option.route)
    if Rest() in option.answers and not isinstance(option.answers[-1], Put):
        return _("After a rest: {action}").format(action=action)
    return action


def chore(words: Words, chore: Chore) -> str:
    parts = {"figure": _figure(words, chore), "origin": chore.origin, "space": chore.space}
    if not chore.space:
        return _("Take {figure} off {origin}.").format(**parts)
    if not chore.origin:
        return _("Put {figure} on {space}.").format(**parts)
    return _("Move {figure} from {origin} to {space}.").format(**parts)


def intent(intent: Intent | None) -> str:
    if intent is None or intent.game.question is None:
        return ""
    return explain(Words(intent.game.referee), intent.game.question, intent.decision)


def tracking(state: Tracking) -> str:
    return _(_TRACKING[state])


def tray(state: TrayState) -> str:
    return _(_TRAY[state]) if state in _TRAY else ""


def _figure(words: Words, chore: Chore) -> str:
    return words.name(chore.figure) if chore.figure else _("the figure")


def _mover(option: Option) -> str:
    last = option.answers[-1] if option.answers else None
    return last.hero if isinstance(last, Move | Put) else last.monster if isinstance(last, PayBack) else ""


def _difference(words: Words, seen: Chore) -> str:
    parts = {"figure": _figure(words, seen), "origin": seen.origin, "space": seen.space}
    if not seen.figure:
        return _("There is a figure too many on {origin}.").format(**parts)
    if not seen.origin:
        return _("{figure} is missing from {space}.").format(**parts)
    if not seen.space:
        return _("{figure} stands on {origin}, but is not in play.").format(**parts)
    return _("{figure} stands on {origin}, not on {space}.").format(**parts)


def _deed(words: Words, doubt: Doubt, answer: Answer, route: Route | None) -> str:
    match answer:
        case Attack():
            cards = " + ".join(words.name(each) for each in (answer.card, *answer.boosts))
            parts = {"hero": words.name(answer.hero), "cards": cards, "target": words.placed(answer.target)}
            return _("{hero}: {cards} at {target}").format(**parts)
        case PayBack() if route is None:
            return _("Payback by {monster}").format(monster=words.placed(answer.monster))
        case Move() | PayBack() if route:
            figure = words.name(answer.hero if isinstance(answer, Move) else answer.monster)
            return f"{figure}: {_way(route)}"
        case Put():
            return _("{hero} on {space}").format(hero=words.name(answer.hero), space=answer.space)
        case Pick():
            return _("To {space}").format(space=answer.option)
    return _("The next roll") if doubt.kind == "attack" else _("Yes")


def _way(route: Route) -> str:
    steps = [
        _("door") if is_door(step) else _("portal to {space}").format(space=step[1:]) if "@" in step else step
        for step in route.steps
    ]
    guards = len(route.guards)
    notes = [ngettext("{n} guard", "{n} guards", guards).format(n=guards)] if guards else []
    notes += [_("token")] if route.pickups else []
    notes += [_("danger")] if route.hazards else []
    return ", ".join(steps) + (f" ({', '.join(notes)})" if notes else "")
