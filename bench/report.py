"""Turns the JSON of vkkc-bench into a Markdown table, its geometric means, and a chart."""

import argparse
import json
import math
import re
import statistics
import sys
from html import escape
from pathlib import Path
from typing import Any

Row = dict[str, Any]

DOCS = Path(__file__).resolve().parent.parent / "docs"
TABLE = re.compile(r"(<!-- bench/report.py writes.*?-->\n).*?(<!-- end -->)", re.DOTALL)
BASELINES = {"glsl": "GLSL", "cuda": "CUDA"}


def time_ratio(row: Row, side: str) -> float:
    return float(row["vkkc"]["seconds"] / row[side]["seconds"])


def is_comparable(row: Row, side: str) -> bool:
    return side in row and not (side == "glsl" and row["math"] == "accurate")


def ratios(rows: list[Row], side: str) -> dict[str, float]:
    return {row["name"]: time_ratio(row, side) for row in rows if is_comparable(row, side)}


def speed(row: Row, side: str) -> str:
    value = row["work"] / row[side]["seconds"]
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def cell(row: Row, side: str) -> str:
    if side not in row:
        return ""
    if not is_comparable(row, side):
        return f"({speed(row, side)})"
    name = f"{row[side]['candidate']} " if side == "library" else ""
    return f"{name}{speed(row, side)} **{time_ratio(row, side):.2f}**"


def untuned_speed(row: Row) -> str:
    sides = (side for side in ("vkkc", "untuned") if side in row)
    return next((speed(row, side) for side in sides if row[side]["candidate"] == "default"), "")


def hardware(results: Row) -> str:
    return ", ".join(filter(None, (results[key] for key in ("device", "driver", "cuda_compiler"))))


def markdown(results: Row) -> str:
    rows = results["rows"]
    columns = {"glsl": "GLSL", "cuda": "CUDA", "library": "Library"}
    sides = [side for side in columns if any(side in row for row in rows)]
    cells = [["Workload", "Size", "vkkc", "Untuned", *(columns[side] for side in sides)]]
    cells.append(["---"] * len(cells[0]))
    for row in rows:
        ours = f"{speed(row, 'vkkc')} {row['unit']}"
        theirs = (cell(row, side) for side in sides)
        cells.append([f"`{row['name']}`", row["size"], ours, untuned_speed(row), *theirs])

    lines = [f"{hardware(results)}.", "", *(f"| {' | '.join(line)} |" for line in cells), ""]
    for side, name in BASELINES.items():
        if found := ratios(rows, side):
            worst = max(found, key=found.__getitem__)
            mean = statistics.geometric_mean(found.values())
            lines.append(
                f"- Against {name}: geometric mean **{mean:.3f}** over {len(found)} rows; "
                f"the worst is `{worst}`, at {found[worst]:.3f}."
            )
    if results["wrong"]:
        lines.append(f"- Left out for a wrong result: {', '.join(results['wrong'])}.")
    return "\n".join(lines) + "\n"


def chart(results: Row) -> str:
    """Bars from a ratio of 1, on a logarithmic axis that ends at a half and at two."""
    rows = results["rows"]
    middle, reach, top, pitch = 420, 240, 70, 20
    bottom = top + pitch * len(rows)
    colours = {"glsl": "#0072b2", "cuda": "#e69f00"}

    def place(ratio: float) -> float:
        return round(middle + reach * max(-1, min(1, math.log2(ratio))), 1)

    def text(x: float, y: float, words: str, anchor: str, style: str = "") -> str:
        return f'<text x="{x:g}" y="{y}" text-anchor="{anchor}" {style}>{escape(words)}</text>'

    shapes = [text(10, 20, f"vkkc's time over the baseline's: {hardware(results)}", "start")]
    shapes += [text(middle - 8, 44, "vkkc is faster", "end")]
    shapes += [text(middle + 8, 44, "vkkc is slower", "start")]
    for index, (side, name) in enumerate(BASELINES.items()):
        if ratios(rows, side):
            shapes.append(
                text(10 + 70 * index, 44, f"■ {name}", "start", f'fill="{colours[side]}"')
            )
    for tick in (0.5, 0.67, 0.8, 1, 1.25, 1.5, 2):
        shade = "#444" if tick == 1 else "#ddd"
        shapes.append(f'<path d="M{place(tick)} {top - 4}V{bottom}" stroke="{shade}"/>')
        shapes.append(text(place(tick), top - 8, f"{tick:g}", "middle"))
    for index, row in enumerate(rows):
        shapes.append(text(130, top + pitch * index + 12, row["name"], "end"))
        for lane, side in enumerate(BASELINES):
            if is_comparable(row, side):
                ratio, y = time_ratio(row, side), top + pitch * index + 8 * lane + 4
                bar = f'd="M{middle} {y}H{place(ratio)}" stroke="{colours[side]}" stroke-width="7"'
                gap, anchor = (3, "start") if ratio >= 1 else (-3, "end")
                shapes.append(f"<path {bar}/>")
                shapes.append(
                    text(place(ratio) + gap, y + 3, f"{ratio:.2f}", anchor, 'font-size="9"')
                )
    size = f'width="700" height="{bottom + 10}"'
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    )
    return "\n".join([opening, f'<rect {size} fill="white"/>', *shapes, "</svg>\n"])


def update_docs(results: Row, folder: Path) -> None:
    if results["small"] or results["wrong"]:
        sys.exit("report: the docs take only a run at full size whose results are all right")
    page = folder / "performance.md"
    text, count = TABLE.subn(lambda old: old[1] + markdown(results) + old[2], page.read_text())
    if count != 1:
        sys.exit(f"report: {page} must have one place marked for the table")
    page.write_text(text)
    (folder / "performance.svg").write_text(chart(results), encoding="utf-8")
    (folder / "performance.json").write_text(json.dumps(results, indent=1) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="from vkkc-bench --json")
    parser.add_argument("--chart", type=Path, help="write the chart to this SVG file")
    parser.add_argument(
        "--docs",
        type=Path,
        nargs="?",
        const=DOCS,
        help="rewrite the table of performance.md, and the chart and JSON beside it",
    )
    options = parser.parse_args()
    try:
        results = json.loads(options.results.read_text())
        print(markdown(results), end="")
    except (OSError, ValueError, KeyError, TypeError) as error:
        sys.exit(f"report: cannot read vkkc-bench's results from {options.results}: {error!r}")
    if options.chart:
        options.chart.write_text(chart(results), encoding="utf-8")
    if options.docs:
        update_docs(results, options.docs)


if __name__ == "__main__":
    main()
