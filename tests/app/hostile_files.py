"""Files that no game would write, and a test case that runs the command line on them under caps."""

import contextlib
import os
import resource
import shlex
import struct
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Iterable, Sequence
from pathlib import Path

MEBIBYTE = 1 << 20


def utf16(text: str) -> bytes:
    return (text + "\0").encode("utf-16-le", "surrogatepass")


def ltex(records: Iterable[tuple[int, int]], pool: bytes) -> bytes:
    """A record is an id, and its string's offset in code units."""
    rows = b"".join(struct.pack("<II", *record) for record in records)
    return struct.pack("<4sIII48x4Q", b"XETL", 4, 1, 1033, len(rows) // 8, 0, len(pool) // 2, len(rows)) + rows + pool


def tbl(columns: Sequence[tuple[str, int]], row_size: int, rows: bytes = b"", pool: bytes = b"") -> bytes:
    """A column is a name and a type; equal names lie on top of each other. There is no id lookup."""
    names, offsets = bytearray(), dict[str, int]()
    for name in dict(columns):
        offsets[name] = len(names)
        names += utf16(name)
    front = b"".join(struct.pack("<QQII", len(utf16(name)) // 2, offsets[name], code, 0) for name, code in columns)
    front += bytes(-len(front) % 16) + names
    return struct.pack("<4sI11Q", b"LBTD", 0, 0, 0, row_size, len(columns), 0, len(rows) // row_size,
                       len(rows) + len(pool), len(front), 0, 0, 0) + front + rows + pool


def xlce(count: int, row_size: int, body: bytes = b"") -> bytes:
    return struct.pack("<4sIII", b"xlce", count, 16, row_size) + body


def pakd(entries: Sequence[bytes]) -> bytes:
    offsets = [12 + 4 * len(entries)]
    for entry in entries:
        offsets.append(offsets[-1] + len(entry))
    return struct.pack(f"<4sI{len(offsets)}I", b"pakd", len(entries), *offsets) + b"".join(entries)


def write(path: str, content: bytes | str) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(content.encode() if isinstance(content, str) else content)


class CappedTest(unittest.TestCase):
    """The program's path is the script's first argument. Each test runs in a folder of its own."""

    program = Path(sys.argv[1]).resolve()

    def setUp(self) -> None:
        home = self.enterContext(tempfile.TemporaryDirectory())
        self.enterContext(contextlib.chdir(home))
        os.environ.update(XDG_DATA_HOME=f"{home}/.data", XDG_CONFIG_HOME=f"{home}/.config")

    def cli(self, line: str, *statuses: int, output: int = subprocess.PIPE, mebibytes: int = 200,
            seconds: int = 2) -> str:
        """What it prints, messages last. The caps are on its own memory and processor time, not on the clock."""
        def cap() -> None:
            # Each thread's stack counts as data.
            os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
            resource.setrlimit(resource.RLIMIT_STACK, (MEBIBYTE, MEBIBYTE))
            resource.setrlimit(resource.RLIMIT_DATA, (mebibytes * MEBIBYTE,) * 2)
            resource.setrlimit(resource.RLIMIT_CPU, (seconds,) * 2)

        result = subprocess.run([self.program, *shlex.split(line)], stdout=output, stderr=subprocess.PIPE,
                                preexec_fn=cap, check=False)
        printed = ((result.stdout or b"") + result.stderr).decode()
        self.assertIn(result.returncode, statuses or (0,), f"{line}\n{printed[-500:]}")
        self.assertNotIn("not enough memory", printed[-500:], line)
        return printed
