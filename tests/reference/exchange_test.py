"""Checks import and export on the game's real tables, and on what other tools made of them.

    exchange_test.py SHARED CLI

The tables belong to their publisher, so they lie outside the project, in SHARED. Without them the test is skipped.
"""

import csv
import io
import json
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import unittest
from contextlib import closing
from pathlib import Path

SKIPPED = 77
SHARED, CLI = (Path(argument) for argument in sys.argv[1:3])
WILDSTAR = SHARED / "data/wildstar"
TABLES = sorted([*WILDSTAR.glob("tbl/*.tbl"), *SHARED.glob("data/closers/*.NTF")])


def cli(*arguments: str | Path) -> str:
    result = subprocess.run([CLI, *arguments], capture_output=True, check=False)
    if result.returncode != 0:
        raise AssertionError(result.stderr.decode())
    return result.stdout.decode()


def objects(lines: str) -> list[dict[str, object]]:
    return [json.loads(line) for line in lines.split("\n")[:-1]]


class ExchangeTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_an_export_fills_an_emptied_copy_with_the_original_bytes(self) -> None:
        for path in TABLES:
            with self.subTest(path.name):
                emptied, filled = self.folder / path.name, self.folder / "filled"
                cli("sql", path, f'DELETE FROM "{path.stem}"', "-o", emptied)
                for name in ("rows.csv", "rows.jsonl"):
                    cli("export", path, "-o", self.folder / name)
                    summary = cli("import", emptied, self.folder / name, "-o", filled)
                    self.assertTrue(filled.read_bytes() == path.read_bytes(), name)
                    self.assertEqual(summary == "no change\n", emptied.read_bytes() == path.read_bytes())

    def test_other_tools_exports_change_nothing(self) -> None:
        exports = [path for path in WILDSTAR.glob("csv/*.csv") if path.stem != "DyeColorRamp"]
        self.assertEqual(len(exports), 5)
        for data in exports:
            with self.subTest(data.name):
                path, saved = WILDSTAR / f"tbl/{data.stem}.tbl", self.folder / "saved"
                self.assertEqual(cli("import", path, data, "-o", saved), "no change\n")
                self.assertTrue(saved.read_bytes() == path.read_bytes())

    def test_another_builds_export_changes_just_its_own_cells(self) -> None:
        path, data, saved = WILDSTAR / "tbl/DyeColorRamp.tbl", WILDSTAR / "csv/DyeColorRamp.csv", self.folder / "s.tbl"

        def rows_by_id(text: str) -> dict[str, dict[str, float]]:
            return {row["ID"]: {name: float(cell) for name, cell in row.items()}
                    for row in csv.DictReader(io.StringIO(text))}

        expected = rows_by_id(cli("export", path))
        blank = dict.fromkeys(next(iter(expected.values())), 0.0)
        for key, row in rows_by_id(data.read_text(encoding="utf-8-sig")).items():
            expected[key] = expected.get(key, blank) | row
        self.assertIn("cells changed", cli("import", path, data, "-o", saved))
        self.assertEqual(rows_by_id(cli("export", saved)), expected)

    def test_a_database_holds_the_exported_values(self) -> None:
        path, database = WILDSTAR / "tbl/ItemSlot.tbl", self.folder / "slots.db"
        cli("export", path, "-o", database)
        with closing(sqlite3.connect(database)) as connection:
            connection.row_factory = sqlite3.Row
            self.assertEqual([dict(row) for row in connection.execute("SELECT * FROM ItemSlot")],
                             objects(cli("export", path, "--format", "jsonl")))

    @unittest.skipUnless(shutil.which("duckdb"), "DuckDB is not installed")
    def test_duckdb_reads_json_lines_as_they_are(self) -> None:
        lines = cli("export", WILDSTAR / "tbl/ItemSlot.tbl", "--format", "jsonl")
        (self.folder / "rows.jsonl").write_text(lines)
        read = subprocess.check_output(["duckdb", "-jsonlines", ":memory:", "FROM 'rows.jsonl'"], cwd=self.folder)
        self.assertEqual(objects(read.decode()), objects(lines))


if __name__ == "__main__":
    if not TABLES:
        print(f"There are no real tables in {SHARED}.")
        sys.exit(SKIPPED)
    unittest.main(argv=sys.argv[:1])
