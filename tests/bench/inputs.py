"""The files that are measured, and where they and the programs lie."""

import struct
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = ROOT / "build/release/bin"
CLI = PROGRAMS / "rowsmith-cli"
CACHE = ROOT / "build/bench"
SHARED = ROOT.parent / "shared"

MADE_UP_FILES = ["Spell4Effects.tbl", "Spell4.tbl", "Creature2.tbl", "en-US.bin", "Western.nfmap", "ITEM_TEMPLET.NTF",
                 "arms_data.xlc"]
PACK, PACKED_TABLE = "battle_data_release.pack", "arms_data.xlc"
REAL_FILES = {"Quest2.tbl": "data/wildstar/tbl"}
# Awkward shapes, at scale 1 only: the file that each is made from, and how.
SHAPES = {"distinct.bin": ("en-US.bin", "UPDATE {} SET text = text || ' ' || id"),
          "same.bin": ("en-US.bin", "UPDATE {} SET text = 'the same text in every row'"),
          "kept.bin": ("en-US.bin", None),
          "sparse.tbl": ("Spell4.tbl", "UPDATE {} SET ID = ID * 400")}
FILES = MADE_UP_FILES + list(REAL_FILES) + list(SHAPES)

# Where a file's target differs from the rest.
EXPORT_SPEED_UP = {".bin": 2}
EXTRA_COPIES_IN_MEMORY = {"ITEM_TEMPLET.NTF": 1}


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def shared(path: str) -> Path:
    if not (SHARED / path).exists():
        sys.exit(f"{SHARED / path} is missing. The benchmark takes its files from the folder 'shared' beside the "
                 "repository. Without it, name ready files with --inputs and --files.")
    return SHARED / path


def with_pool_out_of_order(texts: bytes) -> bytes:
    """The first two texts change places, so a save must keep the pool and append to it."""
    first = 96 + struct.unpack_from("<Q", texts, 72)[0]
    one_id, one, other_id, other = struct.unpack_from("<4I", texts, first)
    return texts[:first] + struct.pack("<4I", one_id, other, other_id, one) + texts[first + 16:]


def make_shape(path: Path, source: Path, statement: str | None) -> None:
    if statement:
        subprocess.run([CLI, "sql", source, statement.format(f'"{source.stem}"'), "-o", path], check=True,
                       stdout=subprocess.DEVNULL)
    else:
        path.write_bytes(with_pool_out_of_order(source.read_bytes()))


def locate(name: str, scale: int, seed: int, ready: Path | None) -> Path:
    """Makes a file unless it is real, is in the folder `ready`, or has been made before."""
    if name in REAL_FILES:
        return shared(f"{REAL_FILES[name]}/{name}")
    if ready:
        if not (ready / name).is_file():
            sys.exit(f"{ready} has no {name}.")
        return (ready / name).resolve()
    path = CACHE / f"seed{seed}-scale{scale}" / name
    if not path.exists() and name in SHAPES:
        make_shape(path, locate(SHAPES[name][0], scale, seed, None), SHAPES[name][1])
    elif not path.exists():
        maker, unfinished = shared("tools/make_files.py"), path.parent / "unfinished"
        note(f"Making {name} at scale {scale}")
        subprocess.run([sys.executable, "-B", str(maker), str(unfinished), f"--scale={scale}", f"--seed={seed}",
                        "--only", name], check=True, stdout=subprocess.DEVNULL)
        (unfinished / name).rename(path)
    return path
