"""A file's rows in the peers' own databases, which are kept between runs."""

import functools
import hashlib
import shutil
import subprocess
from pathlib import Path
from typing import Callable

from inputs import CACHE, CLI, note
from subject import Column, Subject
from timing import warm

DUCKDB_TYPES = {"u8": "UTINYINT", "u16": "USMALLINT", "u32": "UINTEGER", "u64": "UBIGINT",
                "i8": "TINYINT", "i16": "SMALLINT", "i32": "INTEGER", "i64": "BIGINT",
                "f16": "FLOAT", "f32": "FLOAT", "f64": "DOUBLE", "bool": "BOOLEAN"}


def quoted(text: str | Path, mark: str = "'") -> str:
    return mark + str(text).replace(mark, mark * 2) + mark


def identifier(column: Column) -> str:
    return quoted(column.name, '"')


@functools.cache
def duckdb_program() -> str | None:
    folder = CACHE / "duckdb"
    installed = folder / "bin/duckdb"
    if not shutil.which("duckdb") and not installed.exists() and shutil.which("micromamba"):
        note("Installing DuckDB")
        subprocess.run(["micromamba", "create", "-y", "-p", str(folder), "-c", "conda-forge", "duckdb-cli"],
                       stdout=subprocess.DEVNULL)
    return shutil.which("duckdb") or shutil.which(str(installed))


def database(program: str | None, subject: Subject, load: Callable[[Path], list[str]]) -> list[str] | None:
    """The command that opens it, to be followed by SQL on the table `t`; None if the peer is absent."""
    if not program:
        return None
    status, peer = subject.path.stat(), Path(program).name
    identity = hashlib.sha256(f"{subject.path} {status.st_size} {status.st_mtime_ns}".encode()).hexdigest()[:12]
    path = CACHE / f"{subject.path.stem}-{identity}.{peer}"
    if not path.exists():
        note(f"Loading {subject.path.name} into {peer}")
        rows, unfinished = subject.output.with_name("rows.csv"), subject.output.with_name(path.name)
        subprocess.run([CLI, "export", subject.path, "-o", rows], check=True)
        subprocess.run([program, "-bail", str(unfinished), *load(rows)], check=True)
        unfinished.rename(path)
        rows.unlink()
    warm(path)
    return [program, "-readonly", str(path)]


def duckdb_load(subject: Subject, rows: Path) -> str:
    types = ", ".join(f"{quoted(column.name)}: '{DUCKDB_TYPES.get(column.type, 'VARCHAR')}'"
                      for column in subject.columns)
    return (f"CREATE TABLE t AS FROM read_csv({quoted(rows)}, header = true, auto_detect = false, escape = '\"', "
            f"nullstr = '{{null}}', columns = {{{types}}})")


def duckdb(subject: Subject) -> list[str] | None:
    return database(duckdb_program(), subject, lambda rows: [duckdb_load(subject, rows)])


def sqlite(subject: Subject) -> list[str] | None:
    types = ", ".join(f"{identifier(column)} {'NUMERIC' if column.kind == 'number' else 'TEXT'}"
                      for column in subject.columns)
    return database(shutil.which("sqlite3"), subject, lambda rows: [
        f"CREATE TABLE t ({types})", f".import --csv --skip 1 {quoted(rows)} t"])
