"""The time from starting a program until the screen shows it."""

import shutil
import time
from pathlib import Path
from typing import Callable, Iterator

from inputs import PROGRAMS
from plan import Plan
from report import Figure, faster, peer_time
from screen import HEIGHT, Screen, running, wait_until
from subject import Subject
from timing import Trial, medians, milliseconds_since

WORK = "launch to a painted grid"
PACK_WORKS: dict[str, list[str]] = {"launch to a pack of 88": [],
                                    "launch to a table in that pack": ["--entry", "11"]}


def grid_cells(screen: Screen) -> bytes:
    """Lines of pixels across the grid, in the window's default layout."""
    return screen.lines(range(150, 500, 7), width=500)


def finished_grid(screen: Screen, arguments: list[str | Path]) -> bytes:
    """What `grid_cells` gives once the window has come to rest."""
    def is_at_rest() -> bool:
        before = screen.lines(range(HEIGHT))
        time.sleep(0.5)
        return any(grid_cells(screen)[:4]) and screen.lines(range(HEIGHT)) == before

    wait_until(screen.is_blank, "the last window to close")
    with running(arguments, screen.environment):
        wait_until(is_at_rest, "the window to come to rest")
        return grid_cells(screen)


def launch(screen: Screen, arguments: list[str | Path], is_shown: Callable[[], bool]) -> Trial:
    def trial() -> float:
        wait_until(screen.is_blank, "the last window to close")
        start = time.perf_counter()
        with running(arguments, screen.environment):
            wait_until(is_shown, f"{arguments[0]} to show")
            return milliseconds_since(start)
    return trial


def launch_rowsmith(screen: Screen, *arguments: str | Path) -> Trial:
    rowsmith = [PROGRAMS / "rowsmith", *arguments]
    grid = finished_grid(screen, rowsmith)
    return launch(screen, rowsmith, lambda: grid_cells(screen) == grid)


def measure_pack(pack: Path, table: Path, plan: Plan, screen: Screen) -> Iterator[Figure]:
    """Beside a table that is a file of its own."""
    for work, arguments in PACK_WORKS.items():
        if plan.wants(work):
            ours, (alone,) = medians(plan.runs, launch_rowsmith(screen, pack, *arguments), launch_rowsmith(screen, table))
            yield Figure(work, ours, beside=peer_time(table.name, alone))


def measure(subject: Subject, plan: Plan, screen: Screen) -> Iterator[Figure]:
    if not plan.wants(WORK):
        return
    okteta = launch(screen, ["okteta", subject.path], lambda: not screen.is_blank()) if shutil.which("okteta") else None
    ours, (peer,) = medians(plan.runs, launch_rowsmith(screen, subject.alone), okteta)
    yield faster(WORK, ours, 2, "Okteta", peer)
