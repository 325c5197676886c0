"""Measures speed and memory beside the peers, and prints each figure with its target."""

import argparse
import os
import re
import tempfile
from pathlib import Path

import command_rows
import diff_rows
import folder_rows
import inputs
import launch_rows
import survey
import window_rows
from plan import Plan
from report import Figure, growth, print_table
from screen import private_screen
from subject import Subject
from timing import warm


def parse_arguments() -> argparse.Namespace:
    names = [*inputs.FILES, folder_rows.NAME, survey.NAME]
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__,
                                     epilog="Example: ./dev bench --scale 1 --files Spell4.tbl --rows 'sort|export'")
    parser.add_argument("--scale", type=int, nargs="+", choices=[1, 10], default=[1, 10], help="default: both")
    parser.add_argument("--seed", type=int, default=1, help="picks the contents of the made-up files")
    parser.add_argument("--files", nargs="+", choices=names, default=names, metavar="NAME",
                        help=f"default: {' '.join(names)}")
    parser.add_argument("--rows", default="", metavar="REGEX", help="only the work whose name matches")
    parser.add_argument("--runs", type=int, default=5, help="runs to take the median of; slow peers run fewer")
    parser.add_argument("--inputs", type=Path, nargs="+", metavar="DIR", help="ready files, a folder for each scale")
    parser.add_argument("--markdown", action="store_true", help="print the tables as Markdown")
    arguments = parser.parse_args()
    if arguments.inputs and len(arguments.inputs) != len(arguments.scale):
        parser.error("--inputs needs one folder for each --scale")
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    try:
        arguments.rows = re.compile(arguments.rows, re.IGNORECASE)
    except re.error as error:
        parser.error(f"--rows: {error}")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    plan = Plan(arguments.runs, arguments.rows)
    ready = dict(zip(arguments.scale, arguments.inputs or []))
    paths = {(name, scale): inputs.locate(name, scale, arguments.seed, ready.get(scale))
             for name in arguments.files if name in inputs.FILES
             for scale in (sorted(arguments.scale) if name in inputs.MADE_UP_FILES else [1])}
    inputs.CACHE.mkdir(parents=True, exist_ok=True)
    results: dict[tuple[str, int], list[Figure]] = {}
    # Outputs go beside the build, since /tmp may not be on a disk.
    with (tempfile.TemporaryDirectory(dir=inputs.CACHE) as scratch, tempfile.TemporaryDirectory() as home,
          private_screen(Path(home)) as screen):
        os.environ["XDG_DATA_HOME"] = scratch
        for (name, scale), path in paths.items():
            warm(path)
            subject = Subject(path, scale, Path(scratch))
            figures = [*command_rows.measure(subject, plan), *diff_rows.measure(subject, plan),
                       *launch_rows.measure(subject, plan, screen), *window_rows.measure(subject, plan, screen)]
            if (name, scale) == (inputs.PACKED_TABLE, 1):
                pack = inputs.locate(inputs.PACK, scale, arguments.seed, ready.get(scale))
                figures += launch_rows.measure_pack(pack, subject.alone, plan, screen)
            results[name, scale] = figures + growth(results.get((name, 1), []), figures)
            subject.output.unlink(missing_ok=True)
            origin = "real" if name in inputs.REAL_FILES else f"scale {scale}"
            print_table(f"{name}, {origin}, {path.stat().st_size / 1e6:,.1f} MB", results[name, scale],
                        arguments.markdown)
        for scale in sorted(arguments.scale) if folder_rows.NAME in arguments.files else []:
            folder = folder_rows.assemble(Path(scratch) / f"folder{scale}", scale, arguments.seed, ready.get(scale))
            results[folder_rows.NAME, scale] = list(folder_rows.measure(folder, scale, plan, screen))
            size = sum(path.stat().st_size for path in folder.iterdir())
            print_table(f"A folder of {folder_rows.TABLES} tables, scale {scale}, {size / 1e6:,.1f} MB",
                        results[folder_rows.NAME, scale], arguments.markdown)
        if survey.NAME in arguments.files:
            for title, figures in survey.tables(Path(scratch), arguments.seed, ready.get(1), plan, screen):
                results[title, 1] = figures
                print_table(title, figures, arguments.markdown)
    verdicts = [figure.verdict for figures in results.values() for figure in figures]
    print(", ".join(f"{verdicts.count(verdict)} {verdict}" for verdict in dict.fromkeys(["met", "MISSED", *verdicts])))


if __name__ == "__main__":
    main()
