"""`arcadia-table bench`: measure this machine."""

import argparse
import importlib
import json
import pkgutil
import subprocess
import sys
from dataclasses import asdict

import ui.bench
from ui.bench import Figure

AREAS = [module.name for module in pkgutil.iter_modules(ui.bench.__path__) if module.name[0] != "_"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("areas", nargs="*", metavar="AREA", help=f"any of: {', '.join(AREAS)} (default: all)")
    parser.add_argument("--json", action="store_true", help="one JSON object per figure")


def run(arguments: argparse.Namespace) -> int:
    areas = arguments.areas or AREAS
    for area in areas:
        if area not in AREAS:
            raise ValueError(f"no benchmark called {area!r}; there are: {', '.join(AREAS)}")
    if len(areas) > 1:  # a process each, so that one's imports and memory don't count against the next
        flags = ["--json"] if arguments.json else []
        return max(
            subprocess.call([sys.executable, "-m", "ui", "bench", area, *flags]) != 0 for area in areas
        )
    for figure in importlib.import_module(f"ui.bench.{areas[0]}").measure():
        line = json.dumps({"area": areas[0], **asdict(figure)}) if arguments.json else row(areas[0], figure)
        print(line, flush=True)
    return 0


def row(area: str, figure: Figure) -> str:
    limits = (("at most", figure.at_most), ("at least", figure.at_least))
    target = " and ".join(f"{word} {limit:g}" for word, limit in limits if limit is not None)
    verdict = f"  (target {target}{'' if figure.on_target else ': missed'})" if target else ""
    value = f"{figure.value:,.0f}" if abs(figure.value) >= 1000 else f"{figure.value:.3g}"
    return f"{area:<9}{figure.name:<64}{value:>9} {figure.unit}{verdict}"
