"""Installs the build outside the checkout, and uses what was installed.

    install_test.py CMAKE BUILD
"""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CMAKE, BUILD = sys.argv[1:3]
PROJECT = Path(__file__).resolve().parents[2]
TEMPORARY = tempfile.TemporaryDirectory()
WORK = Path(TEMPORARY.name)
PREFIX = WORK / "pre fix"
DOCS = PREFIX / "share/doc/rowsmith"


def run(*command: str | Path) -> str:
    environment = os.environ | {"XDG_CONFIG_HOME": str(WORK / "config"), "XDG_DATA_HOME": str(WORK / "data")}
    done = subprocess.run(command, cwd=WORK, env=environment, text=True, capture_output=True, check=False)
    if done.returncode != 0:
        raise AssertionError(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def options_in(text: str) -> set[str]:
    return set(re.findall(r"(?<![\w-])--?[a-z][a-z0-9-]*", text))


def options_of(program: str, *command: str) -> set[str]:
    help_text = run(PREFIX / "bin" / program, *command, "--help")
    return options_in(" ".join(re.findall(r"^ +(-[\w-]+(?:, ?-[\w-]+)*)", help_text, re.MULTILINE)))


def commands() -> list[str]:
    listed = run(PREFIX / "bin/rowsmith-cli", "--help").split("Subcommands:")[1].split("\n\n")[0]
    return re.findall(r"^  ([a-z-]+) ", listed, re.MULTILINE)


def man_page(program: str) -> str:
    return re.sub(r"\\f[BIR]|\\&", "", (PREFIX / f"share/man/man1/{program}.1").read_text()).replace("\\-", "-")


def tagged_options(page: str) -> set[str]:
    return options_in(" ".join(re.findall(r"^\.TP\n(.*)", page, re.MULTILINE)))


def completions(*words: str) -> set[str]:
    script = ('source "$1"; COMP_WORDS=("${@:2}"); COMP_CWORD=$(($# - 2)); '
              '_rowsmith_cli "$2" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[*]}"')
    return set(run("bash", "-c", script, "-", PREFIX / "share/bash-completion/completions/rowsmith-cli", "rowsmith-cli",
                   *words).split())


class InstallTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        cls.addClassCleanup(TEMPORARY.cleanup)
        # Installed in one place and used in another, so that no path can have been written down.
        run(CMAKE, "--install", BUILD, "--prefix", WORK / "first")
        (WORK / "first").rename(PREFIX)

    def test_another_project_builds_the_manuals_example(self) -> None:
        blocks = dict(re.findall(r"```(cmake|cpp)\n(.*?)```", (DOCS / "docs/library.md").read_text(), re.DOTALL))
        (WORK / "reader").mkdir()
        (WORK / "reader/CMakeLists.txt").write_text(blocks["cmake"])
        (WORK / "reader/main.cpp").write_text(blocks["cpp"])
        self.assertLessEqual(len(blocks["cpp"].splitlines()), 10)
        run(CMAKE, "-S", "reader", "-B", "reader/build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={PREFIX}")
        run(CMAKE, "--build", "reader/build")
        self.assertNotIn(str(PROJECT), (WORK / "reader/build/build.ninja").read_text())
        sample = DOCS / "resources/samples/Bestiary.tbl"
        expected = run(PREFIX / "bin/rowsmith-cli", "sql", sample, "SELECT ID FROM Bestiary").split()[1:]
        self.assertGreater(len(expected), 1)
        self.assertEqual(run(WORK / "reader/build/first-column", sample).split(), expected)

    def test_the_windows_man_page_has_its_options(self) -> None:
        self.assertEqual(tagged_options(man_page("rowsmith")), options_of("rowsmith"))

    def test_man_page_manual_and_completion_have_every_command_and_option(self) -> None:
        sections = {section.split()[0]: section for section in man_page("rowsmith-cli").split("\n.SS ")[1:]}
        manual = (DOCS / "docs/command-line.md").read_text()
        self.assertIn("export", sections)
        self.assertEqual(list(sections), commands())
        self.assertEqual(completions(""), set(commands()) | {"--help", "--version"})
        for command, section in sections.items():
            with self.subTest(command):
                options = options_of("rowsmith-cli", command)
                self.assertEqual(tagged_options(section) | {"-h", "--help"}, options)
                self.assertEqual(completions(command, "-"), options)
                self.assertTrue(f"`{command} " in manual)

    def test_completion_offers_values_and_leaves_files_to_the_shell(self) -> None:
        self.assertEqual(completions("export", "a.tbl", "--format", "s"), {"sqlite"})
        self.assertEqual(completions("export", ""), set())


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
