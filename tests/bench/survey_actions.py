"""Every action of the menus, once, on the largest selection that it takes. Dialogs are answered at once."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

from inputs import note, shared
from plan import Plan
from report import Figure, Target
from screen import Screen
from versions import Versions
from window import Request, Skipped, Window, started_window

# They end the window, or are timed on other files, in a story of their own, or by the rows for launching.
ELSEWHERE = {"quit", "close", "undo", "redo", "exportImage", "fitMap", "showMap", "goToPosition", "openEntry",
             "extract", "replace", "open", "openAsBytes", "openFolder", "closeFolder", "saveAs", "save", "saveAll"}
ON_EVERY_COLUMN = {"cut", "copy", "paste", "clear", "revert", "fillDown"}


@dataclass(frozen=True)
class Survey:
    window: Window
    plan: Plan

    def timed(self, work: str, request: Request) -> Iterator[Figure]:
        try:
            answer = self.window.do(request)
        except Skipped as reason:
            note(f"skipped '{work}': {reason}")
            return
        if self.plan.wants(work):
            yield Figure(work, answer["time"], Target("paints every", 100), f"{answer['stall']:,.0f} ms unpainted",
                         stall=answer["stall"])

    def action(self, name: str, *paths: Path, work: str = "", text: str = "") -> Iterator[Figure]:
        request: Request = {"work": "action", "name": name, "paths": [str(path) for path in paths]}
        yield from self.timed(work or name, request | {"text": text} if text else request)

    def quietly(self, *names: str) -> None:
        for name in names:
            self.window.do({"work": "action", "name": name})

    def select(self, first: int, last: int) -> int:
        """Returns the number of rows."""
        return int(self.window.do({"work": "select", "first": first, "last": last})["rows"])

    def go_to_step(self, work: str, step: int) -> Iterator[Figure]:
        yield from self.timed(work, {"work": "goToStep", "step": step})


def each_action(survey: Survey, versions: Versions) -> Iterator[Figure]:
    subject, folder = versions.subject, versions.folder
    column, last = subject.edit.column.index, len(subject.columns) - 1
    paths = {"import": [versions.rows], "export": [folder / "out.csv"], "compareFile": [versions.all_differ],
             "compareTwoFiles": [subject.alone, versions.all_differ], "applyPatch": [versions.patch],
             "compareTwoFolders": [subject.alone.parent, versions.all_differ.parent],
             "merge": [subject.alone, versions.theirs], "setBaseline": [versions.all_differ.parent]}
    texts = {"operation": "+ 1" if versions.is_numeric else "|| '!'", "find": "quixotic", "filter": "/1/", "goTo": "8",
             "sqlPane": versions.update_all, "searchPane": "quixotic", "goToOffset": "0x10000"}
    for name in survey.window.action_names():
        if name not in ELSEWHERE and survey.plan.wants(name):
            survey.select(*((1, last) if name in ON_EVERY_COLUMN else (column, column)))
            if name == "paste":
                survey.quietly("copy", "clear")
            yield from survey.action(name, *paths.get(name, []), text=texts.get(name, ""))
            if survey.window.do({"work": "action", "name": "showGrid"})["step"] != 0:
                yield from survey.go_to_step(f"{name}, undone", 0)
            survey.quietly("allRows", "fileOrder", "resetColumns")
            if name.endswith("Pane") or "ompare" in name or name.endswith("Difference"):
                survey.quietly("resetLayout")


def scattered_rows(survey: Survey, versions: Versions) -> Iterator[Figure]:
    """A fifth of the rows, picked by the last digit of the key or of the first number."""
    column = min(number.index for number in versions.subject.columns_of("number"))
    survey.select(column, column)
    survey.window.do({"work": "action", "name": "filter", "text": "/[37]$/"})
    rows = survey.select(0, 0)
    yield from survey.action("delete", work=f"delete {rows:,} scattered rows")
    survey.quietly("allRows")
    yield from survey.action("compare", work="compare after deleting scattered rows")
    survey.quietly("hexPane")
    yield from survey.action("undo", work="restore the scattered rows")


def long_history(survey: Survey, versions: Versions) -> Iterator[Figure]:
    steps = 10_000
    survey.quietly("historyPane")
    yield from survey.timed(f"type {steps:,} steps",
                            {"work": "typeCells", "count": steps, "column": versions.subject.edit.column.index})
    yield from survey.go_to_step(f"undo {steps:,} steps", 0)
    yield from survey.go_to_step(f"redo {steps:,} steps", steps)


def saving(survey: Survey, versions: Versions) -> Iterator[Figure]:
    survey.select(0, 0)
    survey.window.do({"work": "action", "name": "sqlPane", "text": versions.update_all})
    yield from survey.action("compareCells", work="compareCells, every row differs")
    yield from survey.action("exportPatch", versions.folder / "out.yaml", work="exportPatch, every row differs")
    survey.quietly("resetLayout", "showGrid")
    yield from survey.action("saveAs", versions.folder / f"saved{versions.subject.path.suffix}")
    survey.quietly("undo")
    yield from survey.action("save")


def on_table(versions: Versions, plan: Plan, screen: Screen) -> Iterator[Figure]:
    for story, works in [(each_action, None), (scattered_rows, "scattered"), (long_history, "steps"), (saving, "save")]:
        if works is None or plan.wants(works):
            with started_window(screen) as window:
                survey = Survey(window, plan)
                window.do({"work": "open", "path": str(versions.subject.alone)})
                yield from story(survey, versions)


def on_other_files(terrain: Path, pack: Path, scratch: Path, plan: Plan, screen: Screen) -> Iterator[Figure]:
    tables = scratch / "tabs" / "tbl"
    shutil.copytree(shared("data/wildstar/tbl"), tables)
    with started_window(screen) as window:
        survey = Survey(window, plan)
        yield from survey.action("open", terrain, work="open a map")
        for name in ("showMap", "fitMap", "goToPosition"):
            yield from survey.action(name)
        yield from survey.action("exportImage", scratch / "map.png")
        yield from survey.action("openAsBytes", terrain.with_name("Spell4.tbl"))
        yield from survey.action("open", pack, work="open a pack")
        yield from survey.action("extract", scratch / "extracted.xlc", work="extract, in the window")
        yield from survey.action("replace", scratch / "extracted.xlc", work="replace, in the window")
        yield from survey.action("openFolder", tables)
        *earlier, last = sorted(tables.iterdir(), key=lambda path: path.stat().st_size)[-50:]
        for path in earlier:
            window.do({"work": "open", "path": str(path)})
        yield from survey.action("open", last, work="open the 50th tab")
        yield from survey.action("previousTab", work="previousTab, 50 tabs")
        yield from survey.timed("type a cell, 50 tabs", {"work": "typeCells", "count": 1, "column": 1})
        yield from survey.action("saveAll", work="saveAll, 50 tabs")
        yield from survey.action("dark", work="dark, 50 tabs")
        yield from survey.action("close", work="close, 50 tabs")
        yield from survey.action("closeFolder", work="closeFolder, 50 tabs")
