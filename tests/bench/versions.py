"""The other files that comparing, merging, patching and importing a table need."""

import subprocess
from pathlib import Path

import databases
from inputs import CLI
from subject import Subject


class Versions:
    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.folder = subject.alone.parent.parent
        self.table = databases.quoted(subject.path.stem, '"')
        self.column = databases.identifier(subject.edit.column)
        self.is_numeric = "number" in subject.edits
        value = f"{self.column} + 1 - 2 * ({self.column} > 0)" if self.is_numeric else f"{self.column} || '!'"
        self.update_all = f"UPDATE {self.table} SET {self.column} = {value}"
        self.all_differ = self._after("all", self.update_all)
        self.ours = self._after("ours", f"{self.update_all} WHERE rowid % 100 = 0")
        self.theirs = self._after("theirs", f"{self.update_all} WHERE rowid % 100 = 50")
        self.thinned = self._after("thinned", f"DELETE FROM {self.table} WHERE rowid % 5 = 2")
        self.rows, self.patch = self.folder / "all.csv", self.folder / "ours.yaml"
        subprocess.run([CLI, "export", self.all_differ, "-o", self.rows], check=True)
        subprocess.run([CLI, "diff", subject.path, self.ours, "--patch", self.patch], stdout=subprocess.DEVNULL)

    def _after(self, name: str, statement: str) -> Path:
        path = self.folder / name / "alone" / self.subject.path.name
        path.parent.mkdir(parents=True)
        subprocess.run([CLI, "sql", self.subject.path, statement, "-o", path], check=True, stdout=subprocess.DEVNULL)
        return path
