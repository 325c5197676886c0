"""Past a limit, every command refuses at once and names it. Within the limits, a small file cannot make one run away.

    limits_test.py CLI
"""

import os
import struct
import subprocess
import sys
import unittest
from pathlib import Path

from hostile_files import MEBIBYTE, CappedTest, ltex, pakd, tbl, utf16, write, xlce

MANUAL = (Path(__file__).resolve().parents[2] / "docs/limits.md").read_text()
ID, STRING = ("ID", 3), 130
STRING_SCHEMA = "fields: [{name: text, type: str_ofs64}]\n"


def sharing_ltex(rows: int, units: int) -> bytes:
    """Every other row points into the middle of the one string."""
    return ltex(((row + 1, row % 2 * (row % units)) for row in range(rows)), utf16("a" * units))


class RefusalTest(CappedTest):
    def assert_refused(self, line: str, limit: str) -> None:
        with self.subTest(line):
            self.assertRegex(self.cli(line, 1, 2), f"(limit of|at most|takes 1 to) {limit}\\b")
            self.assertIn(f" {limit} ", MANUAL)
            self.assertFalse(Path("out").exists())

    def test_each_limit_on_a_file(self) -> None:
        deep = b""
        for _ in range(17):
            deep = pakd([deep])
        map_start = struct.pack("<4sIIx", b"NFMP", 4, 16042)
        long_text = utf16("a" * (MEBIBYTE // 2 + 1))
        for name, limit, content in [
                ("rows.xlc", "50,000,000", xlce(50_000_001, 1)),
                ("row size.xlc", "65,536", xlce(1, 65_537)),
                ("row size.tbl", "65,536", tbl([ID], 65_540)),
                ("columns.ntf", "65,536", struct.pack("<II", 65_537, 2)),
                ("name.tbl", "1,024", tbl([("n" * 1_024, 3)], 4)),
                ("names.tbl", "262,144", tbl([("\ud800" * 1_023, 3)] * 16_384, 65_536)),
                ("string.bin", "1,048,576", ltex([(1, 0)], long_text)),
                ("string.ntf", "1,048,576", struct.pack("<4I", 1, 8, 1, len(long_text) // 2) + long_text + bytes(4)),
                ("entries.pack", "65,536", pakd([b""] * 65_537)),
                ("nested entries.pack", "65,536", pakd([pakd([b""] * 40_000)] + [b""] * 40_000)),
                ("nesting.pack", "16", deep),
                ("wide xlce.pack", "1,048,576", pakd([xlce(0, 65_536)] * 60_000)),
                ("wide pgrs.pack", "1,048,576", pakd([b"PGRS\xff\xff\0\0"] * 60_000)),
                ("wide tbl.pack", "1,048,576", pakd([tbl([ID], 65_536)] * 60_000)),
                ("grids.nfmap", "65,536", map_start + struct.pack("<I", 65_537)),
                ("cells.nfmap", "8,388,608", map_start + struct.pack("<4I", 1, 0, 0, 8_388_609))]:
            write(name, content)
            self.assert_refused(f"check '{name}'", limit)
            self.assert_refused(f"export '{name}' -o out", limit)

    def test_a_huge_file_is_not_read(self) -> None:
        write("a.xlc", xlce(1, 1, b"a"))
        for name, size, line in [("huge.tbl", 2_147_483_647, "info huge.tbl"),
                                 ("huge.csv", 2_147_483_647, "import a.xlc huge.csv -o out"),
                                 ("huge.rowpatch", 268_435_456, "patch a.xlc huge.rowpatch -o out"),
                                 ("huge.yaml", 4_194_304, "info a.xlc --schema huge.yaml")]:
            write(name, "")
            os.truncate(name, size + 1)
            self.assert_refused(line, f"{size:,}")

    def test_a_million_cells_in_one_long_string(self) -> None:
        count, text = 1_000_000, "a" * 400_000
        write("schemas/a.yaml", "name: a\n" + STRING_SCHEMA)
        write("a.bin", sharing_ltex(count, len(text)))
        write("a.tbl", tbl([ID, ("text", STRING)], 16, struct.pack("<QQ", 1, 16 * count) * count, utf16(text)))
        write("a.xlc", xlce(count, 8, struct.pack("<Q", 16 + 8 * count) * count + text.encode() + b"\0"))
        write("a.csv", "text\nb\n")
        write("a.rowpatch", "rowsmith patch 1\ntable a\nset @0 text b\n")
        for name in ("a.bin", "a.tbl", "a.xlc"):
            for line in ("info {0}", "check {0}", "roundtrip {0}", "export {0}", "export {0} --format sqlite -o out",
                         "set {0} --row 0 text=b -o out", "import {0} a.csv -o out", "patch {0} a.rowpatch -o out",
                         "sql {0} 'SELECT * FROM a ORDER BY text'", "search {0} a", "diff {0} {0}",
                         "merge {0} {0} {0} -o out", "schema guess {0}"):
                with self.subTest(line.format(name)):
                    self.assertRegex(self.cli(line.format(name), 1, 2), r"their text is past the limit of [\d,]+ bytes")
                    self.assertFalse(Path("out").exists())

    def test_rows_of_size_zero(self) -> None:
        write("a.xlc", xlce(50_000_000, 0))
        write("a.pgrs", b"PGRS\0\0\xff\xff")
        write("a.ntf", struct.pack("<II", 0, 50_000_000))
        write("a.tbl", tbl([ID], 4, bytes(4)).replace(struct.pack("<Q", 4), bytes(8), 1))
        for name, cause in [("a.xlc", "row_size is 0"), ("a.pgrs", "row_size is 0"), ("a.tbl", "RecordSize is 0"),
                            ("a.ntf", "the count of columns is 0")]:
            self.assertIn(cause, self.cli(f"export {name}", 2))

    def test_pack_entries_that_overlap(self) -> None:
        start = 12 + 4 * 65_535
        offsets = [start, start + MEBIBYTE] * 32_768
        write("a.pack", struct.pack("<4sI65536I", b"pakd", 65_535, *offsets) + bytes(MEBIBYTE))
        self.assertIn("lies before the end of the entry before it", self.cli("export a.pack -o out", 2))

    def test_schemas_that_expand(self) -> None:
        write("a.xlc", xlce(1, 1, b"a"))
        fields = "fields:\n" + "".join(f"- {{name: f{number}, type: u8, KEY: *long}}\n" for number in range(5_000))
        long = "doc: &long " + "0" * 500_000 + "\n"
        enum = "enums:\n  e: &e {" + ", ".join(f"{number}: name" for number in range(5_000)) + "}\n"
        for name, limit, text in [
                ("doc.yaml", "4,194,304", long + fields.replace("KEY", "doc")),
                ("offset.yaml", "4,194,304", long + fields.replace("KEY", "offset")),
                ("enums.yaml", "4,194,304", enum + "".join(f"  e{number}: *e\n" for number in range(5_000))),
                ("count.yaml", "65,536", "fields: [{name: a, count: 65536}, {name: b, count: 65536}]"),
                ("dots.sheet.toml", "10,000", "a." * 100_000 + "a = 1"),
                ("count.sheet.toml", "65,536", "array_count = 65536\n"
                                               "columns = [{name = 'a', array_count = 65536, type = 'int8'}]")]:
            write(name, text)
            self.assert_refused(f"info a.xlc --schema {name}", limit)

    def test_schemas_that_nest(self) -> None:
        write("a.xlc", xlce(1, 1, b"a"))
        laughs = "".join(f"- &n{level + 1} [{f'*n{level}, ' * 9}]\n" for level in range(30))
        for name, cause, text in [("laughs.yaml", "a field must be a mapping", "doc: &n0 ha\nfields:\n" + laughs),
                                  ("loop.yaml", "a field must be a mapping", "fields: &all [*all]"),
                                  ("deep.yaml", "nests too deeply", "doc: " + "[" * 100_000),
                                  ("deep.sheet.toml", "nested", "a = " + "[" * 100_000)]:
            write(name, text)
            with self.subTest(name):
                self.assertIn(cause, self.cli(f"info a.xlc --schema {name}", 2))

    def test_a_long_key(self) -> None:
        write("a.yaml", "key: text\n" + STRING_SCHEMA)
        write("long.xlc", xlce(1, 8, struct.pack("<Q", 24) + b"k" * 1_025 + b"\0"))
        write("short.xlc", xlce(1, 8, struct.pack("<Q", 24) + b"k" * 1_024 + b"\0"))
        self.assert_refused("info long.xlc --schema a.yaml", "1,024")
        self.assert_refused(f"set short.xlc --schema a.yaml --row 0 text={'k' * 1_025} -o out", "1,024")

    def test_too_many_columns_for_sql(self) -> None:
        write("a.xlc", xlce(0, 2_001))
        self.assert_refused("sql a.xlc 'SELECT 1 FROM a'", "2,000")
        self.assert_refused("export a.xlc --format sqlite -o out", "2,000")


class WithinLimitsTest(CappedTest):
    def finishes(self, *lines: str) -> None:
        for line in lines:
            with self.subTest(line):
                self.cli(line, 0, 1, output=subprocess.DEVNULL, mebibytes=1_024, seconds=10)

    def every_command_finishes(self, name: str, cell: str, *more: str) -> None:
        self.finishes(f"set old/{name} --row 1 {cell} -o new/{name}", f"info old/{name}", "check old",
                      f"roundtrip old/{name}", f"export old/{name} -o a.csv", f"export old/{name} --format jsonl",
                      "search old b", "diff old new --patch a.rowpatch", f"patch old/{name} a.rowpatch -o patched",
                      f"diff old/{name} new/{name} --bytes --aligned",
                      f"merge new/{name} old/{name} old/{name} -o merged", *more)

    def setUp(self) -> None:
        super().setUp()
        Path("new").mkdir()

    def test_as_much_shared_text_as_may_be(self) -> None:
        write("old/a.bin", sharing_ltex(1_000, 69_000))
        self.every_command_finishes("a.bin", "text=b", "export old -o a.sqlite",
                                    "sql old 'SELECT id FROM a ORDER BY text'")

    def test_every_row_with_one_id(self) -> None:
        write("old/a.bin", ltex([(7, 0)] * 200_000, utf16("a")))
        write("all/a.bin", ltex([(7, 0)] * 200_000, utf16("b")))
        self.every_command_finishes("a.bin", "text=b", "diff old all --patch all.rowpatch",
                                    "patch old all.rowpatch -o out", "merge old/a.bin new/a.bin all/a.bin -o merged")

    def test_the_widest_row(self) -> None:
        write("old/a.xlc", xlce(2, 65_536, bytes(2 * 65_536)))
        write("all/a.xlc", xlce(2, 65_536, b"\1" * 2 * 65_536))
        self.every_command_finishes("a.xlc", "unk_0x00=1", "import all/a.xlc a.csv -o out.xlc", "diff old all",
                                    "diff old all --patch all.rowpatch", "patch old all.rowpatch -o out",
                                    "schema guess old/a.xlc")

    def test_the_most_entries(self) -> None:
        write("old/a.pack", pakd([xlce(1, 1, b"a")] * 65_536))
        self.finishes("set old/a.pack --entry 65535 --row 0 unk_0x00=1 -o new/a.pack", "info old/a.pack", "check old",
                      "roundtrip old", "search old 5", "diff old new", "sql old 'SELECT * FROM entry_7'")

    def test_many_ids_of_one_long_text(self) -> None:
        write("old/en-US.bin", ltex([(1, 0)], utf16("b" * 500_000)))
        write("old/a.tbl", tbl([ID, ("localizedTextIdName", 3)], 8,
                               b"".join(struct.pack("<II", row, 1) for row in range(20_000))))
        self.finishes("search old b", "uses old en-US 1", "check old")

    def test_zeros_that_are_nearly_padding(self) -> None:
        write("a.yaml", "header: {row_count: 1, row_size: 1, row_offset: 0, padding: {at_least: 65536}}")
        write("a.dat", (b"a" + bytes(65_535)) * 64)
        self.finishes("info a.dat --schema a.yaml")

    def test_the_largest_schema(self) -> None:
        write("a.xlc", xlce(1, 1, b"a"))
        write("a.yaml", "doc: [" + "0," * (2 * MEBIBYTE - 4) + "]")
        self.finishes("info a.xlc --schema a.yaml")


if __name__ == "__main__":
    unittest.main(argv=[sys.argv[0], *sys.argv[2:]])
