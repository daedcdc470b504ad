"""`arcadia-table scenario`: list the scenarios, or show how one is set up."""

import argparse
import json
import textwrap

from table.rules.campaign import start
from table.rules.referee import Referee
from table.rules.state import Figure
from ui.cli.content import add_packs, content_of, scenario_called
from ui.i18n import set_language
from ui.text import Words


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    listing = actions.add_parser("list", help="name every scenario")
    showing = actions.add_parser("show", help="show one scenario's map, monsters and quests")
    showing.add_argument("name", metavar="NAME")
    showing.add_argument("--sight-from", metavar="SPACE", help="also list the spaces seen from this one")
    for action in (listing, showing):
        add_packs(action)
        action.add_argument("--json", action="store_true", help="one JSON object per scenario")


def run(arguments: argparse.Namespace) -> None:
    set_language("auto")
    content = content_of(arguments)
    if arguments.action == "list":
        for key, scenario in content.scenarios.items():
            facts = {"name": key, "circle": scenario.circle, "title": Words.of(content).name(key)}
            print(json.dumps(facts) if arguments.json else "{name:<30}{circle:<8}{title}".format(**facts))
        return
    r = start.laid_out(content, scenario_called(content, arguments.name), figures=False)
    seen = {} if arguments.sight_from is None else {"visible": visible(r, arguments.sight_from)}
    print(json.dumps(facts_of(r) | seen) if arguments.json else in_words(r, seen.get("visible")))


def visible(r: Referee, origin: str) -> list[str]:
    space = origin.strip().upper()
    if space not in r.at:
        raise ValueError(f"{origin!r} is not a space that a figure can stand on in {r.scene.scenario}")
    return [other for other in r.board.plan.spaces if r.sees(Figure("", ""), other, space)]


def facts_of(r: Referee) -> dict[str, object]:
    plan, scenario = r.board.plan, r.scenario
    monsters: dict[str, list[str]] = {}
    for kind, spaces in scenario.monsters.items():
        monsters.setdefault(r.content.monsters[kind].figure or kind, []).extend(spaces)
    return {
        "name": r.scene.scenario,
        "spaces": plan.spaces,
        "walls": plan.walls,
        "doors_closed": [door for door, how in plan.doors.items() if how != "open"],
        "doors_open": [door for door, how in plan.doors.items() if how == "open"],
        "monsters": monsters,
        "start": plan.start,
        "circle": scenario.circle,
        "tiles": scenario.tiles,
        "exploration": scenario.exploration,
        "spawn": scenario.spawn,
        "portals": scenario.portals,
        "quest_tokens": scenario.quest_tokens,
    }


def in_words(r: Referee, seen: list[str] | None) -> str:
    words = Words(r)
    lines = [words.name(r.scene.scenario), "", r.scenario.map.rstrip(), ""]
    lines += [f"{words.name(kind)}: {' '.join(spaces)}" for kind, spaces in r.scenario.monsters.items()]
    texts = [f"{words.quest(key)}. {words.quest_help(key)}" for key in r.scenario.quests]
    texts += words.special_rules()
    lines += ["", *(textwrap.fill(text, 100, initial_indent="- ", subsequent_indent="  ") for text in texts)]
    return "\n".join(lines + (["", f"Visible: {' '.join(seen)}"] if seen else []))
