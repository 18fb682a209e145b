"""Word Duel's side of the conversation in a terminal."""

from rich.console import Group, RenderableType
from rich.text import Text

from ...games.duel import actions
from ...games.duel.options import Options
from ...games.duel.rulings import A_KIND
from ...games.duel.state import PLAYERS, SHORTEST_SPELL
from ...games.duel.view import View
from ...games.duel.wording import about_passing, count_words
from ...games.interface import Decision, Event, Move
from ..drawing import Fitted
from ..lines import Line
from ..presenter import Aside, AskForIdea, Presenter
from . import board
from .hand import answers, hand
from .typed_spells import as_typed, cheapest_dodge, read_move, read_ruling
from .ways_out import any_spell

_INTRODUCTION = (
    'Make spells from two or more of your words, and type them as you would say them, like "flaming wall of bees". '
    "Your hand reads from left to right: verb, adjective, thing, stuff. The first wizard to be hit by an Attack loses, "
    "and spent words do not come back. {stalemate}Type hint, answers, help or rules at any time."
)
_STALEMATE = "If you both pass, whoever has cast more words as Attacks wins. "


class DuelPresenter(Presenter[View]):
    help = """\
Spells
  flaming wall of bees   cast it. Endings, little words and flourishes are free.
  use 1                  Attack with a Trick that you keep, or Block with any kept spell
  Enter                  send what you have cast this turn; pass casts nothing
Under attack
  wall of cheese         Block with a Defence, or Counter with an answer or element
  swap bolt for net      Deflect: put one of your words in place of one of its
  dodge                  drop your least useful words, or name them: dodge tiny net
  take                   let it hit you
At any time
  breather 2             offer that you both draw two words
  hint                   a move to try, and why
  answers                what each of your words is the particular answer to
  elements               what beats what
  overrule               take back the latest ruling, and give your own
  overrule bees          the same, for an earlier spell of the volley
  resign                 walk away"""

    def welcome(self) -> list[RenderableType]:
        return []

    def draw(self, event: Event, lines: list[Line]) -> list[RenderableType]:
        said = self.commentary
        match event:
            case {"type": "move", "seat": seat, "move": {"dodge": list(words)}} if seat in said.people:
                return [Text(f"Dropped: {', '.join(words)}.", "dim")]  # They are chosen for whoever types only dodge.
            case {"type": "start"}:
                sides = " against ".join(said.wizards[seat] + " (you)" * said.is_you(seat) for seat in range(PLAYERS))
                stalemate = _STALEMATE * (Options.model_validate(said.setup.options).stalemate != "draw")
                introduction = Text(_INTRODUCTION.format(stalemate=stalemate))
                return [Text(f"Word Duel: {sides}", "bold"), *[introduction] * bool(said.people)]
        return super().draw(event, lines)

    def show(self, view: View, decision: Decision) -> RenderableType:
        if decision.kind == "ruling":
            return Text(_ruling_question(view))
        if decision.kind == "turn" and view.table.has_cast and not _can_add(view):
            return Text("Press Enter to end your turn.", "dim")
        ending: list[RenderableType] = [Text(_turn_question(view))] * (decision.kind == "turn")
        if decision.kind == "breather":
            ending = [Text(f"Shall you both draw {count_words(view.table.offer)}? Type yes or no.")]
        elif decision.kind == "answer" and view.allows(actions.OFFER):
            ending = [Text("You can also offer a breather first, like breather 2.", "dim")]
        threat = board.incoming(view) if decision.kind == "answer" else []
        brief_threat = threat and [*threat[:2], *board.behind(view)]
        wizards = board.wizards(view, self.name)
        return Fitted(
            Group("", wizards, "", hand(view), "", *threat, *ending),
            Group(wizards, hand(view), *threat, *ending),
            Group(wizards, hand(view, brief=True), *threat, *ending),
            Group(board.wizards(view, self.name, brief=True), hand(view, brief=True), *(brief_threat or ending)),
        )

    def read(self, line: str, view: View, decision: Decision) -> Move | Aside | AskForIdea:
        if decision.kind == "ruling":
            return read_ruling(line, view)
        if line.lower() in ("hint", "idea"):
            return AskForIdea()
        move = read_move(line, view)
        return cheapest_dodge(view, decision) if move == "dodge" else move

    def command(self, line: str, view: View) -> Aside | None:
        if line.lower() == "answers":
            return Aside(answers(view))
        return Aside(board.elements()) if line.lower() == "elements" else None

    def hint(self, view: View, decision: Decision, move: Move) -> Text:
        """If the champion would wait, whoever asks at the start of a turn is also shown a spell that works."""
        waits, aside = move == "pass" or "offer" in move, ""
        if decision.kind == "turn" and waits and not view.table.has_cast and (spell := any_spell(view)):
            aside = f"\nIf you would rather cast something, this works: {as_typed(spell, view)}"
        reason = self.coach.why(view, decision, move)
        return Text.assemble("Try: ", (as_typed(move, view), "bold"), f"\n{reason}", (aside, "dim"))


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
    return f"{question[0].upper()}{question[1:]}.\n{about_passing(view)}".strip()


def _ruling_question(view: View) -> str:
    case = view.case()
    usual = A_KIND.get((view.talk.precedent or case.by_grammar).kind, "nonsense")
    usual += " and a Counter" * case.by_grammar.counters
    exact = f"\nAdd counter if it is the exact answer to “{case.against}”." if case.against else ""
    cancel = f" Or type cancel, to {'drop the appeal' if view.talk.appealed else 'take the spell back'}."
    question = f"What is “{case.phrase}”: attack, hindrance, defence, trick or nonsense?{exact}"
    return f"{question}\nEnter rules it {usual}.{cancel * view.talk.may_cancel}"
