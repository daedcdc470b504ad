"""`arcadia-table campaign`: list, export, import or print saved campaigns."""

import argparse
import time
from pathlib import Path

import msgspec

from table.files import default_data, write_atomically
from table.saves import SUFFIX, Library, Summary
from ui import i18n, sheet

PROBLEMS = {
    "damaged": "damaged: `campaign restore {id}` brings back its newest good backup",
    "newer": "saved by a newer version: upgrade to open it",
    "unreadable": "cannot be read: check the disk's free space and the file's permissions",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")

    def action(name: str, summary: str, of_a_game: bool = False) -> argparse.ArgumentParser:
        command = actions.add_parser(name, help=summary, description=summary)
        command.add_argument("--data", type=Path, default=default_data(), metavar="DIR", help="data folder")
        if of_a_game:
            command.add_argument("game", metavar="GAME", help="its number in `campaign list`")
        return command

    listing = action("list", "list the saved games, last played first")
    listing.add_argument("--json", action="store_true", help="one JSON object per game")
    exporting = action("export", "write a game to one file", of_a_game=True)
    exporting.add_argument("file", type=Path, metavar="FILE", help=f"a new file, such as winter{SUFFIX}")
    exporting.add_argument("--force", action="store_true", help="replace FILE if it exists")
    action("import", "add an exported game as a new one").add_argument("file", type=Path, metavar="FILE")
    action("restore", "set a game's file aside and go back to its newest good backup", of_a_game=True)
    printing = action("print", "show a game's campaign sheet", of_a_game=True)
    printing.add_argument(
        "--html", type=Path, metavar="FILE", help="write it as a page for a browser to print"
    )
    printing.add_argument("--force", action="store_true", help="replace FILE even if it is no campaign sheet")
    printing.add_argument(
        "--language", choices=i18n.languages(), default="auto", help="default: the system's"
    )


def run(arguments: argparse.Namespace) -> None:
    with Library(arguments.data) as library:
        match arguments.action:
            case "list":
                _list(library, arguments.json)
            case "export":
                if arguments.file.is_file() and not arguments.force:
                    raise ValueError(f"{arguments.file}: already there (--force replaces it)")
                library.export(arguments.game, arguments.file)
            case "import":
                print(_line(library.import_file(arguments.file)))
            case "restore":
                library.restore(arguments.game)
                print(*(_line(each) for each in library.summaries() if each.id == arguments.game))
            case "print":
                i18n.set_language(arguments.language)
                game = library.peek(arguments.game)
                if arguments.html:
                    _check_room_for_sheet(library, arguments.html, arguments.force)
                    write_atomically(arguments.html, sheet.html(game))
                else:
                    print(sheet.text(game), end="")


def _check_room_for_sheet(library: Library, path: Path, force: bool) -> None:
    """A sheet can be printed again, so it may be replaced. Nothing else may."""
    if library.keeps(path):
        raise ValueError(f"{path}: write the sheet somewhere outside the folder of saves")
    if path.is_file() and path.stat().st_size and not force and not sheet.is_sheet(path):
        raise ValueError(f"{path}: already there, and not a campaign sheet (--force replaces it)")


def _list(library: Library, as_json: bool) -> None:
    summaries = library.summaries()
    for summary in summaries:
        print(_json(summary) if as_json else _line(summary))
    if not summaries and not as_json:
        print(f"no saved games in {library.data}")


def _json(summary: Summary) -> str:
    fields = msgspec.structs.asdict(summary)
    shown = ("id", "problem") if summary.problem else fields.keys() - {"recency", "backup"}
    return msgspec.json.encode({key: value for key, value in fields.items() if key in shown}).decode()


def _line(summary: Summary) -> str:
    if summary.problem:
        return sheet.printable(f"{summary.id:>3}  {PROBLEMS[summary.problem].format(id=summary.id)}")
    names = {player.guild: player.name or player.guild for player in summary.players}
    winner = next((name for guild, name in names.items() if guild == summary.winner), "")
    kind = f"campaign, {summary.scenarios_played} played" if summary.campaign else "single scenario"
    stage = f"turn {summary.turn}" if summary.phase == "turn" else summary.phase.replace("_", " ")
    where = [kind, summary.scenario_name.get("en", ""), f"won by {winner}" if winner else stage]
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(summary.played))
    return sheet.printable(
        f"{summary.id:>3}  {when}  {', '.join(names.values())}: {', '.join(filter(None, where))}"
    )
