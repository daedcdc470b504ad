"""The campaign sheet, to print: as a web page or as plain text."""

from dataclasses import dataclass
from html import escape
from pathlib import Path

from table.rules.campaign import progress
from table.rules.game import Game
from table.rules.state import ACHIEVEMENTS, Record, State
from ui.i18n import _, language
from ui.text import Words

SCENARIOS = 6  # in a campaign
STYLE = """
@page { size: landscape; margin: 12mm }
body { font: 10.5pt/1.3 sans-serif; color: #221a12; max-width: 273mm; margin: auto }
h1 { font: bold 20pt serif; margin: 0 0 1mm; border-bottom: 1mm double #8a5a1c }
h2 { font: bold 13pt serif; margin: 4mm 0 1mm; break-after: avoid }
p { margin: 1mm 0 }
table { border-collapse: collapse; width: 100%; table-layout: fixed }
tr { break-inside: avoid }
th, td { border: .2mm solid #8a7a66; padding: .8mm 2mm; text-align: left; overflow-wrap: anywhere }
th { background: #f1e7d4; print-color-adjust: exact }
"""


@dataclass(frozen=True)
class Table:
    title: str
    columns: list[str]
    rows: list[list[str]]
    note: str = ""


def html(game: Game) -> str:
    def line(tag: str, texts: list[str]) -> str:
        return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)

    title, verdict, tables = _sheet(game)
    page = [f'<!doctype html><html lang="{language()}"><meta charset="utf-8">', line("title", [title])]
    page += [f"<style>{STYLE}</style>", line("h1", [title]), line("p", verdict)]
    for table in tables:
        page += [line("h2", [table.title]), line("p", [table.note] if table.note else [])]
        if table.rows:
            page += ["<table>", f"<tr>{line('th', table.columns)}</tr>"]
            page += [*(f"<tr>{line('td', row)}</tr>" for row in table.rows), "</table>"]
    return "\n".join([*filter(None, page), "</html>\n"])


def is_sheet(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(200)
    return start.startswith(b"<!doctype html>") and b"<title>Arcadia Quest: " in start


def text(game: Game) -> str:
    title, verdict, tables = _sheet(game)
    lines = [title, *verdict]
    for table in tables:
        lines += ["", table.title, *([table.note] if table.note else [])]
        for first, *cells in table.rows:
            if any(cells):
                lines.append(f"  {first}")
            named = zip(table.columns[1:], cells, strict=True)
            lines += [f"    {column}: {cell}" for column, cell in named if cell]
    return "".join(f"{printable(line)}\n" for line in lines)


def printable(line: str) -> str:
    """A name must not steer the terminal or the printer."""
    return "".join(letter if letter.isprintable() else " " for letter in line)


def _sheet(game: Game) -> tuple[str, list[str], list[Table]]:
    state, words = game.state, Words(game.referee)
    verdict = []
    if state.campaign and (winner := progress.winner(state)):
        won = _("{player} wins the campaign: {grade}")
        verdict = [won.format(player=words.player(winner), grade=words.grade(progress.grade(state)))]
    guilds = [_guild(state, words, guild) for guild in state.guilds]
    return "Arcadia Quest: " + _("campaign sheet"), verdict, [_scenarios(state, words), *guilds]


def _scenarios(state: State, words: Words) -> Table:
    def row(label: str, achieved: dict[str, list[str]]) -> list[str]:
        return [label, *(", ".join(map(words.player, achieved.get(key, []))) for key in ACHIEVEMENTS)]

    def played(number: int, record: Record) -> list[str]:
        return row(f"{number}. {words.name(record.scenario)}", record.achievements)

    rows = [played(number, record) for number, record in enumerate(state.sheet, 1)]
    if state.campaign:
        rows += [row(f"{number}.", {}) for number in range(len(rows) + 1, SCENARIOS + 1)]
        rows.append(row(_("Medals") if state.phase == "over" else _("Medals so far"), progress.medals(state)))
    return Table(_("Scenarios"), [_("Scenario"), *map(words.achievement, ACHIEVEMENTS)], rows)


def _guild(state: State, words: Words, colour: str) -> Table:
    guild = state.guilds[colour]
    rows = [
        [
            words.name(hero.id),
            ", ".join(words.name(held.card) for held in hero.cards) or "-",
            words.name(hero.curse) if hero.curse else "",
        ]
        for hero in map(state.figures.__getitem__, guild.heroes)
    ]
    note = _("Coins: {coins}").format(coins=guild.coins)
    if guild.titles:
        note += " · " + _("Titles: {titles}").format(titles=", ".join(map(words.name, guild.titles)))
    title = f"{guild.player.name} ({words.guild(colour)})" if guild.player.name else words.guild(colour)
    return Table(title, [_("Hero"), _("Cards"), _("Curse")], rows, note)
