"""Why an answer can be refused, and where the rulebook says so. Rules are numbered as in docs/rules.md."""

from typing import Literal

Reason = Literal[
    "stale",
    "not_asked",
    "not_an_option",
    "wrong_count",
    "unknown",
    "off_board",
    "not_your_hero",
    "no_points",
    "move_is_over",
    "not_close",
    "door_closed",
    "door_locked",
    "no_door",
    "no_portal",
    "blocked",
    "full",
    "already_attacked",
    "no_such_card",
    "exhausted",
    "not_an_enemy",
    "out_of_reach",
    "no_sight",
    "bad_boost",
    "cannot_use",
    "must_act",
    "too_late_to_rest",
    "wrong_face",
    "too_many_dice",
    "dice_owed",
    "no_reroll",
    "cannot_return",
    "not_start",
    "cards_differ",
    "no_slot",
    "two_armours",
    "two_bombs",
    "too_many_cards",
    "would_die",
    "too_dear",
    "buys_too_many",
    "bad_number",
    "no_scenario",
    "bad_players",
]
RULE_OF: dict[Reason, str] = {
    "not_your_hero": "3.1",
    "no_points": "3.3",
    "move_is_over": "3.2",
    "not_close": "2.1",
    "door_closed": "2.1",
    "door_locked": "3.3",
    "no_door": "3.3",
    "no_portal": "3.4",
    "blocked": "2.4",
    "full": "2.3",
    "already_attacked": "3.2",
    "no_such_card": "4.1",
    "exhausted": "4.1",
    "not_an_enemy": "2.2",
    "out_of_reach": "4.1",
    "no_sight": "2.6",
    "bad_boost": "4.2",
    "cannot_use": "8.2",
    "must_act": "3.1",
    "too_late_to_rest": "3.1",
    "wrong_face": "4.3",
    "too_many_dice": "4.4",
    "dice_owed": "4.4",
    "no_reroll": "4.7",
    "cannot_return": "6.3",
    "not_start": "1.4",
    "cards_differ": "11.4",
    "no_slot": "11.4",
    "two_armours": "11.4",
    "two_bombs": "11.4",
    "too_many_cards": "11.3",
    "would_die": "6.2",
    "too_dear": "11.3",
    "buys_too_many": "11.3",
    "bad_players": "1.1",
}
_SECTION_PAGES = {1: 7, 2: 14, 3: 14, 4: 15, 5: 18, 6: 18, 7: 18, 9: 23, 10: 23, 11: 24, 12: 28}
_OTHER_PAGES = {"2.6": 15, "2.7": 15, "2.8": 15, "7.5": 23, "7.6": 23, "12.5": 29, "12.6": 29}
_OTHER_PAGES |= dict.fromkeys(("5.4", "5.5", "5.6", "5.7", "5.8"), 20)


def page_of(rule: str) -> int | None:
    if not rule:
        return None
    return _OTHER_PAGES.get(rule) or _SECTION_PAGES.get(int(rule.partition(".")[0]))


class Refused(ValueError):
    """An answer that the rules do not allow. Nothing has changed."""

    def __init__(self, reason: Reason, subject: str = "") -> None:
        super().__init__(f"{reason.replace('_', ' ')} {subject}".strip())
        self.reason = reason
        self.subject = subject  # the space, edge, figure or card at fault
        self.rule = RULE_OF.get(reason, "")

    @property
    def page(self) -> int | None:
        return page_of(self.rule)
