"""The cell-by-cell diff beside DuckDB's EXCEPT."""

from typing import Iterator

import databases
from command_rows import beside_duckdb, dd
from inputs import CLI
from plan import Plan
from report import Figure
from subject import Subject
from timing import command, medians

WORK = "diff, cell by cell"


def measure(subject: Subject, plan: Plan) -> Iterator[Figure]:
    """The file against a copy with one cell edited. DuckDB has both loaded, and looks in one direction only."""
    if not plan.wants(WORK):
        return
    duckdb, edited = databases.duckdb(subject), subject.output
    rows, database = edited.with_name("edited.csv"), edited.with_name("edited.duckdb")
    command(subject.set_command(subject.edit))()
    peer = None
    if duckdb:
        command([CLI, "export", edited, "-o", rows])()
        command([duckdb[0], database, databases.duckdb_load(subject, rows)])()
        peer = command([*duckdb, f"ATTACH {databases.quoted(database)} AS edited; FROM edited.t EXCEPT FROM t"])
    read_old = command(dd(subject, "of=/dev/null"))
    read_new = command(["dd", f"if={edited}", "of=/dev/null", "bs=300M", "status=none"])
    time, (bare, peer_time) = medians(plan.runs, command([CLI, "diff", subject.path, edited], status=1),
                                      lambda: read_old() + read_new(), peer)
    rows.unlink(missing_ok=True)
    database.unlink(missing_ok=True)
    yield beside_duckdb(WORK, time, 2, peer_time, bare)
