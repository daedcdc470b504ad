"""A bot's answer, with its reason."""

from typing import Literal, NamedTuple

from table.rules.answers import Answer

Why = Literal["", "quest", "coins", "explore", "clear_way", "safety", "spent", "fallen", "payback", "closer"]


class Decision(NamedTuple):
    answer: Answer | None  # None when a die is to be rerolled: somebody has yet to throw it
    why: Why = ""
    quest: str = ""
    reroll: int | None = None
