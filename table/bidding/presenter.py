"""The bidding game's side of the conversation in a terminal."""

from pathlib import PurePath

from rich.console import Group, RenderableType
from rich.text import Text

from ...core.errors import IllegalMoveError
from ...core.text import one_line
from ...games.bidding import words
from ...games.bidding.state import HAND_LIMIT
from ...games.bidding.view import View
from ...games.interface import Decision, Event, Move
from ..drawing import Fitted
from ..host import PERSON, Host
from ..lines import Line
from ..presenter import Aside, AskForIdea, Presenter, Skip
from . import board, facts
from .commentary import BiddingCommentary
from .typed_bids import PASSES, find_title, read_bids, read_choices

_HAND_QUESTIONS = ("cast", "discard")
_INTRODUCTION = """\
The first to {goal} Fate wins. Each turn you get Lore and bid it, in secret, for
five cards. Then you play cards: some give Heka, and others turn Heka into Fate.
Lore keeps from turn to turn; Heka does not. Type hint, help or rules any time."""

_LEGEND = "+ is income each turn. Fate scores once; worth counts while a card is in play."


class BiddingPresenter(Presenter[View]):
    help = """\
Bidding
  3 0 2 0 1  one secret bid for each card. The top bid pays and takes the card;
             other bids cost nothing. If the top bids tie, nobody gets it.
  pass       bid nothing and save your Lore
Playing cards
  2 5 1      play those cards in that order: Heka first, then what needs it
  auto       play your hand in a good order
  done       keep the rest for later
At any time
  hint       what the champion would do, and why
  table      everyone's powers and cards in play, and hidden cards you have seen
  card NAME  what any card does"""

    def __init__(self, host: Host, commentary: BiddingCommentary) -> None:
        super().__init__(host, commentary)
        self._rulebook = commentary.rulebook
        # What is left of a line that named several cards, and the decision that it was typed for.
        self._queue: list[Move] = []
        self._queued_for: tuple[int, str] | None = None
        self._auto = False

    def welcome(self) -> list[RenderableType]:
        return []

    def draw(self, event: Event, lines: list[Line]) -> list[RenderableType]:
        match event["type"]:
            case "start":
                return self._introduction()
            case "auction":
                return [board.auction(event, self._rulebook, self.commentary.wizards, self.name)]
            case "end":
                return [*super().draw(event, lines), board.ranking(event, self.setup.players, self.name)]
            case "move" if self._auto and self._queued_for == (event["seat"], "cast") and event["move"] == "pass":
                return [Text("The rest of your hand can wait.", "dim")] * (event["kind"] == "cast")
            case "turn":
                self._queued_for, self._auto = None, False
            case "negated":
                self._queue = []
        return super().draw(event, lines)

    def show(self, view: View, decision: Decision) -> RenderableType:
        return Fitted(*(self._layout(view, decision, room) for room in board.Room))

    def _layout(self, view: View, decision: Decision, room: board.Room) -> RenderableType:
        parts: list[RenderableType]
        gap = [""] * (room == board.Room.PLENTY)
        if decision.kind == "bid":
            parts = [board.hand(view, room, numbered=False), *gap, board.market(view, room), *board.footnote(view)]
            parts += [*gap, board.wizards(view, self.name, room), *[Text(_LEGEND, "dim")] * int(view.table.turn == 1)]
            question = f"Bid up to {view.me.lore} Lore in all: five numbers, like {_example_bids(view.me.lore)}."
            question += " Or type hint or help." * int(view.table.turn == 1)  # The introduction may have scrolled away.
        elif decision.kind == "cast":
            parts = [*gap, board.castable_hand(view, room)]
            if self._queue and self._queued_for == (decision.seat, "cast"):
                parts += [*gap, Text(self._refusal(view, self._queue[0]), "yellow")]
            question = f"You have {view.me.heka} Heka. Type cards' numbers in order, auto (best guess), or done."
        elif decision.kind == "discard":
            parts = [*gap, board.hand(view, room, numbered=True)]
            question = f"You may keep {HAND_LIMIT} cards. Type the numbers of {len(view.hand) - HAND_LIMIT} to discard."
        elif decision.options == ("pass",):
            parts, question = [], f"{self._question(view, decision)} You cannot, but everyone is asked. Press Enter."
        elif decision.kind == "interrupt" and len(choices := self._choices(view, decision)) == 1:
            parts, question = [], f"{self._question(view, decision)} You hold {choices[0][0]}. Type yes or no."
        else:
            parts = [Text(f"  {place}. {label}") for place, (label, _) in enumerate(self._choices(view, decision), 1)]
            question = f"{self._question(view, decision)} Type a number, or pass."
        return Group(*parts, *gap, board.coloured(question, "strong"))

    def read(self, line: str, view: View, decision: Decision) -> Move | Aside | AskForIdea | Skip:
        command, _, rest = line.partition(" ")
        if line.lower() in ("hint", "idea"):
            return AskForIdea()
        if line.lower() == "table":
            return Aside(board.in_play(view, self.name))
        if command.lower() == "card" and rest:
            cards = self._rulebook.cards
            return Aside(board.coloured(words.card_text(cards[find_title(rest, [card.title for card in cards])])))
        if decision.kind == "bid":
            return read_bids(line)
        if decision.kind in _HAND_QUESTIONS:
            self._queued_for, self._auto, self._queue = (decision.seat, decision.kind), line.lower() == "auto", []
        if line.lower() == "auto":
            return Skip() if decision.kind in _HAND_QUESTIONS else self.host.routine_move(view, decision)
        if decision.options == ("pass",) or (line.lower() in PASSES and "pass" in decision.options):
            return "pass"
        choices = self._choices(view, decision)
        if line.lower() in ("y", "yes") and decision.kind == "interrupt":
            return choices[0][1]
        first, *later = (choices[place][1] for place in read_choices(line, [label for label, _ in choices]))
        if first not in decision.options:
            raise IllegalMoveError(self._refusal(view, first))
        if decision.kind == "discard" and len(later) >= len(view.hand) - HAND_LIMIT:
            raise IllegalMoveError(f"Discard only {len(view.hand) - HAND_LIMIT}.")
        if decision.kind in _HAND_QUESTIONS:
            self._queue = later
        return first

    def already_chosen(self, view: View, decision: Decision) -> Move | None:
        if self._queued_for == (decision.seat, decision.kind) and self._queue and self._queue[0] in decision.options:
            return self._queue.pop(0)
        return None

    def hint(self, view: View, decision: Decision, move: Move) -> Group:
        if decision.kind == "bid":
            typed = " ".join(map(str, move))
        elif move == "pass":
            typed = {"cast": "done", "interrupt": "no"}.get(decision.kind, "pass")
        else:
            typed = str([each for _, each in self._choices(view, decision)].index(move) + 1)
        advice = Text.assemble(f"{self.coach.say(view, decision, move)}. Type: ", (typed, "bold"))
        return Group(advice, board.coloured(self.coach.why(view, decision, move)))

    def _refusal(self, view: View, card_id: str) -> str:
        reason = words.why_not(view, self._rulebook.numbers[card_id])
        return f"You cannot play {self._rulebook.card(card_id).title}: {reason}."

    def _introduction(self) -> list[RenderableType]:
        lines: list[RenderableType] = [Text("Wizards Game", "bold magenta")]
        if self.commentary.people:
            lines.append(board.coloured(_INTRODUCTION.format(goal=self._rulebook.options.fate_to_win)))
        lines.append("")
        for wizard, seat in zip(
            map(facts.wizard_called, self.commentary.wizards.values()), self.commentary.seats, strict=True
        ):
            player = "you" if seat == PERSON else PurePath(seat).name
            lines.append(Text.assemble((wizard.name, "bold"), f" ({one_line(player)}): {wizard.power}"))
        return lines

    def _choices(self, view: View, decision: Decision) -> list[tuple[str, Move]]:
        """The labels and moves in the order shown."""
        rulebook, moves = self._rulebook, [move for move in decision.options if move != "pass"]
        if decision.kind in _HAND_QUESTIONS:
            return [(rulebook.cards[number].title, rulebook.ids[number]) for number in view.hand]
        if decision.kind == "scry":
            return [("the top of the deck" if at == "deck" else f"{self.name(at)}'s hand", at) for at in moves]
        if decision.kind == "break":
            owners = [self.name(facts.owner_of(view, move)) for move in moves]
            return [(f"{who}: {words.card_text(rulebook.card(m))}", m) for who, m in zip(owners, moves, strict=True)]
        return [(rulebook.card(move).title, move) for move in moves]

    def _question(self, view: View, decision: Decision) -> str:
        if decision.kind == "interrupt":
            exposed = self._rulebook.cards[view.table.exposed_card]
            return f"Cancel {exposed.title} ({words.gives(exposed)})?"
        return facts.QUESTIONS[decision.kind]


def _example_bids(lore: int) -> str:
    return "2 0 2 0 1" if lore >= 5 else "0 0 1 0 0"
