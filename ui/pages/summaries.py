"""A saved game, in two lines."""

import time

from table.saves import SUFFIX, Summary
from ui.i18n import N_, _
from ui.pages.viewer import Viewer
from ui.text import spoken

PROBLEMS = {
    "damaged": N_("This save is damaged"),
    "newer": N_("Saved by a newer version"),
    "unreadable": N_("This save cannot be read"),
}


def summary_lines(viewer: Viewer, summary: Summary) -> tuple[str, str]:
    """Where the game stands, and who plays it."""
    if summary.problem:
        return _(PROBLEMS[summary.problem]), summary.id + SUFFIX
    parts = [
        _("Campaign, scenario {n}").format(n=summary.level) if summary.campaign else _("Single scenario")
    ]
    parts += [_("finished")] if summary.over else [spoken(summary.scenario_name)] if summary.scenario else []
    names = (player.name[:20] or viewer.words.guild(player.guild) for player in summary.players)
    return " · ".join(
        parts
    ), f"{time.strftime('%Y-%m-%d', time.localtime(summary.played))} · {', '.join(names)}"
