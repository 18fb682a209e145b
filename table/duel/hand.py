"""A hand, laid out so that reading from left to right makes a spell."""

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from ...core.text import listed
from ...games.duel.state import ASK_ANSWER, KINDS
from ...games.duel.view import View
from ...games.duel.wording import answered_now, answers_of
from ...games.duel.words import REBOUNDS, Word
from .commentary import KIND_STYLES

_HEADINGS = {"action": "Verb", "modifier": "Adjective", "form": "Thing", "stuff": "Stuff"}


def hand(view: View, *, brief: bool = False) -> RenderableType:
    """A row for each purpose, and a column for each role. Under attack, the ways out need the room."""
    if not view.hand:
        return Text("You have no words left.")
    roles = [role for role in _HEADINGS if any(word.role == role for word in view.hand)]
    grid = Table.grid(padding=(0, 2))
    if brief or view.secrets.question == ASK_ANSWER:
        for purpose in (*KINDS, ""):
            if cells := [_word(view, word) for word in view.hand if word.purpose == purpose]:
                grid.add_row(Text(purpose.capitalize() or "Any", "dim"), Text("  ").join(cells))
        return grid
    grid.add_row("", *(Text(_HEADINGS[role], "dim underline") for role in roles))
    for purpose in (*KINDS, ""):
        if words := [word for word in view.hand if word.purpose == purpose]:
            columns = (Text("\n").join(_word(view, word) for word in words if word.role == role) for role in roles)
            grid.add_row(Text(purpose.capitalize() or "Any", "dim"), *columns)
    return grid


def answers(view: View) -> RenderableType:
    """What each word of the hand is the particular answer to."""
    grid = Table.grid(padding=(0, 2))
    for word in view.hand:
        if answered := answers_of(view, word):
            grid.add_row(Text(word.word, "bold"), Text(f"answers {listed(answered)}"))
    return grid if grid.rows else Text("None of your words is the particular answer to anything.")


def _word(view: View, word: Word) -> Text:
    if answered := answered_now(view, word):
        return Text.assemble((word.word, "bold reverse green"), (f" (answers {answered})", "green"))
    notes = ", ".join(filter(None, [word.element, "hits its caster" if word.effect == REBOUNDS else word.effect]))
    return Text.assemble((word.word, f"bold {KIND_STYLES[word.purpose]}"), (f" ({notes})" * bool(notes), "dim"))
