"""Tables for Jupyter. Names from files stay text."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import islice

MAX_ROWS = 40


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def page(title: str, *tables: str) -> str:
    return f"<div><p><b>{escape(title)}</b></p>{''.join(tables)}</div>"


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """It takes only as many rows as it shows."""

    def line(tag: str, cells: Iterable[object]) -> str:
        return f"<tr>{''.join(f'<{tag} style=text-align:left>{escape(str(cell))}</{tag}>' for cell in cells)}</tr>"

    lines = [line("td", row) for row in islice(rows, MAX_ROWS + 1)]
    if len(lines) > MAX_ROWS:
        lines[MAX_ROWS] = line("td", "…" * len(headings))
    return f"<table>{line('th', headings)}{''.join(lines)}</table>" if lines else ""


def span(ends: tuple[float, float] | None) -> str:
    return "" if ends is None else f"{ends[0]:.6g} to {ends[1]:.6g}"
