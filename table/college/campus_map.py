"""Drawing a campaign's campus as SVG."""

import re
from base64 import b64encode
from pathlib import Path
from random import Random
from textwrap import wrap
from typing import NamedTuple

from ...core.pages import render
from ...core.text import one_line
from ...games.college.campus import Place
from ...games.college.chronicle import Chronicle

_WIDTH, _HEIGHT, _MARGIN, _TITLE_HEIGHT = 230, 235, 40, 60
_MARKS_SHOWN, _MARK_WIDTH, _NAME_WIDTH = 2, 35, 22
_ROOFS = ("#a8483c", "#4c6a92", "#6b5291", "#3f7d6d", "#b0772e")
_SHAPES = {
    "castle": "main|castle|great hall|gate",
    "tower": "tower|spire|lighthouse",
    "dome": "observatory|dome|greenhouse|library|theatre|playhouse",
    "water": "lake|pond|pool|river|bridge|fountain|moat|crater|swamp",
    "lawn": "quad|field|maze|park|garden|forest|wood|lawn",
    "stones": "stones|cave|ruin|grave|hill|mountain",
}


class _Drawing(NamedTuple):
    x: int
    y: int
    shape: str
    roof: str
    name: list[str]
    marks: list[str]
    history: str
    path_to: tuple[int, int] | None


def campus_svg(chronicle: Chronicle) -> str:
    places = chronicle.places
    left, top = min(place.x for place in places), min(place.y for place in places)
    columns, rows = max(place.x for place in places) - left + 1, max(place.y for place in places) - top + 1
    width = max(columns, 3) * _WIDTH + 2 * _MARGIN

    def centre(place: Place) -> tuple[int, int]:
        # A campus in straight rows would look planned.
        nudge = Random(place.name)
        x = width // 2 + (2 * (place.x - left) + 1 - columns) * _WIDTH // 2 + nudge.randint(-10, 10)
        return x, _TITLE_HEIGHT + _MARGIN + (place.y - top) * _HEIGHT + 75 + nudge.randint(-8, 8)

    drawings = []
    for number, place in enumerate(places):
        nearest = min(places[:number], key=lambda old: (old.x - place.x) ** 2 + (old.y - place.y) ** 2, default=None)
        history = [_xml_text(f"Year {year}: {mark}") for year, mark in place.marks]
        marks = [line for mark in history[-_MARKS_SHOWN:] for line in _lines(mark, _MARK_WIDTH, 3)]
        shape = next((shape for shape, words in _SHAPES.items() if re.search(words, place.name.lower())), "house")
        name, roof = _lines(_xml_text(place.name), _NAME_WIDTH, 2), _ROOFS[number % len(_ROOFS)]
        drawings.append(
            _Drawing(*centre(place), shape, roof, name, marks, ". ".join(history), nearest and centre(nearest))
        )
    height = rows * _HEIGHT + 2 * _MARGIN + _TITLE_HEIGHT
    return render(Path(__file__).with_name("campus.svg.jinja"), width=width, height=height, places=drawings)


def campus_image(chronicle: Chronicle) -> str:
    """The address of an image, in which nothing can run."""
    return f"data:image/svg+xml;base64,{b64encode(campus_svg(chronicle).encode()).decode()}"


def _lines(text: str, width: int, most: int) -> list[str]:
    return wrap(text, width, max_lines=most, placeholder="…")


def _xml_text(text: str) -> str:
    """XML forbids two characters that a terminal does not."""
    return re.sub("[\ufffe\uffff]", "", one_line(text))
