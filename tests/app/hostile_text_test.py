"""Text from a file stays text on a terminal, in SQL and in the names of exported files.

    hostile_text_test.py CLI
"""

import contextlib
import csv
import io
import json
import os
import pty
import shlex
import sqlite3
import struct
import sys
import tty
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from hostile_files import CappedTest, ltex, pakd, tbl, utf16, write, xlce

# It would set the title, clear the screen by the 8-bit code, overwrite its line and reverse the rest.
TEXT = "x\x1b]0;owned\x07\x9b2J\r\x7f\u202ey"
ESCAPED = r"x\x1b]0;owned\x07\x9b2J\x0d\x7f\u202ey"
CONTROLS = "[\0-\x08\x0b-\x1f\x7f-\x9f\u202e]"


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def files_below(folder: str) -> set[str]:
    return {str(path.relative_to(folder)) for path in Path(folder).rglob("*") if path.is_file()}


def write_named_pack(path: str, names: list[str]) -> None:
    """A table for each name, which holds its entry's number."""
    write(path, pakd([xlce(1, 1, bytes([entry])) for entry in range(len(names))]))
    for entry, name in enumerate(names):
        write(f"{Path(path).parent}/schemas/{entry}.yaml",
              json.dumps({"name": name, "match": {"file": "*", "entry": entry}}, ensure_ascii=False))


class TerminalTest(CappedTest):
    def setUp(self) -> None:
        super().setUp()
        os.environ["NO_COLOR"] = "1"
        for folder, text in {"old": "a", "new": TEXT, "other": TEXT + "!"}.items():
            write(f"{folder}/en-US.bin", ltex([(1, 0)], utf16(text)))
            write(f"{folder}/{TEXT}.tbl", tbl([("ID", 3), ("localizedTextIdName", 3), (TEXT, 130)], 16,
                                              struct.pack("<IIQ", 1, 1, 16), utf16(text)))

    def on_terminal(self, line: str) -> str:
        screen, terminal = pty.openpty()
        tty.setraw(terminal)

        def read_screen() -> str:
            shown = bytearray()
            with open(screen, "rb", buffering=0) as source, contextlib.suppress(OSError):
                while True:
                    shown += source.read(4096)
            return shown.decode()

        with ThreadPoolExecutor() as reader:
            shown = reader.submit(read_screen)
            with open(terminal, "wb"):
                messages = self.cli(line, 0, 1, 2, output=terminal)
            return shown.result() + messages

    def test_reports_and_messages_are_escaped_everywhere(self) -> None:
        write("key.yaml", json.dumps({TEXT: 1}))
        write("a.csv", f'id,"{TEXT}"\n1,1\n')
        write("a.rowpatch", f"rowsmith patch 1\ntable a\nset 1 text {json.dumps(TEXT)} -> b\n")
        write_named_pack("pack/a.pack", [TEXT])
        old, new, other = (shlex.quote(f"{folder}/{TEXT}.tbl") for folder in ("old", "new", "other"))
        for line in (f"info {new}", "info pack/a.pack", "check new", "diff old new", f"diff {old} {new} --bytes",
                     "search new owned", "uses new en-US 1", f"merge {old} {new} {other} -o out",
                     f"set {new} --row 5 ID=1 -o out", f"git-diff -- {new} {old} . . {new} . .",
                     "info new/en-US.bin --schema key.yaml", "import new/en-US.bin a.csv -o out",
                     "patch old/en-US.bin a.rowpatch -o out"):
            for printed in (self.cli(line, 0, 1, 2), self.on_terminal(line)):
                with self.subTest(line):
                    self.assertIn(ESCAPED, printed)
                    self.assertNotRegex(printed, CONTROLS)

    def test_data_is_escaped_on_a_terminal(self) -> None:
        write("a.sheet.toml", f"name = {json.dumps(TEXT)}\ntype = 'int8'")
        for line in ("export new/en-US.bin", "export new/en-US.bin --format tsv", "export new/en-US.bin --format jsonl",
                     "sql new 'SELECT text FROM \"en-US\"'", shlex.join(["schema", "guess", f"new/{TEXT}.tbl"]),
                     "schema convert a.sheet.toml"):
            with self.subTest(line):
                self.assertIn("]0;owned", self.on_terminal(line))
                self.assertNotRegex(self.on_terminal(line), CONTROLS)
        self.assertEqual(self.on_terminal("export new/en-US.bin --format tsv"), f'id\ttext\n1\t"{ESCAPED}"\n')

    def test_data_is_exact_in_a_pipe(self) -> None:
        self.assertEqual(list(csv.reader(io.StringIO(self.cli("export new/en-US.bin"))))[1], ["1", TEXT])
        self.assertEqual(json.loads(self.cli("export new/en-US.bin --format jsonl"))["text"], TEXT)

    def test_a_patch_is_safe_to_show(self) -> None:
        self.cli("diff old/en-US.bin new/en-US.bin --patch a.rowpatch", 1)
        self.assertIn("]0;owned", Path("a.rowpatch").read_text())
        self.assertNotRegex(Path("a.rowpatch").read_bytes().decode(), CONTROLS)


