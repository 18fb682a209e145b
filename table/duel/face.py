"""Word Duel for a page."""

from collections.abc import Sequence

from ...core.errors import IllegalMoveError
from ...core.text import one_line
from ...games.compiling import Record
from ...games.duel import actions, state, turn
from ...games.duel.rulebook import elements_in, name_of
from ...games.duel.view import CANCEL, RESIGN, View, is_appeal
from ...games.duel.wording import (
    about_passing,
    answered_now,
    answers_of,
    boldness,
    count_words,
    describe_spell,
    result_of_passing,
    troubles,
)
from ...games.duel.words import REBOUNDS, Word
from ...games.interface import Decision, Move
from ..host import Host
from ..web.face import Face, Json, with_keys
from .commentary import DuelCommentary
from .typed_spells import cheapest_dodge, read_move, read_ruling, why_no_breather
from .ways_out import WayOut, ways_out

_MODES = {"Block": "cast", "Counter": "cast", "Deflect": "deflect", "Dodge": "dodge"}


class DuelFace(Face[View]):
    def __init__(self, host: Host, commentary: DuelCommentary) -> None:
        super().__init__(host, commentary)
        self._said = commentary

    def board(self, view: View, pending: Sequence[Decision]) -> Json:
        return {
            "wizards": [self._wizard(view, seat) for seat in range(state.PLAYERS)],
            "in_the_air": [_spell(view, spell) | {"target": int(spell.target)} for spell in view.queue],
            "beats": state.BEATS,
            "breathers": view.rulebook.options.breather_words > 0,
        }

    def hand(self, view: View) -> Json:
        return {"words": [_word(word) | _meaning(view, word) for word in view.hand]}

    def ask(self, view: View, decision: Decision) -> Json:
        if decision.kind == "ruling":
            case = view.case()
            usual = view.talk.precedent or case.by_grammar
            facts: Json = {
                "usual": usual.kind or "nonsense",
                "settled": bool(view.talk.precedent),
                "against": case.against,
            }
            facts |= {"cancel": view.talk.may_cancel, "appealed": view.talk.appealed}
            facts |= {"caster": int(turn.duellist(view.table)), "counters": case.by_grammar.counters}
            return {"question": f"What is “{case.phrase}”?", **facts}
        listed = [move for move in decision.options if isinstance(move, dict)]
        asked: Json = {
            "rulings": self._rulings(view, decision),
            "offers": sorted(move["offer"] for move in listed if "offer" in move),
            "no_breather": why_no_breather(view),
            "pass": self.coach.say(view, decision, "pass"),
            "passing_ends": _result_of_passing(view, decision),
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
            return self._typed(view, decision, move) if isinstance(move, dict) and "text" in move else move
        if move == CANCEL:
            return move
        if not isinstance(verdict := with_keys(move, ("ruling",)).get("ruling"), str):
            raise IllegalMoveError("Say what kind of spell it is, or that it is nonsense.")
        return read_ruling(verdict, view)

    def _typed(self, view: View, decision: Decision, typed: Move) -> Move:
        line = one_line(with_keys(typed, ("text",))["text"])
        move = read_move(line, view, lambda spell: self._said.with_wizards(spell, view.hand))
        # The page asks before the buttons that end a duel, and cannot know that a line means the same.
        if move == RESIGN or (move == "pass" and _result_of_passing(view, decision)):
            button = self.coach.say(view, decision, move)
            raise IllegalMoveError(f"That would end the duel. If you mean it, use the button “{button}”.")
        return cheapest_dodge(view, decision) if move == "dodge" else move

    def _rulings(self, view: View, decision: Decision) -> list[Json]:
        """Those that the seat may overrule, oldest first."""
        return [
            {"move": move, "caster": each.caster, "phrase": each.phrase, "kind": each.ruling.kind or "nonsense"}
            | {"counters": each.ruling.counters}
            for move, each in zip(filter(is_appeal, decision.options), view.talk.appealable, strict=True)
        ]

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


def _result_of_passing(view: View, decision: Decision) -> str:
    """It is "win", "lose" or "draw", or "" if the duel would go on."""
    if decision.kind == "answer":
        return "lose" if view.queue[0].kind == state.ATTACK else ""
    return result_of_passing(view) if decision.kind == "turn" else ""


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
    forms = sorted({word.word, word.plural, word.adjective, *word.other_forms.split()} - {""})
    return {"answers": answers_of(view, word), "answers_now": answered_now(view, word), "forms": forms}


def _word(word: Word) -> Json:
    effect = "turns it back" if word.effect == REBOUNDS else word.effect
    return {"word": word.word, "role": word.role, "purpose": word.purpose, "element": word.element, "effect": effect}
