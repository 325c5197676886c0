"""Work in the window, its memory, and how long it stands still."""

import shutil
import statistics
import subprocess
from dataclasses import dataclass
from typing import Iterator

import databases
from inputs import EXTRA_COPIES_IN_MEMORY, note
from plan import Plan
from report import Figure, Target, faster
from screen import Screen
from subject import CellEdit, Subject
from timing import command, medians
from window import Request, Skipped, Window, started_window


@dataclass(frozen=True)
class Row:
    name: str
    limit_at_scale_1: float
    limit_at_scale_10: float
    # Which of the figures that the work answers with.
    figure: str = "time"


# By the name of their work in target_works.cpp.
BROWSING = {
    "scrollGrid": [Row("scroll the grid, a frame", 16, 16)],
    "scrollSelectedGrid": [Row("scroll the grid with all selected, a frame", 16, 16)],
    "scrollHex": [Row("scroll the hex pane, a frame", 16, 16)],
    "scrollPool": [Row("scroll the pool, a frame", 16, 16)],
    "wholeMap": [Row("the whole map as an image", 250, 2500)],
    "panMap": [Row("pan the map, a frame", 16, 16)],
    "zoomMap": [Row("zoom the map, a frame", 16, 16)],
    "selectAll": [Row("select all", 50, 500)],
    "selectColumn": [Row("select a column", 50, 500)],
    "find": [Row("find text", 50, 500)],
}
EDITING = {
    "number": [Row("edit a number, all panes", 16, 16, "hex"), Row("undo a number, all panes", 16, 16, "undone")],
    "text": [Row("edit a string, the grid", 16, 50, "grid"), Row("edit a string, the hex pane", 100, 1000, "hex")],
}
INSERTING = [Row("insert a row, the grid", 16, 50, "grid"), Row("insert a row, the hex pane", 100, 1000, "hex")]
PASTING = [Row("paste 10,000 × 50 cells", 200, 2000)]
UPDATING = [Row("update a column with SQL", 200, 2000)]
COMPARING = {"compareByOffset": "compare bytes by offset", "compareByStructure": "compare bytes by structure"}

STALL = "longest without painting"
MEMORY_TO_BROWSE = "memory to browse"
MEMORY_TO_SAVE = "memory to edit and save"


def editing(work: str, edit: CellEdit) -> Request:
    return {"work": work, "row": edit.row, "column": edit.column.index, "text": edit.text}


@dataclass(frozen=True)
class Tour:
    """One window, taken through all its work on one file."""

    window: Window
    subject: Subject
    plan: Plan

    def needs(self, *works: str) -> bool:
        """The stall and the memory are taken over all the other work."""
        return self.plan.wants(*works, STALL, MEMORY_TO_BROWSE, MEMORY_TO_SAVE)

    def timed(self, request: Request, rows: list[Row]) -> Iterator[Figure]:
        if not self.needs(*(row.name for row in rows)):
            return
        try:
            answers = [self.window.do(request) for _ in range(self.plan.runs)]
        except Skipped as reason:
            note(f"{self.subject.path.name}: skipped '{rows[0].name}': {reason}")
            return
        for row in rows:
            limit = row.limit_at_scale_1 if self.subject.scale == 1 else row.limit_at_scale_10
            yield Figure(row.name, statistics.median(answer[row.figure] for answer in answers), Target("", limit))

    def sorting(self, kind: str) -> Iterator[Figure]:
        work, columns = f"sort by a {kind} column", self.subject.columns_of(kind)
        if columns and self.needs(work):
            sqlite = databases.sqlite(self.subject) if self.plan.wants(work) else None
            query = f"SELECT rowid FROM t ORDER BY {databases.identifier(columns[0])}"
            request: Request = {"work": "sort", "column": columns[0].index}
            ours, (peer,) = medians(self.plan.runs, lambda: self.window.do(request)["time"],
                                    command([*sqlite, query]) if sqlite else None)
            yield faster(work, ours, 5, "sqlite3", peer)

    def filtering(self) -> Iterator[Figure]:
        work, columns = "filter on two columns", self.subject.columns_of("number")[:2]
        if len(columns) == 2 and self.needs(work):
            sqlite = databases.sqlite(self.subject) if self.plan.wants(work) else None
            limits = [sorted(column.sample, key=float)[len(column.sample) * 3 // 4] for column in columns]
            boxes = dict(zip(columns, [f">={limits[0]}", f"<={limits[1]}"]))
            query = "SELECT rowid FROM t WHERE " + " AND ".join(
                databases.identifier(column) + box for column, box in boxes.items())
            request: Request = {"work": "filter", "boxes": {str(column.index): box for column, box in boxes.items()}}
            ours, (peer,) = medians(self.plan.runs, lambda: self.window.do(request)["time"],
                                    command([*sqlite, query]) if sqlite else None)
            yield faster(work, ours, 2, "sqlite3", peer)

    def bulk_edits(self) -> Iterator[Figure]:
        """After the memory has been taken, which is that of ordinary edits."""
        name = databases.identifier(self.subject.edit.column)
        value = f"{name} + 1 - 2 * ({name} > 0)" if "number" in self.subject.edits else f"{name} || '!'"
        yield from self.timed({"work": "paste"}, PASTING)
        yield from self.timed({"work": "update", "assignment": f"{name} = {value}"}, UPDATING)

    def comparing(self, request: Request, work: str) -> Iterator[Figure]:
        if self.needs(work):
            subprocess.run(self.subject.set_command(self.subject.edit_in_place), check=True)
            # Writing to /dev/null, cmp would stop at the first difference.
            cmp = command(["cmp", "-l", self.subject.path, self.subject.output], status=1, stdout=subprocess.PIPE)
            ours, (peer,) = medians(self.plan.runs, lambda: self.window.do(request)["time"],
                                    cmp if shutil.which("cmp") else None)
            yield faster(work, ours, 3, "cmp -l", peer)

    def memory(self, work: str, copies: float) -> Figure:
        copies += EXTRA_COPIES_IN_MEMORY.get(self.subject.path.name, 0)
        target = Target(f"{copies}× file + 80 MB", copies * self.subject.path.stat().st_size / 1e6 + 80)
        return Figure(work, self.window.peak_megabytes(), target, unit="MB")

    def figures(self) -> Iterator[Figure]:
        self.window.do({"work": "open", "path": str(self.subject.alone)})
        for work, rows in BROWSING.items():
            yield from self.timed({"work": work}, rows)
        for kind in ("number", "text"):
            yield from self.sorting(kind)
        yield from self.filtering()
        yield self.memory(MEMORY_TO_BROWSE, 1.25)

        for kind, edit in self.subject.edits.items():
            yield from self.timed(editing("edit", edit), EDITING[kind])
        yield from self.timed({"work": "insertRow"}, INSERTING)
        for work, name in COMPARING.items():
            yield from self.comparing(editing(work, self.subject.edit_in_place), name)
        if self.needs():
            for edit in self.subject.edits.values():
                self.window.do(editing("save", edit) | {"path": str(self.subject.output)})
        yield self.memory(MEMORY_TO_SAVE, 2.5)
        yield from self.bulk_edits()

        work, longest = max(self.window.stalls.items(), key=lambda stall: stall[1])
        yield Figure(STALL, longest, Target("", 100), f"during {work}")


def measure(subject: Subject, plan: Plan, screen: Screen) -> Iterator[Figure]:
    with started_window(screen) as window:
        yield from (figure for figure in Tour(window, subject, plan).figures() if plan.wants(figure.work))