class SqlNamesTest(CappedTest):
    def tables_in(self, database: str) -> dict[str, list[tuple[int, ...]]]:
        connection = self.enterContext(contextlib.closing(sqlite3.connect(database)))
        return {name: connection.execute(f"SELECT * FROM {quoted(name)}").fetchall()
                for name, in connection.execute("SELECT name FROM sqlite_schema")}

    def test_columns(self) -> None:
        names = ["ID", 'a" TEXT); DROP TABLE a; --', "b'; --", "c HIDDEN", "[d]`", "?1", "select", "rowid", "id", "\n"]
        write("a.tbl", tbl([(name, 3) for name in names], 40, struct.pack("<10I", *range(10))))
        names[8] = "id_2"
        self.cli("export a.tbl -o a.sqlite")
        self.assertEqual(self.tables_in("a.sqlite"), {"a": [tuple(range(10))]})
        for name in names:
            update = f"UPDATE a SET {quoted(name)} = {quoted(name)} + 100"
            self.cli(shlex.join(["sql", "a.tbl", update, "--in-place"]))
        self.assertEqual(json.loads(self.cli("sql a.tbl 'SELECT * FROM a' --format jsonl")),
                         {name: 100 + number for number, name in enumerate(names)})

    def test_tables(self) -> None:
        names = {'a" (x); DROP TABLE b; --': 'a" (x); DROP TABLE b; --', "sqlite_schema": "_sqlite_schema",
                 "b\0c": "b_c", "json_each": "json_each"}
        write_named_pack("game/a.pack", list(names))
        for source in ("game", "game/a.pack"):
            self.cli(f"export {source} -o a.sqlite")
            self.assertEqual(self.tables_in("a.sqlite"), {name: [(at,)] for at, name in enumerate(names.values())})
        for entry, name in enumerate(names.values()):
            self.assertEqual(self.cli(shlex.join(["sql", "game", f"SELECT * FROM {quoted(name)}"])),
                             f"unk_0x00\n{entry}\n")

    def test_tables_that_share_a_name(self) -> None:
        write_named_pack("game/sqlite_a.pack", ["t_2", "t", "T"])
        for source in ("game", "game/sqlite_a.pack"):
            self.cli(f"export {source} -o a.sqlite")
            self.assertEqual(sorted(self.tables_in("a.sqlite").values()), [[(0,)], [(1,)], [(2,)]])


class FileNamesTest(CappedTest):
    def test_an_entrys_name_makes_one_plain_file(self) -> None:
        write_named_pack("game/a.pack", ["../../up", "/root", "..\\c:\0\x1b\n*", "nul", "물" * 300])
        expected = {"0._up.csv", "1._root.csv", "2._c_.csv", "3.nul.csv", f"4.{'물' * 40}.csv"}
        self.cli("export game/a.pack -o out/pack")
        self.cli("export game -o out/folder")
        self.assertEqual(files_below("out"),
                         {f"{folder}/{name}" for folder in ("pack", "folder/a") for name in expected})

    def test_no_two_tables_get_one_file(self) -> None:
        for number, name in enumerate(("a.xlc", "a.xlce", "a.xlc.xlc", "A.XLC", " ..xlc")):
            write(f"game/{name}", xlce(1, 1, bytes([number])))
        self.cli("export game -o out")
        self.assertEqual(len({name.lower() for name in files_below("out")}), 5)
        self.assertIn(" ..xlc.csv", files_below("out"))
        self.cli("import game out --in-place")
        self.assertEqual(Path("game/a.xlc.xlc").read_bytes(), xlce(1, 1, b"\2"))

    def test_a_patch_stays_within_its_folder(self) -> None:
        table = xlce(1, 1, b"a")
        write("outside.xlc", table)
        write("game/a.xlc", table)
        Path("game/link").symlink_to("..")
        Path("game/link.xlc").symlink_to("../outside.xlc")
        for cause, names in {"is not a path within the folder": [
                                 "../outside.xlc", str(Path("outside.xlc").resolve()), "..\\outside.xlc", "c:a.xlc",
                                 ".. /outside.xlc", "a.xlc:stream", "a.xlc\0", ""],
                             "names a device": ["NUL", "sub/com1.xlc", "con .xlc"],
                             "symbolic link": ["link/outside.xlc", "link.xlc"]}.items():
            for name in names:
                write("a.rowpatch", f"rowsmith patch 1\ntable {json.dumps(name)}\nset @0 unk_0x00 1\n")
                with self.subTest(name):
                    self.assertIn(cause, self.cli("patch game a.rowpatch --in-place", 2))
                    self.assertEqual(Path("outside.xlc").read_bytes(), table)


if __name__ == "__main__":
    unittest.main(argv=[sys.argv[0], *sys.argv[2:]])
