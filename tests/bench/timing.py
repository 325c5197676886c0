"""Times contenders in turn. Times are in milliseconds."""

import statistics
import subprocess
import time
from pathlib import Path
from typing import Callable, Sequence

Trial = Callable[[], float]

SLOW_RUN = 1000
PEER_BUDGET = 3000


def milliseconds_since(start: float) -> float:
    return (time.perf_counter() - start) * 1000


def command(arguments: Sequence[str | Path], writes: Path | None = None, status: int = 0,
            stdout: int = subprocess.DEVNULL) -> Trial:
    """From the start of a process to its end. The file that it writes is removed beforehand."""
    def trial() -> float:
        if writes:
            writes.unlink(missing_ok=True)
        start = time.perf_counter()
        result = subprocess.run(arguments, stdin=subprocess.DEVNULL, stdout=stdout)
        elapsed = milliseconds_since(start)
        if result.returncode != status:
            raise subprocess.CalledProcessError(result.returncode, arguments)
        return elapsed
    return trial


def warm(path: Path) -> None:
    command(["cat", path])()


def medians(runs: int, ours: Trial, *peers: Trial | None) -> tuple[float, list[float | None]]:
    """Takes turns. A first run only warms up, unless it is slow. A peer stops once it has spent its budget."""
    trials = [ours, *peers]
    times: list[list[float]] = [[] for _ in trials]
    for turn in range(runs + 1):
        for trial, taken in zip(trials, times):
            if trial and len(taken) < runs and (trial is ours or sum(taken) < PEER_BUDGET):
                elapsed = trial()
                if turn > 0 or elapsed > SLOW_RUN:
                    taken.append(elapsed)
    return statistics.median(times[0]), [statistics.median(taken) if taken else None for taken in times[1:]]
