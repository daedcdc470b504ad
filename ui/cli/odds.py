"""`arcadia-table odds`: the exact chances of an attack."""

import argparse
import json
from itertools import accumulate

from table import odds
from table.content.limits import MAX_DICE, MAX_REROLLS
from ui.cli.numbers import whole_number

TAIL = 1e-9
SHOWN = 0.0005  # rarer outcomes would read as 0.0%


def add_arguments(parser: argparse.ArgumentParser) -> None:
    dice = whole_number(0, MAX_DICE)
    parser.add_argument("--attack", type=dice, required=True, metavar="N", help="attack dice")
    reach = parser.add_mutually_exclusive_group(required=True)
    reach.add_argument("--melee", dest="symbol", action="store_const", const="sword", help="swords hit")
    reach.add_argument("--ranged", dest="symbol", action="store_const", const="bow", help="bows hit")
    parser.add_argument("--defense", type=dice, required=True, metavar="N", help="defense dice")
    parser.add_argument(
        "--rerolls",
        type=whole_number(0, MAX_REROLLS),
        default=0,
        metavar="N",
        help="the attacker's, spent on misses",
    )
    parser.add_argument("--json", action="store_true", help="print the chances as JSON")


def run(arguments: argparse.Namespace) -> None:
    chances = odds.wounds(arguments.attack, arguments.symbol, arguments.defense, arguments.rerolls)
    at_least = list(accumulate(reversed(chances)))[::-1]
    mean = sum(at_least[1:])
    if arguments.json:
        print(json.dumps({"wounds": chances[: sum(tail >= TAIL for tail in at_least)], "mean": mean}))
        return
    print("wounds  exactly  at least")
    for wounds, (chance, tail) in enumerate(zip(chances, at_least, strict=True)):
        if chance >= SHOWN:
            print(f"{wounds:>6}  {chance:>7.1%}  {tail:>8.1%}")
    print(f"On average: {mean:.2f}")
