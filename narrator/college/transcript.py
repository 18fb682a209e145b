"""A College game's events as a transcript. Each Minor or Major Event is a chapter."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from ...core.text import listed
from ...games.college.view import short_name
from ...games.interface import Event
from ...games.moves import BY_PERSON
from ..transcript import Entry, Transcript, Weight
from .grammar import goal

_MANNERS = {
    "introduction": "introduction",
    "detail": "adds a detail",
    "cast": "casts",
    "resolution": "narrates",
    "aftermath": "afterwards",
    "epilogue": "epilogue",
}


def transcript(heard: Callable[[], Iterable[Event]]) -> Transcript:
    return Transcript(lambda: _entries(heard()))


def _entries(events: Iterable[Event]) -> list[Entry]:
    entries: list[Entry] = []
    names: list[str] = []
    joined: dict[int, int] = {}
    date = ""
    for event in events:
        match event["type"]:
            case "start":
                names = [""] * event["players"]
            case "term":
                date = f" of Year {event['year']}, Term {event['term']}"
            case "character":
                names[event["seat"]], joined[event["seat"]] = event["name"], len(entries)
            case "leaves":
                place = joined[event["seat"]]
                entries[place] = replace(entries[place], weight=Weight.PASSING)
        if entry := _entry(event, lambda seat: short_name(names, seat), date):  # noqa: B023 (it is called at once)
            entries.append(entry)
    return entries


def _entry(event: Event, name: Callable[[int], str], date: str) -> Entry | None:
    kind = event["type"]
    if kind in _MANNERS and event["text"]:
        weight = Weight.PERSON if event["by"] == BY_PERSON else Weight.PASSING if kind == "cast" else Weight.STORY
        return Entry(event["text"], name(event["seat"]), _MANNERS[kind], weight)
    match kind:
        case "character":
            return Entry(f"{event['name']} is one of the students. {event['text']}".strip(), weight=Weight.CAST)
        case "minor" | "major":
            title = f"{event['title']}. " * (not event["text"].startswith(event["title"].rstrip("…")))
            aims = "".join(f" Objective: {aim.rstrip('.')}." for aim in event["objectives"])
            return Entry(f"EVENT{date}. {title}{event['text']}{aims}", weight=Weight.LANDMARK, opens_chapter=True)
        case "incantation":
            return Entry(f"({name(event['seat'])} shouts a random incantation, and out comes {event['card']}.)")
        case "disc":
            return Entry(f"(The disc says {event['symbol'].replace('-', ' ')}.)")
        case "objective":
            return Entry(f"({'Objective met' if event['met'] else 'Not met after all'}: {event['text']}.)")
        case "outcome":
            ends = (f"{'managed' if aim['met'] else 'failed'} to {goal(aim['text'])}" for aim in event["objectives"])
            result = f" The students {listed(list(ends))}." * bool(event["objectives"])
            return Entry(f"(The event is over.{result})", weight=Weight.LANDMARK)
        case "item":
            return Entry(f"({name(event['seat'])} is awarded {event['card']}.)", weight=Weight.STORY)
        case "standing":
            return Entry(f"({name(event['seat'])} is now {event['standing']}.)", weight=Weight.LANDMARK)
        case "note" if event["text"]:
            return Entry(f"(Year {event['year']}, Term {event['term']}: {event['text']})", weight=Weight.LANDMARK)
        case "map" if event["text"]:
            return Entry(f"(On the map: {event['text']})", weight=Weight.STORY)
        case "leaves":
            return Entry(f"({event['name']} leaves college after Year {event['year']}.)", weight=Weight.STORY)
    return None
