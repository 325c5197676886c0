"""The commands that have no target, each beside the time to read its file."""

import shutil
import subprocess
from pathlib import Path
from typing import Iterator, Sequence

from inputs import CLI, shared
from plan import Plan
from report import Figure
from timing import command, medians
from versions import Versions

# The arguments and the exit status.
Commands = dict[str, tuple[Sequence[str | Path], int]]


def timed(commands: Commands, output: Path, plan: Plan) -> Iterator[Figure]:
    for work, (arguments, status) in commands.items():
        if plan.wants(work):
            yield Figure(work, medians(min(plan.runs, 3), command([CLI, *arguments], output, status))[0])


def on_table(versions: Versions, plan: Plan) -> Iterator[Figure]:
    path, out, table = versions.subject.alone, versions.subject.output, versions.table
    lines, overwritten = versions.folder / "all.jsonl", versions.folder / path.name
    subprocess.run([CLI, "export", versions.all_differ, "-o", lines], check=True)
    shutil.copyfile(path, overwritten)
    # A value for each row that few rows have, so that the result is short.
    unmatched = "a.rowid + 1" if versions.is_numeric else f"a.{versions.column} || '!'"
    yield from timed({
        "info": (["info", path], 0),
        "roundtrip": (["roundtrip", path], 0),
        "export to TSV": (["export", path, "--format", "tsv", "-o", out], 0),
        "export to SQLite": (["export", path, "--format", "sqlite", "-o", out], 0),
        "import CSV, every row differs": (["import", path, versions.rows, "-o", out], 0),
        "import JSON Lines, every row differs": (["import", path, lines, "--replace", "-o", out], 0),
        "sql, every row out": (["sql", path, f"SELECT * FROM {table}"], 0),
        "sql, grouped": (["sql", path, f"SELECT count(*) FROM {table} GROUP BY {versions.column}"], 0),
        "sql, joined on a column": (["sql", path, f"SELECT count(b.rowid) FROM {table} a LEFT JOIN {table} b "
                                                  f"ON b.{versions.column} = {unmatched}"], 0),
        "sql, a column updated": (["sql", path, versions.update_all, "-o", out], 0),
        "sql, a fifth deleted": (["sql", path, f"DELETE FROM {table} WHERE rowid % 5 = 2", "-o", out], 0),
        "search": (["search", path, "quixotic"], 0),
        "diff, every row differs": (["diff", path, versions.all_differ], 1),
        "diff, a fifth deleted": (["diff", path, versions.thinned], 1),
        "diff to a patch, every row differs": (["diff", path, versions.all_differ, "--patch", out], 1),
        "diff --bytes, every row differs": (["diff", "--bytes", path, versions.all_differ], 1),
        "diff --bytes --aligned, the same": (["diff", "--bytes", "--aligned", path, versions.all_differ], 1),
        "git-diff": (["git-diff", path.name, path, "0", "100644", versions.ours, "1", "100644"], 0),
        "patch, 1 row in 100": (["patch", path, versions.patch, "-o", out], 0),
        "merge, 1 row in 100 each": (["merge", path, versions.ours, versions.theirs, "-o", out], 0),
        "overwrite, with the backup": (["patch", path, versions.patch, "-o", overwritten], 0),
        "restore": (["restore", overwritten, "1"], 0),
    }, out, plan)


def on_other_files(terrain: Path, pack: Path, scratch: Path, plan: Plan) -> Iterator[Figure]:
    out, entry = scratch / "out.png", scratch / "entry.xlc"
    subprocess.run([CLI, "extract", pack, "--entry", "11", "-o", entry], check=True)
    yield from timed({
        "render": (["render", terrain, "-o", out], 0),
        "extract": (["extract", pack, "--entry", "11", "-o", out], 0),
        "replace": (["replace", pack, entry, "--entry", "11", "-o", out], 0),
        "schema guess": (["schema", "guess", entry], 0),
        "uses": (["uses", shared("data/wildstar/tbl"), "WorldZone", "12"], 0),
    }, out, plan)
