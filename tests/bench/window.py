"""Talks to rowsmith-window-bench."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Iterator

from inputs import PROGRAMS
from screen import Screen

Request = dict[str, str | int | list[str] | dict[str, str]]


class Skipped(Exception):
    """The work does not apply to this file."""


class Window:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process
        # The longest that the event loop stood still in each kind of work.
        self.stalls: dict[str, float] = {}

    def do(self, request: Request) -> dict[str, float]:
        return dict(self._ask(request))

    def action_names(self) -> list[str]:
        return list(self._ask({"work": "actionNames"})["names"])

    def _ask(self, request: Request) -> Any:

        assert self._process.stdin and self._process.stdout
        print(json.dumps(request), file=self._process.stdin, flush=True)
        answer = json.loads(self._process.stdout.readline() or sys.exit(f"The window stopped during {request}."))
        if "skipped" in answer:
            raise Skipped(answer["skipped"])
        work = str(request["work"])
        self.stalls[work] = max(self.stalls.get(work, 0), answer["stall"])
        return answer

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


@contextmanager
def started_window(screen: Screen) -> Iterator[Window]:
    with subprocess.Popen([PROGRAMS / "rowsmith-window-bench"], env=screen.environment, text=True,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield Window(process)
