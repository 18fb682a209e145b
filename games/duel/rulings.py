"""What a judge is asked, what every judge answers with, and the first judge: the grammar."""

from dataclasses import dataclass
from typing import Annotated, Literal, Protocol, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from ...core.text import one_line
from ..compiling import Record
from . import grammar
from .phrases import speak
from .rulebook import Rulebook, code_of, name_of
from .state import BEATS, EFFECTS, KINDS, NONSENSE, ROLES
from .turn import rule
from .words import REBOUNDS, Word

GRAMMAR = "grammar"
A_KIND = {"attack": "an Attack", "hindrance": "a Hindrance", "defence": "a Defence", "trick": "a Trick"}
Sentence = Annotated[str, Field(max_length=400), AfterValidator(one_line)]


class Ruling(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    sense: bool
    kind: Literal["attack", "hindrance", "defence", "trick", ""] = ""
    effect: Literal["stuck", "exposed", "jinxed", ""] = ""
    target: Literal["rival", "caster"] = "rival"
    counters: bool = False
    reason: Sentence = ""
    by: Sentence = "people"

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.sense != bool(self.kind) or (self.counters and not self.sense):
            raise ValueError("a spell that makes sense has a kind, and nonsense has none and counters nothing")
        if (self.kind == "hindrance") != bool(self.effect):
            raise ValueError("a hindrance, and nothing else, has an effect")
        return self


@dataclass(frozen=True)
class Case:
    """A spell before the judge. All of it has been said aloud."""

    words: tuple[Word, ...]
    phrase: str
    against: str | None
    """The incoming spell, if this one might Counter it."""
    by_grammar: Ruling
    answer: tuple[str, str] | None = None
    """A word of it, and the incoming word that it is the particular answer to."""

    def ruled(self, kind: str, counters: bool, reason: str, by: str) -> Ruling:
        """A judge need only name the kind, or "" for nonsense. The words' properties give the rest."""
        effect = next(filter(None, [self.by_grammar.effect, *(word.hampers for word in self.words)]), "stuck")
        return Ruling.model_validate(
            {
                "sense": bool(kind),
                "kind": kind,
                "effect": effect if kind == "hindrance" else "",
                "target": "caster" if any(word.effect == REBOUNDS for word in self.words) else "rival",
                "counters": bool(counters and kind and self.against),
                "reason": reason,
                "by": by,
            }
        )


class Judge(Protocol):
    def rule(self, case: Case) -> Ruling: ...


class GrammarJudge:
    def rule(self, case: Case) -> Ruling:
        return case.by_grammar


def open_case(rulebook: Rulebook, table: Record, phrase: str | None = None, against: str | None = None) -> Case:
    """The case of the table's proposal. `phrase` and `against` are the two spells as they were said, if known."""
    words, incoming = rulebook.words_in(table.proposal.words), table.queue[0]
    answers = not table.casting and table.swapped < 0
    parsed = grammar.parse(rulebook.rules, table.proposal.words)
    kind = grammar.kind_of(parsed)
    pair = rulebook.answer_to(rulebook.words_in(incoming.words), words)
    exact = bool(answers and kind != NONSENSE and grammar.counters(rulebook.rules, parsed, incoming, int(bool(pair))))
    name = name_of(kind, KINDS)
    ruling = {
        "sense": kind != NONSENSE,
        "kind": name,
        "effect": name_of(parsed.effect, EFFECTS) if name else "",
        "target": "caster" if parsed.rebounds else "rival",
        "counters": exact,
        "reason": _reason(words, name, rulebook.words_in(incoming.words) if exact else (), pair),
        "by": GRAMMAR,
    }
    against = (against or speak(rulebook.words_in(incoming.words))) if answers else None
    return Case(words, phrase or speak(words), against, Ruling.model_validate(ruling), pair if answers else None)


def hand_down(game: Record, rulebook: Rulebook, ruling: Ruling) -> None:
    kind, effect = code_of(ruling.kind, KINDS), code_of(ruling.effect, EFFECTS)
    rule(game, rulebook.rules, kind, effect, ruling.target == "caster", ruling.counters)


def _reason(words: tuple[Word, ...], kind: str, countered: tuple[Word, ...], pair: tuple[str, str] | None) -> str:
    if not kind:
        return _fault(words)
    wins = {
        loser: f"{word.element} beats {loser}"
        for word in words
        for loser in BEATS.get(word.element, ())
        if any(other.element == loser for other in countered)
    }
    if countered and pair:
        wins = {pair[1]: f"{pair[0]} is the answer to {pair[1]}"}
    # Of the words with this purpose, an action has the most say, and the filling after a form has none.
    decider = min((word for word in words if word.purpose == kind), key=lambda word: word.role == "stuff")
    return f"“{decider.word.capitalize()}” makes it {A_KIND[kind]}{''.join(f', and {win}' for win in wins.values())}."


def _fault(words: tuple[Word, ...]) -> str:
    stage = grammar.START
    for before, word in zip((None, *words), words, strict=False):
        stage = grammar.next_stage(stage, ROLES.index(word.role))
        if before and stage == grammar.BROKEN:
            verb = " Here it is a verb, so it goes first." * (word.role == "action")
            return f"“{word.word.capitalize()}” cannot follow “{before.word}”.{verb}"
    return f"“{words[-1].word.capitalize()}” needs a thing to follow it."
