"""The tables of docs/measurements.md."""

import re
import sys
from dataclasses import dataclass

from .runs import ROOT

IMAGES = ROOT / "docs/images"


@dataclass(frozen=True)
class Row:
    measure: str
    published: str
    least: float
    most: float
    digits: int = 2

    def span(self, least: float, most: float) -> str:
        return f"{least:.{self.digits}f} to {most:.{self.digits}f}"


def write_table(section: str, columns: dict[str, list[dict[Row, float]]]) -> bool:
    """Replaces the first table under a heading. Each column has a title, and its results by seed. True if all are in range."""
    lines = ["| measure | published | range to meet | " + " | ".join(columns) + " |", "| --- " * (3 + len(columns)) + "|"]
    is_met = True
    for row in next(iter(columns.values()))[0]:
        cells = [row.measure, row.published, row.span(row.least, row.most)]
        for title, runs in columns.items():
            values = [run[row] for run in runs]
            cells.append(row.span(min(values), max(values)))
            if not all(row.least <= value <= row.most for value in values):
                print(f"missed: {row.measure}, {title}: {values}", file=sys.stderr)
                is_met = False
        lines.append("| " + " | ".join(cells) + " |")
    table = "\n".join(lines) + "\n"
    print(table)
    page = ROOT / "docs/measurements.md"
    before, heading, after = page.read_text(encoding="utf-8").partition(f"\n## {section}\n")
    page.write_text(before + heading + re.sub(r"^\| measure \|.*\n(\|.*\n)*", table, after, count=1, flags=re.M), encoding="utf-8")
    return is_met
