"""Overwrites files in every way that the command line can, and gets their earlier bytes back.

    restore_command_test.py CLI
"""

import contextlib
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CLI = Path(sys.argv[1]).resolve()
SAMPLES = Path(__file__).resolve().parents[2] / "resources/samples"


class RestoreCommandTest(unittest.TestCase):
    def setUp(self) -> None:
        home = self.enterContext(tempfile.TemporaryDirectory(suffix=" Bücher"))
        self.enterContext(contextlib.chdir(home))
        os.environ.update(XDG_DATA_HOME=f"{home}/data", XDG_CONFIG_HOME=f"{home}/config")
        shutil.copytree(SAMPLES, "game")

    def cli(self, line: str, status: int = 0) -> str:
        result = subprocess.run([CLI, *shlex.split(line)], stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                encoding="utf-8", check=False)
        self.assertEqual(result.returncode, status, f"{line}\n{result.stdout}")
        return result.stdout

    def test_every_overwrite_can_be_undone(self) -> None:
        shutil.copytree("game", "mod")
        self.cli("set mod/Bestiary.tbl --row 0 ID=900 --in-place")
        self.cli("set mod/en-US.bin --row 0 text=Hail --in-place")
        self.cli("diff game mod --patch mod.rowpatch", 1)
        for line, *names in [
                ("set game/en-US.bin --row 0 text=Hail --in-place", "en-US.bin"),
                ("set game/en-US.bin --row 0 text=Hail -o game/en-US.bin", "en-US.bin"),
                ("set game/en-US.bin --row 0 text=Hail -o game/SATCHEL.NTF", "SATCHEL.NTF"),
                ("sql game 'UPDATE Bestiary SET ID = ID + 1000' --in-place", "Bestiary.tbl"),
                ("patch game mod.rowpatch --in-place", "Bestiary.tbl", "en-US.bin"),
                ("merge game/en-US.bin game/en-US.bin mod/en-US.bin --in-place", "en-US.bin"),
                ("replace game/outpost.pack game/armoury.xlc --entry 0 --in-place", "outpost.pack"),
                ("extract game/outpost.pack --entry 0 -o game/LanternIsle.nfmap", "LanternIsle.nfmap")]:
            self.cli(line)
            for name in names:
                self.assertNotEqual(Path("game", name).read_bytes(), (SAMPLES / name).read_bytes(), line)
                self.cli(f"restore game/{name} last")
                self.assertEqual(Path("game", name).read_bytes(), (SAMPLES / name).read_bytes(), line)
        self.assertEqual(sorted(os.listdir("game")), sorted(os.listdir(SAMPLES)))

    def test_versions_are_listed_compared_and_restored(self) -> None:
        path = Path("my mods/검 ü.bin")
        path.parent.mkdir()
        shutil.copyfile("game/en-US.bin", path)
        path.chmod(0o640)
        self.assertIn("no earlier version", self.cli(f"restore '{path}'"))
        self.cli(f"set '{path}' --row 0 text=One --in-place")
        self.cli(f"set '{path}' --row 0 text=Two -o '{path}'")
        latest = path.read_bytes()
        self.assertRegex(self.cli(f"restore '{path}'"), r"\A1\t[-0-9]{10} [:0-9]{8}\t[0-9,]+ bytes\n2\t.*\n\Z")
        self.assertIn('"One" -> "Two"', self.cli(f"restore '{path}' 2 --diff", 1))
        self.cli(f"restore '{path}' 2 -o copy.bin")
        self.assertIn(",One\n", self.cli("export copy.bin"))
        self.assertEqual(path.read_bytes(), latest)
        self.cli(f"restore '{path}' first")
        self.assertEqual(path.read_bytes(), (SAMPLES / "en-US.bin").read_bytes())
        self.assertEqual(path.stat().st_mode & 0o777, 0o640)
        path.unlink()
        self.cli(f"restore '{path}' 3")
        self.assertEqual(path.read_bytes(), latest)

    def test_mistakes_change_nothing(self) -> None:
        self.cli("set game/en-US.bin --row 0 text=One --in-place")
        for line, cause in [("game/en-US.bin 2", 'no version "2"'), ("game/en-US.bin --diff", "give a VERSION"),
                            ("game/en-US.bin 1 --entry 0", "a whole file"), ("typo.bin", "no such file")]:
            self.assertIn(cause, self.cli(f"restore {line}", 2))
        self.assertIn(",One\n", self.cli("export game/en-US.bin"))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
