"""A duel's events as a transcript. Each turn is a chapter."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from ...games.interface import Event
from ..transcript import Entry, Transcript, Weight

_MOVES = {
    "block": "blocks it",
    "counter": "counters it",
    "dodge": "dodges it",
    "landed": "is hit",
    "pass": "passes",
    "offer": "offers a Breather",
    "breather": "agrees, and both draw words",
    "refusal": "refuses",
}


def transcript(heard: Callable[[], Iterable[Event]], names: Sequence[str]) -> Transcript:
    return Transcript(lambda: _entries(heard(), names))


def _entries(events: Iterable[Event], names: Sequence[str]) -> Iterator[Entry]:
    for event in events:
        match event["type"]:
            case "turn":
                yield Entry(f"TURN {event['turn']}.", opens_chapter=True)
            case "cast" | "swap":
                manner = "casts" if event["type"] == "cast" else "changes one word"
                yield Entry(event["phrase"], names[event["seat"]], manner, Weight.STORY)
            case "unleashed":
                yield Entry(event["spell"]["phrase"], names[event["seat"]], "unleashes a kept spell", Weight.STORY)
            case "rejected":
                yield Entry("(That spell is not allowed, and nothing happens.)")
            case "narration" if event["text"]:
                yield Entry(event["text"], "Commentator", weight=Weight.STORY)
            case "counter" if event.get("answer"):
                yield Entry("({} counters it: {} answers {}.)".format(names[event["seat"]], *event["answer"]))
            case kind if kind in _MOVES:
                yield Entry(f"({names[event['seat']]} {_MOVES[kind]}.)")
