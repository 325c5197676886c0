"""Runs diff, patch and merge as a user would, and under git with the lines that the manual gives.

    mods_command_test.py CLI
"""

import contextlib
import os
import pty
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CLI = Path(sys.argv[1]).resolve()
PROJECT = Path(__file__).resolve().parents[2]
SAMPLES = PROJECT / "resources/samples"
WILDSTAR = PROJECT.parent / "shared/data/wildstar"
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith(("GIT_", "NO_COLOR"))} | {
    "PATH": f"{CLI.parent}{os.pathsep}{os.environ['PATH']}", "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}


class ModsCommandTest(unittest.TestCase):
    def setUp(self) -> None:
        self.enterContext(contextlib.chdir(self.enterContext(tempfile.TemporaryDirectory())))
        for folder in ("game", "mod"):
            shutil.copytree(SAMPLES, folder)

    def run_line(self, line: str, status: int = 0) -> str:
        result = subprocess.run(shlex.split(line), env=ENVIRONMENT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                encoding="utf-8", check=False)
        self.assertEqual(result.returncode, status, f"{line}\n{result.stdout}")
        return result.stdout

    def cli(self, line: str, status: int = 0) -> str:
        return self.run_line(f"rowsmith-cli {line}", status)

    def assert_same(self, one: str, other: str) -> None:
        self.assertEqual(Path(one).read_bytes(), Path(other).read_bytes())

    def test_one_patch_carries_a_folder_of_every_format(self) -> None:
        for edit in ("SATCHEL.NTF --row 1 name=Pouch", "en-US.bin --row 0 text=Hail", "Bestiary.tbl --row 0 ID=900",
                     "LanternIsle.nfmap --row 0 height[0][3]=7", "armoury.xlc --row 0 name=Pike"):
            self.cli(f"set mod/{edit} --in-place")
        self.assertIn('-> "Pouch"\n', self.cli("diff game mod", 1))
        self.cli("diff game mod --patch mod.rowpatch", 1)
        self.assertIn("several files", self.cli("patch game/en-US.bin mod.rowpatch --in-place", 2))
        self.cli("patch game mod.rowpatch -o out")
        self.assert_same("out/LanternIsle.nfmap", "mod/LanternIsle.nfmap")
        self.cli("patch game mod.rowpatch --in-place")
        self.assertEqual(self.cli("diff game mod"), "")
        self.assertEqual(self.cli("patch game mod.rowpatch --in-place").count(": no change\n"), 5)
        Path("mod/Bestiary.tbl").rename("mod/Beasts.tbl")
        self.assertEqual(self.cli("diff game mod", 1), "Beasts.tbl: added\nBestiary.tbl: removed\n")
        self.assertIn("Beasts.tbl: it was added", self.cli("diff game mod --patch mod.rowpatch", 2))

    def test_a_merge_that_leaves_something_out_is_not_clean(self) -> None:
        self.cli("set mod/Bestiary.tbl --row 0 health=1 --in-place")
        Path("theirs.tbl").write_bytes(Path("game/Bestiary.tbl").read_bytes().replace("health".encode("utf-16-le"),
                                                                                     "hitpts".encode("utf-16-le")))
        self.assertIn("not carried over", self.cli("merge game/Bestiary.tbl mod/Bestiary.tbl theirs.tbl -o out.tbl", 1))
        self.assert_same("out.tbl", "mod/Bestiary.tbl")

    def test_a_pack_is_patched_whole_or_by_entry(self) -> None:
        self.cli("replace game/outpost.pack game/armoury.xlc --entry 0/1 --in-place")
        options = "--entry 0/1 --schema game/schemas/armoury.yaml"
        self.cli(f"set game/outpost.pack {options} --row 0 name=Pike -o mod.pack")
        self.cli(f"diff game/outpost.pack mod.pack {options} --patch p", 1)
        self.cli(f"patch game/outpost.pack p {options} -o out.pack")
        self.assert_same("out.pack", "mod.pack")
        self.cli("patch game/armoury.xlc p --in-place")
        self.assertIn("Pike", self.cli("export game/armoury.xlc"))

    def test_mismatches_decide_what_is_written(self) -> None:
        head = "rowsmith patch 1\ntable SATCHEL.NTF\n"
        Path("stale").write_text(head + "set @0 name Nothing -> Pouch\n")
        Path("lost").write_text(head + "set 999999 price 1\n")
        Path("broken").write_text(head + "set @0\n")
        for patches, message in {"stale --strict": "another old value", "stale lost": "lost: line 3",
                                 "stale broken": "broken: line 3"}.items():
            self.assertIn(message, self.cli(f"patch game {patches} --in-place", 2))
        self.cli("patch game stale --keep --in-place", 1)
        self.assert_same("game/SATCHEL.NTF", "mod/SATCHEL.NTF")
        self.assertIn("stale: line 3", self.cli("patch game stale lost --partial --in-place", 1))
        self.assertIn("Pouch", self.cli("export game/SATCHEL.NTF"))

    def test_conflicts_stop_a_merge_unless_a_side_is_preferred(self) -> None:
        for side in ("ours", "theirs"):
            self.cli(f"set game/SATCHEL.NTF --row 0 name={side} -o {side}")
        self.assertIn('ours "ours", theirs "theirs"', self.cli("merge game/SATCHEL.NTF ours theirs -o out", 1))
        self.assertFalse(Path("out").exists())
        self.cli("merge game/SATCHEL.NTF ours theirs --prefer theirs -o out")
        self.assert_same("out", "theirs")

    def test_only_a_terminal_gets_colour_and_no_text_drives_it(self) -> None:
        self.cli("set mod/en-US.bin --row 0 text=\x1b[2J --in-place")
        self.assertNotIn("\x1b", self.cli("diff game mod", 1))
        screen, terminal = pty.openpty()
        subprocess.run([CLI, "diff", "game", "mod"], stdout=terminal, env=ENVIRONMENT, check=False)
        os.close(terminal)
        with open(screen, "rb") as shown:
            self.assertIn(b"\x1b[32m\\x1b[2J\x1b[0m", shown.readline() + shown.readline())

    def test_git_diffs_and_merges_with_the_lines_in_the_manual(self) -> None:
        section = (PROJECT / "docs/mods.md").read_text().partition("\n## Git\n")[2]
        attributes, settings = re.findall(r"```\w*\n(.*?)```", section, re.DOTALL)[:2]
        Path(".gitattributes").write_text(attributes)
        for line in ("git init -b main", "git config user.name A", "git config user.email a@example.invalid",
                     *settings.splitlines(), "git add .", "git commit -m base", "git branch theirs", "git branch clash"):
            self.run_line(line)
        for branch, cell in {"theirs": "name=Pouch", "clash": "price=5", "main": "price=4"}.items():
            self.run_line(f"git switch {branch}")
            self.cli(f"set game/SATCHEL.NTF --row 0 {cell} --in-place")
            self.assertRegex(self.run_line("git diff"), rf"^game/SATCHEL.NTF: 1 cell .*\n~ \d+ {cell.split('=')[0]}: ")
            self.run_line("git commit -am edit")
        self.run_line("git merge theirs --no-edit")
        self.cli("set mod/SATCHEL.NTF --row 0 name=Pouch price=4 --in-place")
        self.assert_same("game/SATCHEL.NTF", "mod/SATCHEL.NTF")
        self.assertIn("price: changed in two ways", self.run_line("git merge clash --no-edit", 1))
        self.assert_same("game/SATCHEL.NTF", "mod/SATCHEL.NTF")
        self.run_line("git merge --abort")
        self.run_line("git rm game/en-US.bin")
        self.assertIn("game/en-US.bin: removed\n", self.run_line("git diff HEAD"))

    @unittest.skipUnless(WILDSTAR.exists(), "the game's files lie outside the project")
    def test_a_mod_of_a_real_table_is_carried_onto_an_update(self) -> None:
        shutil.copy(WILDSTAR / "tbl/DyeColorRamp.tbl", "base.tbl")
        shutil.copy(WILDSTAR / "csv/DyeColorRamp.csv", "update.csv")
        self.cli("import base.tbl update.csv -o newer.tbl")
        self.cli("diff base.tbl newer.tbl", 1)
        mod = "UPDATE {0} SET rampIndex = 777 WHERE ID IN (2, 3); INSERT INTO {0} (ID, rampIndex) VALUES (9000, 5)"
        self.cli(f"sql base.tbl '{mod.format('base')}' -o mod.tbl")
        self.cli(f"sql newer.tbl '{mod.format('newer')}' -o wanted.tbl")
        self.cli("diff base.tbl mod.tbl --patch mod.rowpatch", 1)
        self.cli("patch newer.tbl mod.rowpatch -o patched.tbl")
        self.assert_same("patched.tbl", "wanted.tbl")
        self.cli("merge base.tbl newer.tbl mod.tbl -o merged.tbl")
        self.assert_same("merged.tbl", "wanted.tbl")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
