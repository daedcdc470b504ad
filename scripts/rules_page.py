"""Writes the manual's rules.md from the rules' own wording and the box's data: python -m scripts.rules_page"""

# ruff: noqa: E501
# A row of a table is one line.

from pathlib import Path

from table.content.model import LEVEL_CARDS
from table.content.packs import base_box
from table.rules.rulebook import page_of
from ui.i18n import _, language, speaking
from ui.text import Words, rules

DOCS = Path(__file__).parents[1] / "docs"
PAGES = {"en": DOCS / "rules.md", "es": DOCS / "es" / "rules.md"}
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
"""
LAST = "Everything else has two or more sources that agree.\n"
SPANISH = {
    HEAD: """# Las reglas que aplica la mesa

<!-- Made by scripts/rules_page.py from ui/text/rules.py and table/content/box/. -->

Son las reglas de la caja básica con nuestras palabras, numeradas como en el «¿Por qué?» de la pantalla.
Siguen una hoja de referencia en español y partes del reglamento y de sus preguntas frecuentes. Donde estos
callan decide **nuestro criterio**; con una [corrección](playing.md#arreglar-errores) podéis jugarlo de otro modo.
""",
    SCENARIO_RULINGS: """
## Nuestro criterio en los escenarios

| Escenario | Criterio |
|---|---|
| La arena del Sol Radiante | La arena se gana terminando cinco activaciones sobre una ficha de Gesta, o una sobre cada una |
| El distrito de los alquimistas, La plaza del Alba Roja | La carta del Cazador de troles está en la casilla tras la puerta con llave, y se recoge como una ficha |
| La plaza del Alba Roja | La sombra viene una sola vez. Cada Gremio entrega una ficha como máximo |
| El distrito de la Sombra Eterna | Si quien tiende la emboscada no cabe en la casilla de la ficha, va a la más cercana con sitio |
| El templo | La barrera cuenta las monedas y los cofres del Gremio, y su puerta sigue cerrada para la visión, la proximidad y los Monstruos. Una Maldición que ya se tenga compite con las robadas. El Protector del fuego solo se libra de los efectos que añade este escenario. Los orcos del Líder rebelde son los dos de la loseta de la esquina de su Gremio |
| Todos | Si un mapa y su leyenda no coinciden, vale el mapa. Odio agota cartas de Ataque y potenciadores. El segundo objetivo del Rayo de nova no necesita Línea de visión |

## Fiabilidad de los números

Un modelo transcribió todos los números de material público de aficionados, y **ninguno se ha comparado con una
caja física**. Cualquiera se corrige en la pantalla: Menú, Corregir la partida, Corregir una carta.
""",
    LAST: "En todo lo demás coinciden dos o más fuentes.\n",
    "Our ruling": "Nuestro criterio",
    "One source only": "Una sola fuente",
    "Assumed": "Supuestos",
    "levels": "niveles",
    "Curses": "Maldiciones",
}


def said(text: str) -> str:
    return SPANISH.get(text, _(text)) if language() == "es" else text


def page(code: str) -> str:
    with speaking(code):
        lines = [said(HEAD)]
        for section, title in enumerate(rules.SECTIONS, 1):
            lines += [f"## {section}. {said(title)}\n", *map(rule, rules.of_section(section)), ""]
        lines[-1] = said(SCENARIO_RULINGS)
        for attested, heading in (("single_source", "One source only"), ("assumed", "Assumed")):
            lines += [f"### {said(heading)}\n", *listed(attested), ""]
        return "\n".join([*lines, said(LAST)])


def rule(number: str) -> str:
    text, ruling = (each and said(each) for each in rules.RULES[number])
    cited = f"{text} (p. {page_of(number)})" if text and page_of(number) else text
    return " ".join(
        filter(None, [f"- **{number}**", cited, ruling and f"**{said('Our ruling')}:** {ruling}"])
    )


def listed(attested: str) -> list[str]:
    box, words = base_box(), Words.of(base_box())
    found = {
        section: [
            words.name(key) for key, entry in getattr(box, section).items() if entry.attested == attested
        ]
        for section in box.__struct_fields__
    }
    found["monsters"] = [
        f"{words.name(key)} ({said('levels')} {', '.join(levels)})"
        for key, monster in box.monsters.items()
        if (
            levels := [
                level
                for level, card in zip(LEVEL_CARDS, monster.levels, strict=True)
                if card.attested == attested
            ]
        )
    ]
    return [
        f"- **{said(section.capitalize())}:** {'; '.join(names)}."
        for section, names in found.items()
        if names
    ]


if __name__ == "__main__":
    for code, path in PAGES.items():
        path.write_text(page(code), encoding="utf-8")
