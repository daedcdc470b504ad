"""Writes docs/rules.md from the rules' own wording and the box's data: python -m scripts.rules_page"""

from pathlib import Path

from table.content.model import LEVEL_CARDS
from table.content.packs import base_box
from table.rules.rulebook import page_of
from ui.text import Words, rules

PAGE = Path(__file__).parents[1] / "docs" / "rules.md"
HEAD = """# The rules that the table enforces

<!-- Made by scripts/rules_page.py from ui/text/rules.py and table/content/box/. -->

These are the base box's rules in our own words, numbered as the screen's "Why?" numbers them.
They follow a Spanish quick reference and parts of the rulebook and its FAQ. Where those are silent,
**our ruling** decides; an [override](playing.md#setting-things-straight) lets you play it otherwise.
"""
SCENARIO_RULINGS = """
## Our rulings in the scenarios

| Scenario | Ruling |
|---|---|
| Brightsun Arena | The arena is won by ending five activations on one quest token, or one on each |
| Alchemist's District, Red Dawn Square | The Troll Hunter's card lies on the space behind the locked door, and is picked up like a token |
| Red Dawn Square | The Shadow comes once. A guild delivers one token at most |
| Evershadow District | An ambusher with no room in the token's space takes the nearest space with room |
| The Temple | The barrier counts a guild's purse and chests, and its door stays closed to sight, to closeness and to monsters. A curse already held competes with those drawn. The Fire Protector is spared only this scenario's added effects. The Rebel Leader's orcs are the two on the guild's corner tile |
| Any | Where a map and its legend disagree, the map counts. Hate exhausts attack and boost cards. Nova Bolt's second target needs no line of sight |

## How well the numbers are attested

Every number was model-transcribed from public fan material, and **none has been checked against a physical box**.
Correct any of them on the screen: Menu, Correct the game, Correct a card.
"""  # noqa: E501 (a row of a table is one line)


def page() -> str:
    lines = [HEAD]
    for section, title in enumerate(rules.SECTIONS, 1):
        lines.append(f"## {section}. {title}\n")
        for number in rules.of_section(section):
            text, ruling = rules.RULES[number]
            cited = f"{text} (p. {page_of(number)})" if text and page_of(number) else text
            lines.append(
                " ".join(filter(None, [f"- **{number}**", cited, ruling and f"**Our ruling:** {ruling}"]))
            )
        lines.append("")
    lines[-1] = SCENARIO_RULINGS
    for attested, heading in (("single_source", "One source only"), ("assumed", "Assumed")):
        lines += [f"### {heading}\n", *listed(attested), ""]
    return "\n".join([*lines, "Everything else has two or more sources that agree.\n"])


def listed(attested: str) -> list[str]:
    box, words = base_box(), Words.of(base_box())
    found = {
        section: [
            words.name(key) for key, entry in getattr(box, section).items() if entry.attested == attested
        ]
        for section in box.__struct_fields__
    }
    found["monsters"] = [
        f"{words.name(key)} (levels {', '.join(levels)})"
        for key, monster in box.monsters.items()
        if (
            levels := [
                level
                for level, card in zip(LEVEL_CARDS, monster.levels, strict=True)
                if card.attested == attested
            ]
        )
    ]
    return [f"- **{section.capitalize()}:** {'; '.join(names)}." for section, names in found.items() if names]


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
