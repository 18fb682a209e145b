"""Word Duel's side of the conversation in a terminal."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from rich.console import Group, RenderableType
from rich.text import Text

from ...agents.bots import BotAgent
from ...games.duel import actions
from ...games.duel.options import Options
from ...games.duel.rulings import A_KIND
from ...games.duel.state import JUDGE, SHORTEST_SPELL
from ...games.duel.view import View
from ...games.duel.wording import count_words
from ...games.engine import scratch_copy
from ...games.interface import Decision, Event, Move, Setup
from ..presenter import Aside, AskForIdea, Presenter
from . import board
from .coach import DuelCoach
from .commentary import Commentary
from .hand import hand
from .typed_spells import as_typed, read_move, read_ruling
from .ways_out import any_spell

_INTRODUCTION = (
    'Make spells from two or more of your words, and type them as you would say them, like "flaming wall of bees". '
    "Your hand reads from left to right: verb, adjective, thing, stuff. The first wizard to be hit by an Attack loses, "
    "and spent words do not come back. Type hint, help or rules at any time."
)


class DuelPresenter(Presenter[View]):
    game = "duel"
    help = """\
Spells
  flaming wall of bees   cast it. Endings and little words (a, of, with) are free.
  use 1                  Attack or Block with a spell that you keep on the table
  Enter                  send what you have cast this turn; pass casts nothing
Under attack
  wall of cheese         Block with a Defence, or Counter with the right element
  swap bolt for teapot   Deflect: put one of your words in place of one of its
  dodge                  drop your least useful words, or name them: dodge tiny net
  take                   let it hit you
At any time
  breather 2             offer that you both draw two words
  hint                   a move to try, and why
  elements               what beats what
  overrule               take back the latest ruling, and give your own
  resign                 walk away"""

    def __init__(self, setup: Setup, seats: Sequence[str]) -> None:
        super().__init__(setup, seats)
        self._wizards = ["Seat 1", "Seat 2"]
        self._commentary = Commentary(self.name, lambda seat: self.people == [seat])

    def name(self, seat: int) -> str:
        return "The narrator" if seat == JUDGE else "You" if self.people == [seat] else self._wizards[seat]

    def changed_rules(self) -> dict[str, Any]:
        return Options.model_validate(self.setup.options).model_dump(exclude_defaults=True, exclude={"judge"})

    def tell(self, event: Event) -> RenderableType | None:
        if event["type"] == "move" and event["seat"] in self.people:
            return _dropped(event["move"])
        if event["type"] != "start":
            return self._commentary.tell(event)
        self._wizards = [str(event["wizards"][seat]) for seat in range(len(self._wizards))]
        sides = [f"{name}{' (you)' * (self.people == [seat])}" for seat, name in enumerate(self._wizards)]
        return Group(Text(f"Word Duel: {' against '.join(sides)}", "bold"), *[Text(_INTRODUCTION)] * bool(self.people))

    def show(self, view: View, decision: Decision) -> RenderableType:
        if decision.kind == "ruling":
            return Text(_ruling_question(view))
        if decision.kind == "turn" and view.table.has_cast and not _can_add(view):
            return Text("Press Enter to end your turn.", "dim")
        parts = ["", board.wizards(view, self.name), "", hand(view), ""]
        if decision.kind == "answer":
            rest = Text("You can also offer a breather first, like breather 2.", "dim")
            return Group(*parts, *board.incoming(view), *[rest] * view.allows(actions.OFFER))
        if decision.kind == "breather":
            return Group(*parts, Text(f"Shall you both draw {count_words(view.table.offer)}? Type yes or no."))
        return Group(*parts, Text(_turn_question(view)))

    def read(self, line: str, view: View, decision: Decision) -> Move | Aside | AskForIdea:
        if decision.kind == "ruling":
            return read_ruling(line, view)
        if line.lower() in ("hint", "idea"):
            return AskForIdea()
        move = read_move(line, view)
        return self._cheapest_dodge(view, decision) if move == "dodge" else move

    def command(self, line: str, view: View) -> Aside | None:
        return Aside(board.elements()) if line.lower() == "elements" else None

    def hint(self, view: View, decision: Decision, move: Move) -> Text:
        """If the champion would wait, whoever asks at the start of a turn is also shown a spell that works."""
        waits, aside = move == "pass" or "offer" in move, ""
        if decision.kind == "turn" and waits and not view.table.has_cast and (spell := any_spell(view)):
            aside = f"\nIf you would rather cast something, this works: {as_typed(spell, view)}"
        reason = DuelCoach(self.name).why(view, decision, move)
        return Text.assemble("Try: ", (as_typed(move, view), "bold"), f"\n{reason}", (aside, "dim"))

    def _cheapest_dodge(self, view: View, decision: Decision) -> Move:
        if not view.allows(actions.DODGE):
            return {"dodge": []}  # The rules will say why not.
        dodging = scratch_copy(view)
        return dodging.choose(actions.DODGE) or BotAgent("duel", "heuristic").move(
            dodging, decision, np.random.default_rng(0)
        )


def _dropped(move: Move) -> Text | None:
    """The words that were chosen for a person who typed only dodge."""
    match move:
        case {"dodge": list(words)}:
            return Text(f"Dropped: {', '.join(words)}.", "dim")
    return None


def _can_spend(view: View) -> bool:
    return any(map(view.allows, range(actions.SPEND, actions.OFFER)))


def _can_add(view: View) -> bool:
    return view.longest_spell() >= SHORTEST_SPELL or _can_spend(view)


def _turn_question(view: View) -> str:
    longest, choices = view.longest_spell(), []
    if longest >= SHORTEST_SPELL:
        size = count_words(longest) if longest == SHORTEST_SPELL else f"{SHORTEST_SPELL} to {longest} words"
        choices.append(f"cast {'another' if view.table.has_cast else 'a'} spell of {size}")
    choices += ["use one from the table"] * _can_spend(view)
    choices += ["offer a breather"] * (view.allows(actions.OFFER) and not view.table.has_cast)
    choices.append("press Enter to end your turn" if view.table.has_cast else "pass")
    question = ", or ".join(filter(None, [", ".join(choices[:-1]), choices[-1]]))
    warning = " Passing now draws the duel." if view.table.passes and not view.table.has_cast else ""
    return f"{question[0].upper()}{question[1:]}.{warning}"


def _ruling_question(view: View) -> str:
    case = view.case()
    usual = A_KIND.get((view.talk.precedent or case.by_grammar).kind, "nonsense")
    usual += " and a Counter" * case.by_grammar.counters
    exact = f"\nAdd counter if it is the exact answer to “{case.against}”." if case.against else ""
    return f"What is “{case.phrase}”: attack, hindrance, defence, trick or nonsense?{exact}\nEnter rules it {usual}."
