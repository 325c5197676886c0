"""Checks Rowsmith against the game's real tables and an independent reader and writer.

    reference_test.py SHARED CLI APPLY_EDITS

The tables belong to their publisher, so they lie outside the project, in SHARED. Without them the test is skipped.
"""

import csv
import importlib
import io
import json
import math
import random
import re
import struct
import subprocess
import sys
import tempfile
import unittest
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

SKIPPED = 77
SHARED, CLI, APPLY_EDITS = (Path(argument) for argument in sys.argv[1:4])
TABLES = sorted((SHARED / "data/wildstar/tbl").glob("*.tbl"))
TEXTS = ["", "a", "Iron Sword", " edges ", "늑대 🐺", '=say "hi", twice']
U32, F32, BOOL, U64, STRING = 3, 4, 11, 20, 130
ZONE, HEIGHT, ZONE_BOUND = 0x01, 0x02, 0x10

Row = list[Any]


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


def listed_ntf_rows() -> dict[str, list[list[str]]]:
    """The values that the format's first description lists, by file name."""
    text = next((SHARED / "sources").glob("003_*")).read_text()
    parts = re.split(r"(?:^A\.\d\.|a file called) (\w+\.NTF)", text, flags=re.MULTILINE)
    listed = {}
    for name, part in zip(parts[1::2], parts[2::2]):
        braced = re.findall(r"^\{ (.*) \},?$", part, re.MULTILINE)
        rows = [re.sub(r'^\d+, L|[ "]', "", row).split(",") for row in braced]
        listed[name] = [[value.removesuffix("f") for value in row] for row in rows]
    # A misprint: the bytes beside the list hold the same number in this cell as in the one before.
    misprinted = listed["ENCHANT_DEFAULT_STAT_FACTOR.NTF"][0]
    misprinted[2] = misprinted[1]
    return listed


def edit_map(dice: random.Random, grids: list[Any]) -> str:
    """Edits `grids`, as the reference reads them, and returns the same edits as lines for APPLY_EDITS."""
    lines = []
    for verb in dice.sample(["height"] * 30 + ["bound", "zone", "delete"] * 4, 42):
        cells = [(grid, cell) for grid in grids for cell in grid[2]]
        row = dice.randrange(len(cells))
        grid, cell = cells[row]
        blocks = cell[2]
        if verb == "height":
            down, right, height = dice.choice([0, 7, 16]), dice.choice([0, 9, 16]), dice.uniform(-900, 900)
            lines.append(f"sample {row} height[{down}][{right}]={height}")
            for other_grid, other in cells:
                x = 256 * (grid[1] - other_grid[1]) + 16 * (cell[0] - other[0]) + right
                z = 256 * (grid[0] - other_grid[0]) + 16 * (cell[1] - other[1]) + down
                if 0 <= x <= 16 and 0 <= z <= 16:
                    other[2][HEIGHT] = spliced(other[2][HEIGHT], 2 * (17 * z + x), struct.pack("<e", height))
        elif verb == "bound":
            at = dice.randrange(64 * 64)
            lines += [f"set {row} 4 19", f"sample {row} bound[{at // 64}][{at % 64}]=17"]
            blocks[ZONE_BOUND] = spliced(blocks.get(ZONE_BOUND, bytes(64 * 64)), at, b"\x11")
        elif verb == "zone":
            lines.append(f"set {row} 7 {row}")
            blocks[ZONE] = spliced(blocks[ZONE], 8, struct.pack("<I", row))
        else:
            lines.append(f"delete {row} 1")
            grid[2].remove(cell)
    return "".join(f"{line}\n" for line in lines)


def spliced(data: bytes, at: int, part: bytes) -> bytes:
    return data[:at] + part + data[at + len(part):]


def read_grey16(png: bytes) -> list[tuple[int, ...]]:
    """Takes the two filters that need no more than the line above."""
    width, _, depth, colour = struct.unpack_from(">IIBB", png, 16)
    assert (depth, colour) == (16, 0)
    packed, at = b"", 8
    while at < len(png):
        size, kind = struct.unpack_from(">I4s", png, at)
        packed += png[at + 8:at + 8 + size] if kind == b"IDAT" else b""
        at += size + 12
    lines, line = [], bytes(2 * width)
    for method, stored in struct.iter_unpack(f"B{2 * width}s", zlib.decompress(packed)):
        assert method in (0, 2)
        line = bytes((byte + above) & 0xFF for byte, above in zip(stored, line)) if method else stored
        lines.append(struct.unpack(f">{width}H", line))
    return lines


