"""What the benchmark knows of a file, all of it learnt from the command line."""

import csv
import itertools
import re
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

from inputs import CLI

SAMPLED_ROWS = 2000


@dataclass(frozen=True)
class Column:
    index: int
    name: str
    type: str
    sample: tuple[str, ...]

    @property
    def kind(self) -> str:
        if re.fullmatch(r"[uif]\d+", self.type):
            return "number"
        return "text" if self.type == "string" else "other"


@dataclass(frozen=True)
class CellEdit:
    row: int
    column: Column
    text: str


def sample_rows(path: Path) -> list[list[str]]:
    with subprocess.Popen([CLI, "export", path], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as export:
        assert export.stdout
        rows = list(itertools.islice(csv.reader(line.decode() for line in export.stdout), 1, 1 + SAMPLED_ROWS))
        export.terminate()
    return rows


class Subject:
    def __init__(self, path: Path, scale: int, scratch: Path) -> None:
        self.path = path
        self.scale = scale
        # Whatever is measured writes here. It has the file's name, so that it finds the same schema.
        self.output = scratch / "outputs" / "alone" / path.name
        self.output.parent.mkdir(parents=True, exist_ok=True)
        # For the window, which would also load the tables that lie near the file, to label its references.
        self.alone = scratch / f"{path.name}-{scale}" / "alone" / path.name
        self.alone.parent.mkdir(parents=True)
        self.alone.symlink_to(path)
        facts, _, listing = subprocess.check_output([CLI, "info", path], text=True).rpartition("\n\n")
        self.key = next(line.split(maxsplit=1)[1] for line in facts.splitlines() if line.startswith("Key "))
        described = [line.split(maxsplit=2) for line in listing.splitlines()[1:]]
        self.columns = [Column(index, name, type_name, sample) for index, ((_, type_name, name), sample)
                        in enumerate(zip(described, zip(*sample_rows(path)), strict=True))]
        self.edits = {kind: edit for kind in ("number", "text") if (edit := self._accepted_edit(kind))}
        self.edit = next(iter(self.edits.values()))
        # One that shifts no bytes, which would slow cmp far more than Rowsmith.
        old = self.edit.column.sample[self.edit.row]
        self.edit_in_place = self.edit if "number" in self.edits else replace(self.edit, text=old[:-1] + "~")

    def columns_of(self, kind: str) -> list[Column]:
        """The most varied first. The key, which tends to be in order already, is last."""
        return sorted((column for column in self.columns if column.kind == kind),
                      key=lambda column: (column.name in self.key.split(","), -len(set(column.sample))))

    def set_command(self, edit: CellEdit) -> list[str | Path]:
        return [CLI, "set", self.path, f"--row={edit.row}", f"{edit.column.name}={edit.text}", "-o", self.output]

    def _accepted_edit(self, kind: str) -> CellEdit | None:
        for column in self.columns_of(kind):
            row = len(column.sample) // 2
            if kind == "text":
                # A string that other rows share would be copied, not changed.
                row = max(range(len(column.sample)), key=[len(text) for text in column.sample].__getitem__)
            old = column.sample[row]
            text = old + " edited" if kind == "text" else next((new for new in column.sample if new != old), old)
            edit = CellEdit(row, column, text)
            if text == old or subprocess.run(self.set_command(edit), capture_output=True).returncode != 0:
                continue
            # A number that resizes the file, as a map's flags do, is not the usual edit.
            if kind == "text" or self.output.stat().st_size == self.path.stat().st_size:
                return edit
        return None
