"""Has the window edit and save a nested pack, and compares the result with an independent writer's.

    pack_test.py SHARED WORKBENCH_TEST
"""

import importlib
import os
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

SKIPPED = 77


def main(shared: Path, workbench_test: str) -> int:
    if not (shared / "tools/reference.py").exists():
        return SKIPPED
    sys.path.insert(0, str(shared / "tools"))
    reference = importlib.import_module("reference")
    prices = reference.write_xlce([[struct.pack("<HBx", *row)] for row in [(999, 1), (1200, 5), (40000, 1)]], 4)
    weapons = reference.write_xlce(
        [[struct.pack("<Hh", key, attack), name]
         for key, attack, name in [(1, 7, "A dagger with a much longer name"), (2, 12, "Spear"), (3, 9, "Bow")]], 12)
    expected = reference.write_pakd([reference.write_pakd([b"ashg" + b"x" * 12, prices], [1, 6]) + bytes(16), weapons])

    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder) / "saved.pack"
        subprocess.run([workbench_test, "aFieldIsDefinedAndTwoTablesOfAPackAreSavedAtOnce"], check=True,
                       env=os.environ | {"ROWSMITH_KEEP_PACK": str(saved)})
        if saved.read_bytes() != expected:
            print(f"saved    {saved.read_bytes().hex()}\nexpected {expected.hex()}")
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2]))
