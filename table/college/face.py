"""Wizard Community College, and its companion, for a page."""

from collections.abc import Sequence
from pathlib import Path

from ...core.errors import IllegalMoveError
from ...core.text import one_line
from ...games.college import Card, View
from ...games.college.cards import TARGET
from ...games.college.companion import DRAW
from ...games.college.questions import (
    MAP_ADVICE,
    QUESTIONS,
    YES_OR_NO,
    Choice,
    advice_on_resolving,
    choices,
    picks,
    worded,
)
from ...games.college.turns import INCANTATION, PROPOSE_END
from ...games.college.wording import SYMBOL_ADVICE, SYMBOL_NAMES
from ...games.interface import Decision, Move
from ..commentary import Commentary
from ..host import Host
from ..lines import credit
from ..saves import read_save
from ..web.face import Face, Json, with_keys
from .campus_map import campus_image
from .companion_input import read_turn
from .keepsakes import as_html, as_markdown
from .story import story_of

_QUESTIONS = QUESTIONS | {
    "character": "Who will you be?",
    "give": "{me}, you choose who resolves this one.",
    "vote": "{me}, who gets your vote? {prize}",
    "event": "What is the event in front of you?",
    "goals": "What are its objectives?",
}
_ADVICE = {"map": MAP_ADVICE, "event": "A sentence or two will do.", "goals": "Put ; between them."}
_PASSES = dict.fromkeys(("introduce", "detail", "aftermath", "epilogue"), "Pass") | {"goals": "Skip"}
_ACTIONS = (("Random incantation", INCANTATION), ("Ask to end the event", PROPOSE_END), ("Draw for me", DRAW))
_HOUSE_RULE_KEYS = ("overrule", "text", "number", "met", "seat", "standing", "year", "term")


class CollegeFace(Face[View]):
    pauses = True

    def __init__(self, host: Host, commentary: Commentary) -> None:
        super().__init__(host, commentary)
        self._is_companion = self.setup.options["mode"] == "companion"
        self._drawn: tuple[object, str] = (None, "")

    def board(self, view: View, pending: Sequence[Decision]) -> Json:
        scene, campaign = view.scene, view.options.mode == "campaign"
        facts = scene.model_dump(include={"title", "text", "objectives", "cast", "round", "rounds", "major"})
        return {
            "year": view.year,
            "term": view.term,
            "bag": view.discs_in_bag,
            "scene": facts | {"prize": view.event.prize if view.event else ""} if view.in_event else None,
            "wizards": [self._wizard(view, seat) for seat in range(len(view.wizards))],
            "names": [view.short_name(seat) for seat in range(self.setup.players)],
            "symbols": [{"id": key, "name": name, "advice": SYMBOL_ADVICE[key]} for key, name in SYMBOL_NAMES.items()],
            "map": self._map(view) if campaign else None,
            "places": [[place.name, place.marks] for place in view.chronicle.places] if campaign else [],
            "notes": [note._asdict() | {"by": credit(note.by)} for note in view.chronicle.notes],
        }

    def hand(self, view: View) -> Json:
        return {}

    def ask(self, view: View, decision: Decision) -> Json:
        kind, count = decision.kind, picks(decision)
        question = worded(_QUESTIONS[kind], view, decision, view.short_name)
        if not decision.free_form:
            return {"question": question, "choices": self._choices(view, decision), "keep": count * (kind == "spells")}
        actions = [{"label": label, "move": move} for label, move in _ACTIONS if move in decision.options]
        if passing := self._pass(kind):
            actions.append({"label": passing, "move": {"text": ""}})
        cards = [_card(card) for card in view.hand(decision.seat)] if kind == "cast" else []
        return {"question": question, "advice": self._advice(view, kind), "actions": actions, "cards": cards}

    def idea(self, view: View, decision: Decision, move: Move) -> Json:
        return {"text": move["text"], "by": credit(move["by"])}

    def composed(self, view: View, decision: Decision, move: Move) -> Move:
        if not decision.free_form:
            return move
        if decision.kind == "disc":
            return with_keys(move, ("colour", "symbol"))
        if decision.kind == "event":
            return _event(move)
        if decision.kind == "cast" and self._is_companion:
            return move | read_turn(one_line(with_keys(move, ("text", "caster")).get("text", "")), view)
        return with_keys(move, ("text",))

    def house_rule(self, move: Move) -> Move:
        return {"overrule": None} | with_keys(move, _HOUSE_RULE_KEYS)

    def story(self, save: Path, form: str) -> str:
        return (as_html if form == "html" else as_markdown)(story_of(read_save(save)))

    def _wizard(self, view: View, seat: int) -> Json:
        wizard = view.wizards[seat]
        return {
            "name": wizard.name or f"Seat {seat + 1}",
            "player": "" if self._is_companion else self.commentary.player(seat),
            "colours": wizard.colours,
            "discs": len(wizard.discs),
            "standing": wizard.standing,
            "reader": seat == view.reader and not self._is_companion,
            "cards": [_card(card) for card in view.hand(seat)],
        }

    def _choices(self, view: View, decision: Decision) -> list[Json]:
        if decision.kind in YES_OR_NO:
            return [{"label": "Yes", "move": True}, {"label": "No", "move": False}]
        offered = choices(view, decision, view.short_name)
        if decision.kind == "objective":
            offered = [each for each in (*offered, Choice("No", "none")) if each.move in decision.options]
        return [{"label": label, "move": move, "card": card and _card(card)} for label, move, card in offered]

    def _pass(self, kind: str) -> str:
        return "Told aloud" if kind == "resolve" and self._is_companion else _PASSES.get(kind, "")

    def _advice(self, view: View, kind: str) -> str:
        if kind == "cast" and view.turn.wild is not None:
            return f"Your incantation brought out {view.cards[view.turn.wild].name}. Work it in."
        return " ".join(advice_on_resolving(view)) if kind == "resolve" else _ADVICE.get(kind, "")

    def _map(self, view: View) -> str:
        if self._drawn[0] != view.chronicle.places:
            self._drawn = view.chronicle.places, campus_image(view.chronicle)
        return self._drawn[1]


def _event(move: Move) -> str:
    """To the rules, an empty event is the end of the story. A page must ask for that by name."""
    if move == {"end": True}:
        return ""
    if text := one_line(with_keys(move, ("text",)).get("text", "")):
        return text
    raise IllegalMoveError("Describe the event, in a sentence or two.")


def _card(card: Card) -> Json:
    does = card.does.replace(TARGET, "something")
    facts = {"name": card.name, "kind": card.kind, "text": card.text, "colour": card.colour, "once": card.once}
    return facts | {"does": f"{does[:1].upper()}{does[1:]}." if does else ""}
