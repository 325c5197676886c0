"""Times what has no row among the targets: every command and every action, on three tables."""

from pathlib import Path
from typing import Iterator

import inputs
import survey_actions
import survey_commands
from plan import Plan
from report import Figure
from screen import Screen
from subject import Subject
from versions import Versions

NAME = "survey"
# A small real table, the widest, which has no key, and the longest.
TABLES = ["Quest2.tbl", "ITEM_TEMPLET.NTF", "en-US.bin"]


def tables(scratch: Path, seed: int, ready: Path | None, plan: Plan, screen: Screen) -> Iterator[
        tuple[str, list[Figure]]]:
    (scratch / NAME).mkdir()
    for name in TABLES:
        versions = Versions(Subject(inputs.locate(name, 1, seed, ready), 1, scratch / NAME))
        yield f"Every command on {name}", list(survey_commands.on_table(versions, plan))
        yield f"Every action on {name}", list(survey_actions.on_table(versions, plan, screen))
    terrain, pack = (inputs.locate(name, 1, seed, ready) for name in ("Western.nfmap", inputs.PACK))
    yield "Maps, packs and many tabs", [*survey_commands.on_other_files(terrain, pack, scratch / NAME, plan),
                                        *survey_actions.on_other_files(terrain, pack, scratch / NAME, plan, screen)]
