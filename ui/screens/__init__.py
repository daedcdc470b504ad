"""Every screen but the play screen. Each is imported when first wanted, so the table starts fast."""

from typing import TYPE_CHECKING

from table.rules import questions as q
from ui.widgets import Screen

if TYPE_CHECKING:
    from ui.app import App


def home(app: "App") -> Screen:
    from ui.screens.start import Home

    return Home(app)


def menu(app: "App") -> Screen:
    from ui.screens.game_menu import GameMenu

    return GameMenu(app)


def game_history(app: "App") -> Screen:
    from ui.screens.history import History

    return History(app)


def trade(app: "App") -> Screen:
    from ui.screens.sharing import Trade

    return Trade(app)


def settings(app: "App") -> Screen:
    from ui.screens.preferences.general import SettingsScreen

    return SettingsScreen(app)


def teach_dice(app: "App") -> Screen:
    from ui.screens.preferences.teaching import TeachDice

    return TeachDice(app)


def for_question(app: "App", question: q.Question | None) -> Screen | None:
    """None for those that the play screen asks."""
    from ui.screens import corrections, drafting, laying_out, results, scenarios, sharing

    match question:
        case None:
            return results.Finale(app)
        case q.Draft():
            return drafting.DraftScreen(app, question)
        case q.Shop():
            return drafting.ShopScreen(app, question)
        case q.Draw():
            return drafting.DrawScreen(app, question)
        case q.Distribute():
            return sharing.Share(app, question)
        case q.ChooseScenario():
            return scenarios.CampaignMap(app, question)
        case q.Confirm(why="set_up"):
            return laying_out.SetUp(app)
        case q.Confirm(why="numbers"):
            return corrections.Numbers(app, question.monster, asked=True)
        case q.Confirm():
            return results.Result(app)
    return None