class ReferenceTest(unittest.TestCase):
    def setUp(self) -> None:
        self.reference = importlib.import_module("reference")
        self.make_files = importlib.import_module("make_files")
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

    def test_real_ntf_tables_round_trip_and_show_the_listed_values(self) -> None:
        self.assertEqual(run(CLI, "roundtrip", SHARED / "data/closers"), "5 of 5 files identical\n")
        listed = listed_ntf_rows()
        self.assertEqual(len(listed), 5)
        for name, rows in listed.items():
            with self.subTest(name):
                _, *records = csv.reader(io.StringIO(run(CLI, "export", SHARED / "data/closers" / name)))
                shown, expected = ([[value if value[0].isalpha() else float(value) for value in row] for row in table]
                                   for table in (records, rows))
                self.assertEqual(shown, expected)

    def test_ntf_tables_save_as_the_reference_does(self) -> None:
        made_up = self.folder / "made up.NTF"
        made_up.write_bytes(self.make_files.ntf(9, random.Random(1)))
        for seed, path in enumerate([*sorted((SHARED / "data/closers").glob("*.NTF")), *[made_up] * 20]):
            dice = random.Random(seed)
            types, rows = self.reference.read_ntf(path.read_bytes())

            def set_cell(row: int) -> str:
                column = types.index(dice.choice(sorted(set(types))))
                value = rows[row][column] = {8: dice.choice(TEXTS), 9: dice.randint(-4000, 4000) / 8,
                                             12: dice.randrange(2)}.get(types[column], dice.randint(-128, 127))
                return f"set {row} {column} {value}"

            with self.subTest(path.name, seed=seed):
                edits = edit_rows(dice, rows, ["" if kind == 8 else 0 for kind in types], False, set_cell)
                self.assert_saves(path, edits, self.reference.write_ntf(types, rows))
                self.assertEqual(self.reference.read_ntf(self.saved.read_bytes()), (types, rows))

    def test_text_tables_save_as_the_reference_does(self) -> None:
        path = self.folder / "en-US.bin"
        for seed in range(40):
            dice = random.Random(seed)
            path.write_bytes(self.make_files.ltex(seed, dice))
            rows, lines = self.reference.read_ltex(path.read_bytes()), ""
            for _ in range(12):
                used = [row[0] for row in rows]
                at, key = dice.randrange(len(rows) or 1), dice.choice(sorted(set(range(99)) - set(used)))
                verb = dice.choice(["id", "text", "delete", "insert"]) if rows else "insert"
                if verb == "insert":
                    lines += f"insert {at}\n"
                    rows.append([max(used, default=0) + 1, ""])
                elif verb == "delete":
                    lines += f"delete {at} 1\n"
                    del rows[at]
                else:
                    column, value = (0, key) if verb == "id" else (1, dice.choice(TEXTS))
                    lines += f"set {at} {column} {value}\n"
                    rows[at][column] = value
                rows.sort()
            with self.subTest(seed):
                self.assert_saves(path, lines, self.reference.write_ltex(rows))
                self.assertEqual(self.reference.read_ltex(self.saved.read_bytes()), rows)

    def test_maps_save_as_the_reference_does(self) -> None:
        path = self.folder / "Western.nfmap"
        path.write_bytes(self.make_files.nfmap(5, random.Random(1)))
        for seed in range(5):
            with self.subTest(seed):
                asset, grids = self.reference.read_nfmap(path.read_bytes())
                edits = edit_map(random.Random(seed), grids)
                self.assert_saves(path, edits, self.reference.write_nfmap(asset, grids))
                self.assertTrue(self.reference.read_nfmap(self.saved.read_bytes()) == (asset, grids))
                self.assertIn("0 errors, 0 warnings", run(CLI, "check", self.saved))

    def test_render_shows_the_true_heights_of_a_lopsided_map(self) -> None:
        """Three grids lie along X, and a fourth beside the first along Z."""
        path = self.folder / "Western.nfmap"
        path.write_bytes(self.make_files.nfmap(4, random.Random(1)))
        phase = random.Random(1).uniform(0, math.tau)
        printed = run(CLI, "render", path, "--grey16", "-o", self.saved).splitlines()
        self.assertEqual(printed[1], "769 × 513 pixels; the first is at X -512, Z -512")
        low, high = map(float, printed[0].split()[2::2])
        lines = read_grey16(self.saved.read_bytes())
        present = {(256 * (grid_y - 63) + 16 * x + right, 256 * (grid_x - 63) + 16 * y + down)
                   for grid_x, grid_y, cells in self.reference.read_nfmap(path.read_bytes())[1] for x, y, _ in cells
                   for down in range(17) for right in range(17)}
        greys = [lines[z][x] for x, z in present]
        self.assertEqual((min(greys), max(greys)), (0, 65535))
        self.assertEqual(sum(greys), sum(sum(line) for line in lines), "a missing cell is 0")
        error = max(abs(low + grey * (high - low) / 65535
                        - self.make_files.terrain_height(2 * x - 512, 2 * z - 512, phase))
                    for (x, z), grey in zip(present, greys))
        # Below 256, halves are an eighth apart at the most.
        self.assertLess(error, 0.07)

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
    sys.path.append(str(SHARED / "tools"))
    unittest.main(argv=sys.argv[:1])
