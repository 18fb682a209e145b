"""A saved game as a story: headings and paragraphs, whatever format they are then written in."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ...core.errors import WizardkitError
from ...core.text import listed, one_line
from ...games.college.chronicle import Chronicle
from ...games.college.wording import MODE_NAMES, SPOKEN, SYMBOL_NAMES, TITLE
from ...games.interface import Event, Setup, standing
from ...games.moves import BY_PERSON
from ...narrator.college.grammar import goal
from ..lines import Line, as_lines, credit
from ..saves import DAMAGE, Save
from .commentary import CollegeCommentary


class Block(NamedTuple):
    kind: Literal["part", "chapter", "section", "card", "line", "result", "remark"]
    text: str
    lead: str = ""
    """Set in bold before the text."""
    credit: str = ""


@dataclass(frozen=True)
class Story:
    title: str
    subtitle: str
    chronicle: list[Block]
    """A campaign's notes. It is empty in other modes."""
    campus: Chronicle | None
    blocks: list[Block]
    colophon: str


def story_of(save: Save) -> Story:
    if save.header.game != "college":
        raise WizardkitError(f"Only the College tells a story, and this is a game of {save.header.game[:40]!r}.")
    events = standing(save.events)
    try:
        mode = save.header.options["mode"]
        blocks, chronicle = list(_blocks(save.header.setup, events)), Chronicle.of(events)
        finished = bool(events) and events[-1]["type"] == "end"
        subtitle = MODE_NAMES[mode] + ("" if finished else ", not yet finished")
        if mode != "campaign":
            return Story(TITLE, subtitle, [], None, _cleaned(blocks), _colophon(events))
        notes = _cleaned(list(_chronicle(chronicle)))
        return Story(f"The Chronicle of {TITLE}", subtitle, notes, chronicle, _cleaned(blocks), _colophon(events))
    except DAMAGE as error:
        raise WizardkitError("This save has a damaged event. `wizardkit replay` will show which.") from error


def _blocks(setup: Setup, events: list[Event]) -> Iterator[Block]:
    commentary = CollegeCommentary(setup, (), lambda seat: "")
    for event in events:
        told = as_lines(commentary.tell(event))
        if event["type"] not in SPOKEN:
            yield from _facts(event, told, commentary)
        elif event["type"] == "resolution":
            lead = f"{SYMBOL_NAMES[event['symbol']]}! {commentary.name(event['seat'])} resolves"
            yield Block("result", event["text"], lead + (":" if event["text"] else " it aloud."), credit(event["by"]))
        elif event["text"]:
            yield Block("line", event["text"], f"{commentary.name(event['seat'])}:", credit(event["by"]))


def _facts(event: Event, told: list[Line], commentary: CollegeCommentary) -> Iterator[Block]:
    """`told` is how a table words the event, which often suits a story too."""
    match event["type"]:
        case "start" if event["mode"] != "campaign":
            yield Block("chapter", "The students")
        case "year":
            yield Block("part", f"Year {event['year']} in full")
        case "character":
            yield Block("line", event["text"], f"{event['name']}.")
        case "term":
            yield Block("chapter", told[0].text)
        case "minor" | "major":
            yield Block("section", event["title"])
            aims = listed([goal(objective) for objective in event["objectives"]])
            yield Block("card", event["text"] + (f" The students must {aims}." if aims else ""))
        case "learns" | "forgets" | "item":
            yield Block("remark", told[0].text)
        case "objective":
            yield Block("remark", f"{'Done' if event['met'] else 'Undone'}: {goal(event['text'])}.")
        case "standing":
            yield Block("remark", f"{commentary.name(event['seat'])} is {event['standing']}.")
        case "outcome":
            yield Block("section", told[0].text)
        case "graduation":
            yield from (Block("chapter", told[0].text), Block("remark", told[1].text))


def _chronicle(chronicle: Chronicle) -> Iterator[Block]:
    for year in sorted({note.year for note in chronicle.notes}):
        yield Block("chapter", f"Year {year}")
        for note in (note for note in chronicle.notes if note.year == year):
            yield Block("line", note.text, f"Term {note.term}: {note.title}.", credit(note.by))
            news = [f"New face{'s' * (len(note.characters) > 1)}: {listed(note.characters)}."] * bool(note.characters)
            news += [f"Still to do: {listed([goal(aim) for aim in note.unsolved])}."] * bool(note.unsolved)
            yield from [Block("remark", " ".join(news))] * bool(news)
        if leavers := [student.name for student in chronicle.old_students if student.year == year]:
            yield Block("remark", f"Left the college: {listed(leavers)}.")


def _colophon(events: list[Event]) -> str:
    authors = {str(event["by"]) for event in events if event.get("text") and "by" in event}
    models = sorted(authors - {BY_PERSON, "scripted"})
    parts = [f"Lines marked (AI) were written with {listed(models)}."] * bool(models)
    parts += ["Lines marked (scripted) were put together from the cards, with no model."] * ("scripted" in authors)
    return one_line(" ".join([*parts, "Made with wizardkit."]))


def _cleaned(blocks: list[Block]) -> list[Block]:
    return [block._replace(text=one_line(block.text), lead=one_line(block.lead)) for block in blocks]
