"""A table's own world: plain notes such as "Dean Wobble: fears geese", each given to a model when it comes up."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..core import WizardkitError
from ..core.files import MEGABYTE, read_text
from ..core.text import one_line
from .prose import COMMON_WORDS, contains, words
from .transcript import tokens_in

MOST_NOTES, LONGEST_NOTE = 500, 1000
_BULLET = re.compile(r"^(?:[-*•+–]|\d{1,3}[.)])\s+")
_HEADING = re.compile(r"#+\s+(.*?):?|(.*):")
_SUBJECT = re.compile(r"(.{1,80}?)(?: ?[:\uff1a](?!\d)| [-–—=] )")
# A college has many of each of these, but only one Dean.
_TITLE = re.compile("professor|prof|doctor|dr|mr|mrs|ms|miss|sir|lady|lord|madam")
_LABEL = re.compile(
    r"(?:(?:our|my|the|house|main|other|important) )*(?:setting|note|rule|tone|theme|world|campaign|lore|background"
    r"|general|fact|character|people|cast|staff|npc|place|location|thing|item|running joke|misc|reminder|remember)s?",
    re.IGNORECASE,
)
_PLURAL = r"(?:e?s|'s)?"


def read_lore(path: str | os.PathLike[str]) -> list[str]:
    if not (notes := notes_in(read_text(Path(os.path.expanduser(path)), limit=MEGABYTE), str(path))):  # noqa: PTH111
        raise WizardkitError(f"{path} is empty. Give it a note a line, such as: Dean Wobble: fears geese")
    return notes


def notes_in(text: str, source: str = "The lore") -> list[str]:
    """A note a line. A heading, unless it is the title or only a label, is the subject of the lines under it."""
    notes, heading, under_heading = [], "", False
    for number, typed in enumerate(text.splitlines(), 1):
        bare = _BULLET.sub("", typed.replace("**", "").strip())
        line = one_line(bare if ":" in bare else bare.replace("\t", ": ", 1))  # As pasted from two columns.
        if len(line) > LONGEST_NOTE:
            raise WizardkitError(f"{source}, line {number}: split this into notes of {LONGEST_NOTE:,} characters.")
        if line.startswith("```") or not any(map(str.isalnum, line)):
            heading, under_heading = heading * (not under_heading), False
        elif titled := _HEADING.fullmatch(line):
            heading, under_heading = titled[1] or titled[2], False
            if _LABEL.fullmatch(heading) or (line.startswith("# ") and len(re.findall(r"^# ", text, re.M)) == 1):
                heading = ""
        else:
            notes.append(f"{heading}: {line}" if heading else line)
            under_heading = True
    if len(notes) > MOST_NOTES:
        raise WizardkitError(f"{source} has {len(notes):,} notes. Keep it to {MOST_NOTES}.")
    return list(dict.fromkeys(notes))


def notes_that_apply(notes: Sequence[str], lines: Sequence[str], room: int) -> list[str]:
    """As many as fit in `room` tokens: the latest subjects to come up in `lines` first, then notes that have none."""
    waiting = {note: names for note in notes if (names := _names(note))}
    general = [note for note in notes if note not in waiting]
    ranked = []
    for line in reversed(lines):
        spoken = " ".join(words(line))
        for note in [note for note, names in waiting.items() if _comes_up(names, line, spoken)]:
            ranked.append(note)
            del waiting[note]
    chosen: set[str] = set()
    for note in [*ranked, *general]:
        if tokens_in(note) <= room or not chosen:
            chosen.add(note)
            room -= tokens_in(note)
    return [note for note in notes if note in chosen]


def _names(note: str) -> list[str]:
    """What its subject answers to. "Professor Ada Wobble, the Boss" answers to Ada, Wobble and Boss."""
    subject = found[1] if (found := _SUBJECT.match(note)) else ""
    # Under a heading, a line may have a subject of its own.
    inner = re.match(r" ?([^:.]{1,40}): ", note[found.end() :]) if found else None
    names = []
    for alias in re.split(r"[,/()、]", f"{subject},{inner[1] if inner else ''}"):
        head = re.split(r" (?:of|the|is|are|was|were|has|have) ", alias.strip())[0]
        if _LABEL.fullmatch(head):
            continue
        own = [word for word in words(head) if word not in COMMON_WORDS]
        untitled = [word for word in own if not _TITLE.fullmatch(word)] or own
        is_a_person = head[:1].isupper() and not head.lower().startswith(("the ", "a "))
        names += ["dean"] * ("dean" in own)
        untitled = [word for word in untitled if word != "dean"]
        names += [*untitled[:1] * is_a_person, *untitled[-1:]] or words(alias)[-1:]
    return names


def _comes_up(names: Iterable[str], line: str, spoken: str) -> bool:
    for name in names:
        stem = re.escape(name.removesuffix("'s").removesuffix("s"))
        if re.search(rf"\b{stem}{_PLURAL}\b", spoken) if name.isascii() else contains(line, name):
            return True
    return False
