"""What a seat is asked at each decision, and the choices that go with it, for people and language models alike."""

from collections.abc import Callable
from typing import NamedTuple

from ..interface import Decision, Move
from .cards import Card
from .view import View
from .wording import SYMBOL_ADVICE, SYMBOL_NAMES

Name = Callable[[int], str]

YES_OR_NO = {"earned": True, "agree": True, "play-on": False, "stay": False}
"""Each with the answer that Enter gives."""

_FIRST_ROUND = "It is round 1: leave the event unfinished, and everyone able to play."
QUESTIONS = {
    "character": "Seat {number}, who will you be?",
    "spells": "{me}, keep {count}.",
    "forget": "{me}, you can hold only five Spells. Which do you forget?",
    "item": "{me}, you get an Item. Which one?",
    "introduce": "{me}, introduce yourself. How did you learn {first_card}?",
    "detail": "{me}, add one sentence to the scene: a person, a thing, a snag.",
    "cast": "{me}, what do you cast?",
    "give": "{me}, that disc goes to a player with the fewest. Who resolves it?",
    "resolve": "{me}, say what happens.",
    "objective": "{me}, did that meet an objective?",
    "earned": "{me}, has {caster} earned an Item? {prize}",
    "vote": "{me}, who gets your vote?",
    "agree": "{me}, do you agree that the objectives are met?",
    "aftermath": "{me}, how does it end, for you or the college?",
    "epilogue": "{me}, what becomes of you {when}?",
    "play-on": "Play another Term with the same characters?",
    "stay": "{me}, keep this character for next year?",
    "note": "What goes in the chronicle for this Term?",
    "map": "What changes on the map?",
    "event": "Type the event in front of you, in a sentence or two.",
    "goals": "Its objectives, with ; between them?",
    "disc": "Which disc did {me} draw?",
}
MAP_ADVICE = "Like this: The library burned down; Pond east of Library: frozen"


class Choice(NamedTuple):
    label: str
    move: Move
    card: Card | None = None


def worded(template: str, view: View, decision: Decision, name: Name) -> str:
    """One of `QUESTIONS`, or a front end's own wording, with its facts filled in."""
    one = picks(decision) == 1
    return template.format(
        me=name(decision.seat),
        number=decision.seat + 1,
        count="one Spell" if one else "three Spells",
        numbers="its number" if one else "their numbers, like 1 3 4",
        first_card=next((card.name for card in view.hand(decision.seat)), ""),
        caster=name(view.turn.caster),
        prize=view.event.prize if view.event else "",
        when="over the vacation" if view.wizard(decision.seat).staying else "after college",
        or_stop=" Enter stops for today, and end finishes the story." if view.term else "",
    )


def picks(decision: Decision) -> int:
    """How many of its choices a move names."""
    return len(decision.options[0]) if decision.kind == "spells" else 1


def choices(view: View, decision: Decision, name: Name) -> list[Choice]:
    if decision.kind in ("give", "vote"):
        return [Choice(name(seat), seat) for seat in decision.options]
    if decision.kind == "objective":
        return [Choice(aim.text, number) for number, aim in enumerate(view.scene.objectives)]
    if decision.kind in ("character", "forget"):
        cards = [card for option in decision.options for card in view.cards if card.name == option]
    else:
        cards = view.offer if decision.kind in ("spells", "item") else []
    return [Choice(card.name, card.name, card) for card in cards]


def advice_on_resolving(view: View) -> list[str]:
    symbol = view.turn.disc.symbol if view.turn.disc else "cast"
    is_early = view.scene.major and view.scene.round == 1
    return [f"{SYMBOL_NAMES[symbol]}: {SYMBOL_ADVICE[symbol]}", *[_FIRST_ROUND] * is_early]
