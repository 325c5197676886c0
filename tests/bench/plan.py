"""What a run is asked to measure."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Plan:
    runs: int
    rows: re.Pattern[str]

    def wants(self, *works: str) -> bool:
        return any(self.rows.search(work) for work in works)
