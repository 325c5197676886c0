"""Checks Rowsmith against the game's real tables and an independent reader and writer.

    reference_test.py SHARED CLI APPLY_EDITS

The tables belong to their publisher, so they lie outside the project, in SHARED. Without them the test is skipped.
"""

import csv
import importlib.util
import io
import json
import math
import random
import struct
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

SKIPPED = 77
SHARED, CLI, APPLY_EDITS = (Path(argument) for argument in sys.argv[1:4])
TABLES = sorted((SHARED / "data/wildstar/tbl").glob("*.tbl"))
TEXTS = ["", "a", "Iron Sword", " edges ", "늑대 🐺", '=say "hi", twice']
U32, F32, BOOL, U64, STRING = 3, 4, 11, 20, 130

Row = list[Any]


def load_reference() -> Any:
    spec = importlib.util.spec_from_file_location("reference", SHARED / "tools/reference.py")
    assert spec and spec.loader
    module = sys.modules["reference"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def run(*command: str | Path, status: int = 0, lines: str = "") -> str:
    result = subprocess.run(command, input=lines.encode(), capture_output=True, check=False)
    if result.returncode != status:
        raise AssertionError(f"{command} gave {result.returncode}: {result.stderr.decode()}\n{lines}")
    return result.stdout.decode()


def same_float(written: Any, value: float) -> bool:
    if math.isnan(value):
        return str(written).startswith("nan(")
    return struct.pack("<f", float(written)) == struct.pack("<f", value)


def boolean(value: int) -> bool | int:
    return bool(value) if value < 2 else value


def csv_field(kind: int, value: Any) -> str:
    if kind == STRING:
        return f"'{value}" if value.lstrip("'").startswith(tuple("=+-@\t\r")) else str(value)
    return str(boolean(value) if kind == BOOL else value).lower()


def draw_cell(dice: random.Random, kind: int, present: Any) -> Any:
    if kind == STRING:
        return dice.choice([present, *TEXTS])
    if kind == F32:
        return dice.randint(-4000, 4000) / 8
    return dice.getrandbits({U32: 32, BOOL: 1, U64: 64}[kind])


def edit_rows(dice: random.Random, rows: list[Row], blank: Row, keyed: bool, set_cell: Callable[[int], str]) -> str:
    """Edits `rows`, and returns the same edits as lines for APPLY_EDITS."""
    lines = []
    for verb in dice.sample(["set"] * 8 + ["insert", "duplicate", "delete"] * 2, 14):
        row, at = dice.randrange(len(rows) or 1), dice.randint(0, len(rows))
        if verb == "set" and rows:
            lines.append(set_cell(row))
        elif verb == "delete" and rows:
            lines.append(f"delete {row} 1")
            del rows[row]
        else:
            copies = verb == "duplicate" and rows
            lines.append(f"duplicate {row} {at}" if copies else f"insert {at}")
            added = list(rows[row] if copies else blank)
            if keyed:
                added[0] = max((other[0] for other in rows), default=0) + 1
            rows.insert(at, added)
    return "".join(f"{line}\n" for line in lines)


def edit_tbl(dice: random.Random, table: Any) -> str:
    kinds = [kind for _, kind, _ in table.columns]
    strings = [column for column, kind in enumerate(kinds) if kind == STRING]

    def set_cell(row: int) -> str:
        column = dice.choice([0, dice.randrange(len(kinds)), dice.choice(strings or [len(kinds) - 1])])
        if column == 0:
            used = {other[0] for other in table.rows}
            value = dice.choice([key for key in (*range(50), max(used) + 100) if key not in used])
        else:
            present = dice.choice(table.rows)[column]
            value = draw_cell(dice, kinds[column], "" if "\n" in str(present) else present)
        table.rows[row][column] = value
        return f"set {row} {column} {value}"

    return edit_rows(dice, table.rows, ["" if kind == STRING else 0 for kind in kinds], True, set_cell)


class ReferenceTest(unittest.TestCase):
    def setUp(self) -> None:
        self.reference = load_reference()
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.saved = self.folder / "saved"

    def assert_saves(self, path: Path, edits: str, expected: bytes) -> None:
        run(APPLY_EDITS, path, self.saved, lines=edits)
        self.assertTrue(self.saved.read_bytes() == expected, f"the saved file differs after:\n{edits}")

    def assert_exports(self, path: Path, table: Any) -> None:
        names = [name for name, _, _ in table.columns]
        header, *records = csv.reader(io.StringIO(run(CLI, "export", path), newline=""))
        objects = [json.loads(line) for line in run(CLI, "export", path, "--format", "jsonl").split("\n")[:-1]]
        self.assertEqual(header, names)
        self.assertEqual((len(records), len(objects)), (len(table.rows),) * 2)
        self.assertTrue(all(list(item) == names for item in objects))
        for (name, kind, _), values, fields in zip(table.columns, zip(*table.rows), zip(*records)):
            members = [item[name] for item in objects]
            if kind == F32:
                self.assertTrue(all(map(same_float, fields, values)) and all(map(same_float, members, values)), name)
            else:
                self.assertTrue(list(fields) == [csv_field(kind, value) for value in values], name)
                self.assertTrue(members == list(map(boolean, values) if kind == BOOL else values), name)

    def test_real_tables_round_trip_and_have_no_errors(self) -> None:
        self.assertEqual(run(CLI, "roundtrip", TABLES[0].parent), "313 of 313 files identical\n")
        self.assertIn("313 files: 0 errors", run(CLI, "check", TABLES[0].parent))

    def test_real_tables_export_and_save_as_the_reference_does(self) -> None:
        for path in TABLES:
            with self.subTest(path.name):
                table = self.reference.read_tbl(path.read_bytes())
                self.assert_exports(path, table)
                count = len(table.rows)
                edits = edit_tbl(random.Random(path.name), table)
                self.assert_saves(path, edits, self.reference.write_tbl(table))
                table.rows = []
                self.assert_saves(path, f"delete 0 {count}\n", self.reference.write_tbl(table))

    def test_made_up_xlce_tables_save_as_the_reference_does(self) -> None:
        path = self.folder / "items.xlc"
        (self.folder / "schemas").mkdir()
        (self.folder / "schemas/items.yaml").write_text(
            "name: items\n"
            "fields: [{name: a, type: 'raw[3]'}, {name: b, type: str_ofs64}, {name: c, type: str_ofs64}]\n")
        for seed in range(100):
            dice = random.Random(seed)
            magic = dice.choice([b"xlce", bytes(4)])

            def draw(column: int) -> Any:
                return dice.choice([None, *TEXTS]) if column else dice.randbytes(3)

            def set_cell(row: int) -> str:
                column = dice.randrange(3)
                value = rows[row][column] = draw(column)
                return f"set {row} {column} {'{null}' if value is None else value if column else value.hex()}"

            with self.subTest(seed):
                rows = [[draw(column) for column in range(3)] for _ in range(dice.randrange(8))]
                path.write_bytes(self.reference.write_xlce(rows, 19, magic))
                edits = edit_rows(dice, rows, [bytes(3), "", ""], False, set_cell)
                self.assert_saves(path, edits, self.reference.write_xlce(rows, 19, magic))

    def test_diff_agrees_with_cmp(self) -> None:
        for path in [path for path in TABLES if path.stat().st_size < 50_000][::5]:
            with self.subTest(path.name):
                table = self.reference.read_tbl(path.read_bytes())
                edit_tbl(random.Random(path.name), table)
                self.saved.write_bytes(self.reference.write_tbl(table))
                listed = map(str.split, run("cmp", "-l", path, self.saved, status=1).splitlines())
                expected = [(int(number) - 1, int(old, 8), int(new, 8)) for number, old, new in listed]
                *lines, summary = run(CLI, "diff", "--bytes", path, self.saved, status=1).splitlines()
                found = []
                for offset, _, old, new in (line.split("\t") for line in lines):
                    if "-" not in (old, new):
                        pairs = enumerate(zip(bytes.fromhex(old), bytes.fromhex(new)), int(offset, 16))
                        found += [(at, one, other) for at, (one, other) in pairs if one != other]
                self.assertTrue(found == expected)
                self.assertTrue(summary.startswith(f"{len(expected):,} byte"), summary)


if __name__ == "__main__":
    if not TABLES:
        print(f"There are no real tables in {SHARED}.")
        sys.exit(SKIPPED)
    unittest.main(argv=sys.argv[:1])
