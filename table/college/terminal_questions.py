"""A question as the terminal puts it: with its numbered choices, and how to type the answer."""

from rich.console import Group, RenderableType
from rich.text import Text

from ...games.college import View
from ...games.college.questions import MAP_ADVICE, QUESTIONS, YES_OR_NO, Name, advice_on_resolving, choices, worded
from ...games.interface import Decision
from ..drawing import ROWS_FOR_A_DRAFT, Fitted, a_row_each, in_columns, numbered, numbers_before, plain, run_on
from . import board

_DETAILS_UNDER_THE_EVENT = 4
"""After so many, its card has scrolled off a small screen."""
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


def question(view: View, decision: Decision, name: Name) -> list[RenderableType]:
    words = worded(QUESTIONS[decision.kind] + _HOW_TO_TYPE.get(decision.kind, ""), view, decision, name)
    is_companion = view.options.mode == "companion"
    if decision.kind == "cast":
        return _companion_cast(view, words) if is_companion else _cast(view, decision, name(decision.seat), words)
    if decision.kind == "resolve":
        return _resolve(view, words, is_companion)
    if decision.kind in ("objective", "agree"):
        return ["", board.objectives(view), _asking(words)] if view.scene.objectives else [_asking(words)]
    if not (listed := choices(view, decision, name)):
        is_far_up = decision.kind == "detail" and view.scene.spoken >= _DETAILS_UNDER_THE_EVENT
        return [*[plain(f"The event: {view.scene.text}", "dim")] * is_far_up, _asking(words)]
    full, brief = (
        [board.card_line(card, brief=brief) if card else plain(label) for label, _, card in listed]
        for brief in (False, True)
    )
    listings = numbered(full), numbered(brief), a_row_each(brief), in_columns(plain(each.label) for each in listed)
    return [Fitted(*(Group("", listing, _asking(words)) for listing in listings))]


def _cast(view: View, decision: Decision, me: str, words: str) -> list[RenderableType]:
    hand, scene = view.hand(decision.seat), view.scene
    to_do = "; ".join(scene.objectives[number].text for number in scene.standing)
    ending = [plain(f"To do: {to_do}.", "dim")] if to_do else []
    ending += [plain(f"Here: {', '.join(scene.cast)}.", "dim")] if scene.cast else []
    if view.turn.wild is not None:
        ending.append(_asking(f"{me}, describe a spell that uses {hand[0].name}. Enter gives an idea."))
    else:
        ending.append(_asking(f"{words} Use your own words, or random. Enter gives an idea."))
    rows = [board.card_line(card, brief=True) for card in hand]
    # A student who stays on for years has more Items than a screen has rows.
    names = run_on(numbers_before(plain(card.name, "bold") for card in hand))
    listings = numbered(rows), a_row_each(rows), Group(names, Text("Type hand to see what they do.", "dim"))
    return [Fitted(*(Group("", listing, *ending) for listing in listings), spare=ROWS_FOR_A_DRAFT)]


def _companion_cast(view: View, words: str) -> list[RenderableType]:
    advice = []
    if not view.lines.get("spell"):
        advice = ["One line is a turn: I freeze the troll / blue miscast", "Type next when the event is over, or help."]
    elif view.scene.objectives and not view.scene.standing:
        advice = ["Every objective is met. Type next if you agree."]
    return ["", *(Text(line, "dim") for line in advice), _asking(f"{words} Enter gives an idea.")]


def _resolve(view: View, words: str, is_companion: bool) -> list[RenderableType]:
    empty = "Type it for me to remember, or just press Enter." if is_companion else "Enter gives an idea."
    return [*(Text(line, "dim") for line in advice_on_resolving(view)), _asking(f"{words} {empty}")]


def _asking(words: str) -> Text:
    return plain(words, "bold")
