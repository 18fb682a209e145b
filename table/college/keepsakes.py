"""A story as Markdown, or as one HTML page that needs nothing else. What players typed stays text in both."""

import re
from pathlib import Path

from ...core.pages import render
from ...core.text import one_line
from .campus_map import campus_image, campus_svg
from .story import Block, Story

_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>#|~&$@]|(?<=\w):(?=//)|(?<=www)\.|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")
_PREFIXES = {"part": "## ", "chapter": "### ", "section": "#### ", "card": "> "}


def as_html(story: Story) -> str:
    campus = campus_svg(story.campus) if story.campus else None
    return render(Path(__file__).with_name("story.html.jinja"), story=story, campus=campus)


def as_markdown(story: Story, map_file: str | None = None) -> str:
    """A campaign's map is linked as `map_file`, or held in the text itself if there is none."""
    parts = [f"# {story.title}", f"*{story.subtitle}*"]
    if story.campus:
        address = map_file or campus_image(story.campus)
        parts += ["## The campus", f"![A map of the campus]({address})"]
        marks = [(place.name, year, mark) for place in story.campus.places for year, mark in place.marks]
        parts += ["\n".join(f"- **{_escaped(name)}**, Year {year}: {_escaped(mark)}" for name, year, mark in marks)]
        parts += ["## The years in brief", *map(_paragraph, story.chronicle)]
    blocks = map(_paragraph, story.blocks)
    # Without years, the Terms are the largest parts.
    parts += blocks if story.campus else (re.sub(r"^#(?=#)", "", block) for block in blocks)
    return "\n\n".join(filter(None, [*parts, "---", f"*{_escaped(story.colophon)}*"])) + "\n"


def _paragraph(block: Block) -> str:
    text = _escaped(block.text)
    if block.kind == "remark":
        return f"*{text}*"
    lead = f"**{_escaped(block.lead)}**" if block.lead else ""
    return _PREFIXES.get(block.kind, "") + " ".join(filter(None, [lead, text, block.credit]))


def _escaped(text: str) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", one_line(text))
