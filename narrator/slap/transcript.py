"""A Slap Fight's events as a transcript. Each duel is a chapter."""

from collections.abc import Callable, Iterable, Iterator

from ...games.interface import Event
from ...games.moves import BY_PERSON
from ..transcript import Entry, Transcript, Weight

# Every juror is sent the transcript in every duel, so less of it is kept whole than in other games.
_EARLIER_DUELS = 1500


def transcript(heard: Callable[[], Iterable[Event]]) -> Transcript:
    return Transcript(lambda: _entries(heard()), _EARLIER_DUELS)


def _entries(events: Iterable[Event]) -> Iterator[Entry]:
    names: dict[int, str] = {}
    pair: list[int] = []
    for event in events:
        match event["type"]:
            case "wizard":
                names[event["seat"]] = called = event["called"]
                also = f", called {called}," * (called != event["name"])
                yield Entry(f"{event['name']}{also} is at the Council. {event['text']}".strip(), weight=Weight.CAST)
            case "duel":
                pair = event["seats"]
                yield Entry(f"DUEL {event['number']}. {names[pair[0]]} against {names[pair[1]]}.", opens_chapter=True)
            case "item":
                yield Entry(f"({names[event['seat']]} plays {event['card']}.)")
            case "insult":
                manner = f"{'adds, ' * bool(event['tiebreak'])}to {names[pair[pair[0] == event['seat']]]}"
                weight = Weight.PERSON if event["by"] == BY_PERSON else Weight.STORY
                yield Entry(event["text"], names[event["seat"]], manner, weight)
            case "votes":
                yield from (Entry(each["text"], names[each["seat"]], "from the jury") for each in event["reactions"])
            case "tie":
                yield Entry("(The vote is tied.)")
            case "verdict":
                winner, loser = names[event["winner"]], names[event["loser"]]
                yield Entry(f"({winner} beats {loser}, who is slapped.)", weight=Weight.LANDMARK)
            case "out":
                yield Entry(f"({names[event['seat']]} is out, and joins the jury.)", weight=Weight.LANDMARK)
