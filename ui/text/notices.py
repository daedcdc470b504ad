"""Words for what the table notices, and asks the players to do with their hands."""

from table.controller.view import Intent, Notice, TrayState
from table.evidence.doubts import Chore
from table.evidence.figures.source import Tracking
from ui.i18n import N_, _
from ui.text import Words
from ui.text import devices as device_words
from ui.text.rivals import explain

_NOTICES = {
    "board_lost": N_(
        "The camera cannot find the board. Play on by touch, or calibrate it again in Settings."
    ),
    "board_moving": N_("The camera cannot read the board: something keeps moving. {detail}"),
    "board_covered": N_("Something hides the board. The table will catch up when it is clear. {detail}"),
    "tray_moving": N_("The camera cannot read the dice: something keeps moving in the tray."),
    "uncalibrated": N_("The board camera is not calibrated yet. Do that in Settings, or play by touch."),
    "disk_full": N_("The disk is full. Nothing is lost: play goes on as soon as there is room in {subject}."),
    "cannot_save": N_("The game cannot be saved in {subject} ({detail}). Play goes on as soon as it can."),
    "cannot_open": N_("That game cannot be opened: {detail}"),
    "settings": N_("The settings file has a problem, so it was left as it is: {detail}"),
    "pack": N_("A content pack was left out: {detail}"),
    "file": N_("The file {subject} has a problem: {detail}"),
    "skipped": N_(
        "The last answers of this game no longer fit the rules, so it goes on from just before them."
    ),
    "recording_full": N_("Recording has stopped: it has used all its room."),
    "cannot_power_off": N_("The table cannot switch itself off: {detail}"),
    "error": N_("Something went wrong, and was logged. The game is safe at its last question. ({detail})"),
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
        meanwhile = (
            _("The table goes on in silence.") if notice.subject == "speaker" else _("Play goes on by touch.")
        )
        return " ".join([f"{line}.", meanwhile, advice]).strip()
    return _(_NOTICES[notice.kind]).format(subject=notice.subject, detail=notice.detail).strip()


def chore(words: Words, chore: Chore) -> str:
    text = _("Put {figure} {spot}.") if chore.space else _("Take {figure} off the board: it stands {spot}.")
    if chore.space and chore.origin:
        text = _("Move {figure} ({origin}): it belongs {spot}.")
    spot = words.spot(chore.space or chore.origin, chore.figure)
    return words.fluent(text.format(figure=_figure(words, chore), origin=chore.origin, spot=spot))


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
