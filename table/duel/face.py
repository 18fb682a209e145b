"""Word Duel for a page."""

from collections.abc import Sequence

from ...core.errors import IllegalMoveError
from ...games.compiling import Record
from ...games.duel import actions, state
from ...games.duel.rulebook import elements_in, name_of
from ...games.duel.view import OVERRULE, View
from ...games.duel.wording import (
    about_passing,
    answered_now,
    answers_of,
    boldness,
    count_words,
    describe_spell,
    troubles,
)
from ...games.duel.words import REBOUNDS, Word
from ...games.interface import Decision, Move
from ..web.face import Face, Json, with_keys
from .typed_spells import read_ruling
from .ways_out import WayOut, ways_out

_MODES = {"Block": "cast", "Counter": "cast", "Deflect": "deflect", "Dodge": "dodge"}


class DuelFace(Face[View]):
    def board(self, view: View, pending: Sequence[Decision]) -> Json:
        return {
            "wizards": [self._wizard(view, seat) for seat in range(state.PLAYERS)],
            "in_the_air": [_spell(view, spell) | {"target": int(spell.target)} for spell in view.queue],
            "beats": state.BEATS,
        }

    def hand(self, view: View) -> Json:
        return {"words": [_word(word) | _meaning(view, word) for word in view.hand]}

    def ask(self, view: View, decision: Decision) -> Json:
        if decision.kind == "ruling":
            case = view.case()
            usual = view.talk.precedent or case.by_grammar
            facts = {"usual": usual.kind or "nonsense", "settled": bool(view.talk.precedent), "against": case.against}
            return {"question": f"What is “{case.phrase}”?", "counters": case.by_grammar.counters, **facts}
        listed = [move for move in decision.options if isinstance(move, dict)]
        asked: Json = {
            "overrule": OVERRULE in decision.options,
            "offers": sorted(move["offer"] for move in listed if "offer" in move),
            "pass": self.coach.say(view, decision, "pass"),
            "uses": [
                {"label": self.coach.say(view, decision, move), "move": move} for move in listed if "spend" in move
            ],
        }
        if decision.kind == "breather":
            return asked | {"question": f"Take a Breather? You would each draw {count_words(view.table.offer)}."}
        longest = view.longest_spell()
        asked["lengths"] = [state.SHORTEST_SPELL, longest] if longest >= state.SHORTEST_SPELL else None
        if decision.kind == "answer":
            return asked | _threat(view)
        asked["warning"] = about_passing(view)
        question = "Cast another spell, or end your turn" if view.table.has_cast else "Build a spell"
        return asked | {"question": question if asked["lengths"] else "No more spells this turn"}

    def composed(self, view: View, decision: Decision, move: Move) -> Move:
        if decision.kind != "ruling":
            return move
        if not isinstance(verdict := with_keys(move, ("ruling",)).get("ruling"), str):
            raise IllegalMoveError("Say what kind of spell it is, or that it is nonsense.")
        return read_ruling(verdict, view)

    def _wizard(self, view: View, seat: int) -> Json:
        wizard = view.table.wizards[seat]
        return {
            "name": self.name(seat),
            "words": int(wizard.hand_size),
            "shown": list(view.rulebook.names_in(wizard.shown)),
            "boldness": boldness(view, seat),
            "troubles": troubles(wizard),
            "keeps": [_spell(view, spell) for spell in view.standing(seat)],
        }


def _threat(view: View) -> Json:
    incoming = view.queue[0]
    # A Block with a standing spell, and taking the hit, need no tiles and have buttons of their own.
    tiled = (way for way in ways_out(view) if way.name in _MODES and "spend" not in (way.move or ()))
    ways = [{"name": way.name, "cost": way.cost, "mode": _MODES[way.name], "draft": _draft(view, way)} for way in tiled]
    return {
        "question": f"Incoming: {view.phrase(incoming)}!",
        "ways": ways,
        "swappable": _spell(view, incoming)["words"] if view.allows(actions.DEFLECT) else None,
        "dodge": int(actions.dodge_due(view.table, view.seat)) if view.allows(actions.DODGE) else None,
    }


def _draft(view: View, way: WayOut) -> Json | None:
    """The tiles that take this way out, if the grammar knows of any."""
    match way.move:
        case {"cast": phrase}:
            return {"words": [word.word for word in view.words_cast(phrase)]}
        case {"deflect": old, "with": new}:
            return {"old": old, "words": [new]}
    return way.move and {"words": []}


def _spell(view: View, spell: Record) -> Json:
    return {
        "phrase": view.phrase(spell),
        "about": describe_spell(view, spell),
        "kind": name_of(spell.kind, state.KINDS),
        "elements": elements_in(spell.elements),
        "words": [_word(word) for word in view.rulebook.words_in(spell.words)],
    }


def _meaning(view: View, word: Word) -> Json:
    return {"answers": answers_of(view, word), "answers_now": answered_now(view, word)}


def _word(word: Word) -> Json:
    effect = "turns it back" if word.effect == REBOUNDS else word.effect
    return {"word": word.word, "role": word.role, "purpose": word.purpose, "element": word.element, "effect": effect}
