"""A whole game's folder: listing it, searching it, and what the window works out from it."""

import itertools
import shutil
import statistics
import subprocess
from pathlib import Path
from typing import Iterator

import inputs
from launch_rows import launch_rowsmith
from plan import Plan
from report import Figure, Target
from screen import Screen
from timing import command, medians
from window import started_window

NAME = "folder"
TABLES = 384
LARGE_FILES = ["Spell4Effects.tbl", "Spell4.tbl", "Creature2.tbl", "en-US.bin"]
LISTING = "list the folder, with row counts"
LAUNCHING = "launch to the folder's painted list"
SCROLLING = "scroll Quest2.tbl with labels, a frame"
SEARCHES = {"search the folder for text": ["iron sword"], "search the folder for a number": ["4242"],
            "search the folder with a regex": ["--regex", "^iron .*d$"]}


def assemble(folder: Path, scale: int, seed: int, ready: Path | None) -> Path:
    """The real tables, the large made-up files, and copies of the largest real ones in place of those we lack."""
    folder.mkdir()
    real = sorted(inputs.shared("data/wildstar/tbl").iterdir(), key=lambda path: -path.stat().st_size)
    for path in real + [inputs.locate(name, scale, seed, ready) for name in LARGE_FILES]:
        (folder / path.name).symlink_to(path)
    for number, path in zip(range(TABLES - len(list(folder.glob("*.tbl")))), itertools.cycle(real[:26])):
        shutil.copyfile(path, folder / f"{path.stem}Copy{number}.tbl")
    return folder


def measure(folder: Path, scale: int, plan: Plan, screen: Screen) -> Iterator[Figure]:
    if plan.wants(LAUNCHING):
        yield Figure(LAUNCHING, medians(plan.runs, launch_rowsmith(screen, folder))[0], Target("", 200 * scale))
    if plan.wants(SCROLLING):
        with started_window(screen) as window:
            window.do({"work": "open", "path": str(folder / "Quest2.tbl")})
            frames = [window.do({"work": "scrollGrid"})["time"] for _ in range(plan.runs)]
        yield Figure(SCROLLING, statistics.median(frames), Target("", 16))
    for work, arguments in SEARCHES.items():
        if plan.wants(work):
            time, _ = medians(plan.runs, command([inputs.CLI, "search", folder, *arguments]))
            yield Figure(work, time, Target("", 500 * scale))
    times: dict[str, list[float]] = {}
    for _ in range(plan.runs):
        output = subprocess.check_output([inputs.PROGRAMS / "rowsmith-folder-bench", folder], text=True)
        for line in output.splitlines():
            work, elapsed = line.split("\t")
            times.setdefault(work, []).append(float(elapsed))
    for work, taken in times.items():
        if plan.wants(work):
            yield Figure(work, statistics.median(taken), Target("", 200 * scale if work == LISTING else None))
