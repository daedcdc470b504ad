"""`arcadia-table simulate`: lets bots play scenarios or campaigns."""

import argparse
import json
import time
from collections import Counter
from random import Random

from table.bots import matches
from table.rules.campaign import progress, start
from table.rules.events import QuestCompleted, ScenarioStarted, TurnStarted
from table.rules.game import Game
from table.rules.invariants import Audit
from ui.cli.content import add_boxes, add_packs, content_of, scenario_called
from ui.cli.numbers import whole_number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="the same seed gives the same games")
    parser.add_argument("--players", type=whole_number(2, 4), default=4, metavar="P")
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("--campaigns", type=whole_number(1, 10**6), metavar="N")
    what.add_argument("--scenario", metavar="NAME")
    parser.add_argument(
        "--games", type=whole_number(1, 10**6), metavar="N", help="of the scenario (default: 1)"
    )
    parser.add_argument(
        "--level", type=whole_number(1, 6), help="of the scenario (default: its circle's first)"
    )
    parser.add_argument("--bots", choices=matches.BOTS, default="greedy")
    parser.add_argument(
        "--turns",
        type=whole_number(1, 10**6),
        default=matches.LONGEST,
        metavar="N",
        help="after which a scenario is given up (default: %(default)s)",
    )
    parser.add_argument("--check", action="store_true", help="test the rules' invariants after each answer")
    add_packs(parser)
    add_boxes(parser)
    parser.add_argument("--json", action="store_true", help="print the outcome as JSON")


def run(arguments: argparse.Namespace) -> None:
    if arguments.campaigns and (arguments.games or arguments.level):
        raise ValueError("--games and --level go with --scenario, not with --campaigns")
    content, players = content_of(arguments), matches.players(arguments.players)
    scenario = "" if arguments.campaigns else scenario_called(content, arguments.scenario)
    level = arguments.level or (
        1 + progress.CIRCLES.index(content.scenarios[scenario].circle) if scenario else 1
    )
    bots: dict[str, str] = {player.guild: arguments.bots for player in players}
    games, decisions, turns = arguments.campaigns or arguments.games or 1, 0, 0
    winners, played, completed = dict.fromkeys(bots, 0), Counter[str](), Counter[str]()
    abilities = {key: 0 for key, hero in content.heroes.items() if hero.effects}
    began = time.perf_counter()
    for number in range(games):
        game = Game(
            content, start.new_scenario(players, scenario, level) if scenario else start.new_campaign(players)
        )
        audit = Audit(game) if arguments.check else None
        for events in matches.play_out(game, bots, Random(f"{arguments.seed}/{number}"), arguments.turns):
            decisions += 1
            for fault in audit.faults(events) if audit else ():
                raise ValueError(f"game {number + 1}, answer {game.question_id}: {fault}")
            for event in events:
                if isinstance(event, TurnStarted):
                    turns += event.number <= arguments.turns
                elif isinstance(event, ScenarioStarted):
                    played[event.scenario] += 1
                elif isinstance(event, QuestCompleted):
                    completed[f"{event.scenario}/{event.quest}"] += 1
        for hero in game.referee.worked & abilities.keys():
            abilities[hero] += 1
        if winner := progress.winner(game.state):
            winners[winner] += 1
    seconds, finished = time.perf_counter() - began, sum(winners.values())
    if arguments.json:
        counts = {"finished": finished, "decisions": decisions, "seconds": round(seconds, 4), "turns": turns}
        tallies = {"winners": winners, "scenarios": played, "quests": completed, "abilities": abilities}
        print(json.dumps(counts | tallies))
    else:
        print(
            f"{finished} of {games} finished: {turns:,} turns and {decisions:,} decisions in {seconds:.1f} s"
        )
        print("Wins: " + ", ".join(f"{guild} {count}" for guild, count in winners.items()))
        if idle := [hero for hero, times in abilities.items() if not times]:
            print("Abilities that never came into play: " + ", ".join(idle))
