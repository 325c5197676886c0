"""The command line beside its peers."""

from typing import Iterator

import databases
from inputs import CLI, EXPORT_SPEED_UP
from plan import Plan
from report import Figure, Target, peer_time
from subject import Subject
from timing import Trial, command, medians

START_UP_ALLOWANCE = 15


def dd(subject: Subject, *operands: str) -> list[str]:
    return ["dd", f"if={subject.path}", "bs=300M", "status=none", *operands]


def near_the_limit(work: str, plan: Plan, ours: Trial, name: str, limit: Trial) -> Iterator[Figure]:
    """The peer only reads and writes, so a command that misses this also misses 1.5 times that."""
    if plan.wants(work):
        time, (peer,) = medians(plan.runs, ours, limit)
        yield Figure(work, time, Target("2× + 15 ms", peer and 2 * peer + START_UP_ALLOWANCE), peer_time(name, peer))


def beside_duckdb(work: str, time: float, factor: int, peer: float | None, bare: float | None) -> Figure:
    """`bare` is the time to merely read the inputs and write the output."""
    assert bare is not None
    near_bare = 1.5 * bare + START_UP_ALLOWANCE
    if peer is not None and (time <= peer / factor or peer / factor >= near_bare):
        target = Target(f"{factor}× faster", peer / factor)
    elif peer is not None or time <= near_bare:
        target = Target("1.5× I/O + 15 ms", near_bare)
    else:
        target = Target(f"{factor}× faster")
    return Figure(work, time, target, f"{peer_time('DuckDB', peer)}, {peer_time('I/O', bare)}")


def export(work: str, subject: Subject, plan: Plan, our_format: str, duckdb_format: str) -> Figure:
    output, duckdb = subject.output, databases.duckdb(subject)
    copy = f"COPY t TO {databases.quoted(output)} (FORMAT {duckdb_format})"

    def read_and_write() -> float:
        """Runs right after our export, and writes as many bytes."""
        write = ["dd", "if=/dev/zero", f"of={output}", "bs=1M", f"count={output.stat().st_size}", "iflag=count_bytes",
                 "status=none"]
        return command(dd(subject, "of=/dev/null"))() + command(write, writes=output)()

    time, (bare, peer) = medians(
        plan.runs, command([CLI, "export", subject.path, "--format", our_format, "-o", output], writes=output),
        read_and_write, command([*duckdb, copy], writes=output) if duckdb else None)
    return beside_duckdb(work, time, EXPORT_SPEED_UP.get(subject.path.suffix, 4), peer, bare)


def import_csv(work: str, subject: Subject, plan: Plan, emptied: bool) -> Figure:
    """The rows of the file with one cell edited go into the file itself, or into a copy with no rows."""
    output, duckdb = subject.output, databases.duckdb_program()
    rows, database, target = output.with_name("import.csv"), output.with_name("import.duckdb"), subject.path
    command(subject.set_command(subject.edit))()
    command([CLI, "export", output, "-o", rows])()
    if emptied:
        target = subject.alone.parent.with_name("emptied") / subject.path.name
        target.parent.mkdir()
        table = databases.quoted(subject.path.stem, '"')
        command([CLI, "sql", subject.path, f"DELETE FROM {table}", "-o", target])()
    read_rows = command(["dd", f"if={rows}", "of=/dev/null", "bs=300M", "status=none"])
    copy_file = command(dd(subject, f"of={output}", "conv=fsync"), output)
    time, (bare, peer) = medians(
        plan.runs, command([CLI, "import", target, rows, "-o", output], writes=output),
        lambda: read_rows() + copy_file(),
        command([duckdb, database, databases.duckdb_load(subject, rows)], writes=database) if duckdb else None)
    rows.unlink()
    database.unlink(missing_ok=True)
    return beside_duckdb(work, time, 2, peer, bare)


def measure(subject: Subject, plan: Plan) -> Iterator[Figure]:
    yield from near_the_limit("check", plan, command([CLI, "check", subject.path]),
                              "dd", command(dd(subject, "of=/dev/null")))
    yield from near_the_limit("set one cell", plan, command(subject.set_command(subject.edit), writes=subject.output),
                              "dd fsync", command(dd(subject, f"of={subject.output}", "conv=fsync"), subject.output))
    for work, formats in {"export to CSV": ("csv", "csv"), "export to JSON Lines": ("jsonl", "json")}.items():
        if plan.wants(work):
            yield export(work, subject, plan, *formats)
    for work, emptied in {"import from CSV": False, "import into an emptied copy": True}.items():
        # No export holds a map's heights.
        if plan.wants(work) and not (emptied and subject.path.suffix == ".nfmap"):
            yield import_csv(work, subject, plan, emptied)
