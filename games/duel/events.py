"""Events, written from the compiled rules' log. Each says enough to be told again without the game."""

from collections.abc import Mapping
from typing import Any

from ..compiling import Record
from ..interface import Event
from . import state
from .phrases import thing
from .rulebook import Rulebook, elements_in, name_of
from .spells import unsafe_elements
from .view import said, spell_key

_ABOUT_ONE_SPELL = (
    *(state.AIMED, state.HEXED, state.CONJURED, state.RAISED, state.FREED, state.BACKFIRED, state.UNLEASHED),
)


def drain_log(game: Record, rulebook: Rulebook, phrases: Mapping[str, str]) -> list[Event]:
    """Empty the log into events. It reads the state too, so call it after every step of the rules."""
    entries, game.log_size = game.log[: game.log_size], 0
    return [event for entry in entries for event in _events(game, rulebook, phrases, entry)]


def hands(game: Record, rulebook: Rulebook, count: int) -> list[Event]:
    """The `count` words that each seat has just drawn."""
    drawn = rulebook.names_in(game.drawn)[-state.PLAYERS * count :]
    return [
        {"type": "draw", "seat": seat, "words": drawn[seat * count : (seat + 1) * count], "seen_by": [seat]}
        for seat in range(state.PLAYERS)
    ]


def end_event(table: Record) -> Event:
    winners = [] if table.winner == state.NOBODY else [int(table.winner)]
    return {
        "type": "end",
        "winners": winners,
        "turns": int(table.turn),
        "exchanges": int(table.counts[state.EXCHANGED]),
        "stalemate": bool(table.passes == state.PLAYERS),
        "attacked": table.attacked.tolist(),
    }


def ends_exchange(event: Event) -> bool:
    """Whether this is a moment for the narrator."""
    match event["type"]:
        case "block":
            return not event["left"]
        case "deflect":
            return bool(event["spell"]["kind"] in ("defence", "trick") or event["spell"]["target"] != event["seat"])
    return event["type"] in ("counter", "dodge", "landed", "resigned")


def _events(game: Record, rulebook: Rulebook, phrases: Mapping[str, str], entry: Record) -> list[Event]:
    kind, detail = int(entry.kind), int(entry.detail)
    event: Event = {"type": state.HAPPENINGS[kind], "seat": int(entry.seat)}
    spell, incoming = ({name: _spell(rulebook, phrases, entry[name])} for name in ("spell", "incoming"))
    match kind:
        case state.NEW_TURN:
            event |= {"turn": int(game.table.turn), "hands": game.table.wizards["hand_size"].tolist()}
        case state.OFFERED | state.REFUSED:
            event |= {"words": detail}
        case state.RESTED:
            return [event | {"words": detail}, *hands(game, rulebook, detail)]
        case state.REJECTED:
            event |= spell | {"why": state.REJECTIONS[detail], "tries_left": int(state.TRIES - game.table.rejections)}
        case state.DEFLECTED:
            event |= spell | incoming | {"fizzles": detail == state.FIZZLES, "backfires": detail == state.BACKFIRES}
        case state.BLOCKED:
            event |= spell | incoming | {"left": detail}
        case state.COUNTERED:
            pair = rulebook.answer_to(rulebook.words_in(entry.incoming.words), rulebook.words_in(entry.spell.words))
            event |= spell | incoming | {"strikes_back": bool(detail), "answer": list(pair or ())}
        case state.DODGED:
            event |= incoming | {"cost": detail}
        case state.LANDED:
            jinx = unsafe_elements(rulebook.rules, entry.incoming.words) * (entry.incoming.effect == state.JINXED)
            event |= incoming | {"unsafe": elements_in(jinx)}
        case _ if kind in _ABOUT_ONE_SPELL:
            event |= spell
    return [event]


def _spell(rulebook: Rulebook, phrases: Mapping[str, str], spell: Record) -> dict[str, Any]:
    words = rulebook.words_in(spell.words)
    if not words:
        return {}
    typed = phrases.get(spell_key(words))
    return {
        "words": [word.word for word in words],
        "phrase": said(words, phrases),
        "thing": f"“{typed}”" if typed and thing(words) == spell_key(words) else thing(words),
        "caster": int(spell.caster),
        "target": int(spell.target),
        "kind": name_of(spell.kind, state.KINDS),
        "effect": name_of(spell.effect, state.EFFECTS),
        "elements": elements_in(spell.elements),
    }
