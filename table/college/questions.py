"""What a person is asked at each decision, and the numbered choices that go with it."""

from collections.abc import Callable

from rich.console import RenderableType
from rich.text import Text

from ...games.college import View
from ...games.interface import Decision, Move
from ..drawing import numbered, plain
from . import board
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
MAP_ADVICE = "Write it like: Library: no roof; Pond east of Library"
_HOW_TO_TYPE = {
    **{kind: " (Yes/no)" if default else " (yes/No)" for kind, default in YES_OR_NO.items()},
    **dict.fromkeys(("introduce", "detail", "epilogue"), " Enter passes."),
    "character": " Type a number.",
    "spells": " Type {numbers}.",
    "objective": " Type its number, or Enter for no.",
    "aftermath": " A sentence or two. Enter passes.",
    "map": f" {MAP_ADVICE}",
    "event": "{or_stop}",
    "goals": " Enter skips this.",
    "disc": " Type it like blue miscast, or Enter and I will draw.",
}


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
        or_stop=" Enter stops for today." if view.term else "",
    )


def picks(decision: Decision) -> int:
    """How many of its choices a move names."""
    return len(decision.options[0]) if decision.kind == "spells" else 1


def choices(view: View, decision: Decision, name: Name) -> list[tuple[str, Text, Move]]:
    """Each numbered choice: what it may be called, how it is shown, and its move."""
    if decision.kind in ("give", "vote"):
        return [(name(seat), plain(name(seat)), seat) for seat in decision.options]
    if decision.kind == "objective":
        return [(aim.text, plain(aim.text), number) for number, aim in enumerate(view.scene.objectives)]
    if decision.kind in ("character", "forget"):
        cards = [card for option in decision.options for card in view.cards if card.name == option]
    else:
        cards = view.offer if decision.kind in ("spells", "item") else []
    return [(card.name, board.card_line(card), card.name) for card in cards]


def question(view: View, decision: Decision, name: Name) -> list[RenderableType]:
    words = worded(QUESTIONS[decision.kind] + _HOW_TO_TYPE.get(decision.kind, ""), view, decision, name)
    boxed = view.options.mode == "companion"
    if decision.kind == "cast":
        return _boxed_cast(view, words) if boxed else _cast(view, decision, name(decision.seat), words)
    if decision.kind == "resolve":
        return _resolve(view, words, boxed)
    rows = [shown for _, shown, _ in choices(view, decision, name)]
    listing = board.objectives(view) if decision.kind in ("objective", "agree") else numbered(rows)
    return ["", listing, _asking(words)] if listing.row_count else [_asking(words)]


def _cast(view: View, decision: Decision, me: str, words: str) -> list[RenderableType]:
    hand, scene = view.hand(decision.seat), view.scene
    to_do = "; ".join(scene.objectives[number].text for number in scene.standing)
    parts: list[RenderableType] = ["", numbered(board.card_line(card, brief=True) for card in hand)]
    parts += [plain(f"To do: {to_do}.", "dim")] if to_do else []
    parts += [plain(f"Here: {', '.join(scene.cast)}.", "dim")] if scene.cast else []
    if view.turn.wild is not None:
        return [*parts, _asking(f"{me}, describe a spell that uses {hand[0].name}. Enter gives an idea.")]
    return [*parts, _asking(f"{words} Use your own words, or random. Enter gives an idea.")]


def _boxed_cast(view: View, words: str) -> list[RenderableType]:
    advice = []
    if not view.lines.get("spell"):
        advice = ["One line is a turn: I freeze the troll / blue miscast", "Type next when the event is over, or help."]
    elif view.scene.objectives and not view.scene.standing:
        advice = ["Every objective is met. Type next if you agree."]
    return ["", *(Text(line, "dim") for line in advice), _asking(f"{words} Enter gives an idea.")]


def _resolve(view: View, words: str, boxed: bool) -> list[RenderableType]:
    symbol = view.turn.disc.symbol if view.turn.disc else "cast"
    advice = [f"{SYMBOL_NAMES[symbol]}: {SYMBOL_ADVICE[symbol]}"]
    advice += [_FIRST_ROUND] if view.scene.major and view.scene.round == 1 else []
    empty = "Type it for me to remember, or just press Enter." if boxed else "Enter gives an idea."
    return [*(Text(line, "dim") for line in advice), _asking(f"{words} {empty}")]


def _asking(words: str) -> Text:
    return plain(words, "bold")
