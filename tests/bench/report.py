"""Figures beside their targets, and the table that shows them."""

from dataclasses import dataclass

MOST_GROWTH = 12


@dataclass(frozen=True)
class Target:
    rule: str
    # None if it depends on a peer that is absent.
    limit: float | None = None


@dataclass(frozen=True)
class Figure:
    work: str
    ours: float
    target: Target = Target("")
    beside: str = ""
    unit: str = "ms"
    # For work in the window that has no target of its own: the longest without painting, which `target` is then for.
    stall: float | None = None

    @property
    def verdict(self) -> str:
        if self.target.limit is None:
            return "not judged"
        return "met" if (self.ours if self.stall is None else self.stall) <= self.target.limit else "MISSED"


def amount(value: float, unit: str = "ms") -> str:
    return f"{value:,.{1 if value < 100 else 0}f} {unit}"


def peer_time(name: str, time: float | None) -> str:
    return f"{name} {'absent' if time is None else amount(time)}"


def faster(work: str, ours: float, factor: int, peer: str, time: float | None) -> Figure:
    return Figure(work, ours, Target(f"{factor}× faster", time and time / factor), peer_time(peer, time))


def growth(small: list[Figure], large: list[Figure]) -> list[Figure]:
    """Every figure that grows too much from scale 1 to 10, or else the one that grows most."""
    before = {figure.work: figure.ours for figure in small}
    ratios = sorted((Figure(f"growth: {figure.work}", figure.ours / before[figure.work], Target("", MOST_GROWTH),
                            unit="×") for figure in large if figure.work in before), key=lambda ratio: -ratio.ours)
    return [ratio for ratio in ratios if ratio.verdict == "MISSED"] or ratios[:1]


def print_table(title: str, figures: list[Figure], markdown: bool) -> None:
    lines = [["Work", "Rowsmith", "Beside", "Target", "At most", "Verdict"]]
    for figure in figures:
        limit = "" if figure.target.limit is None else amount(figure.target.limit, figure.unit)
        lines.append([figure.work, amount(figure.ours, figure.unit), figure.beside, figure.target.rule, limit,
                      figure.verdict])
    if markdown:
        lines.insert(1, ["---", "--:", "---", "---", "--:", "---"])
        text = [f"### {title}", ""] + [f"| {' | '.join(line)} |" for line in lines]
    else:
        widths = [max(map(len, cells)) for cells in zip(*lines)]
        text = [title]
        for line in lines:
            padded = (f"{cell:{side}{width}}" for cell, side, width in zip(line, "<><<><", widths))
            text.append("  ".join(padded).rstrip())
    print(*text, "", sep="\n", flush=True)
