"""Slap Fight's side of the conversation in a terminal."""

import re

from rich.console import Group, RenderableType
from rich.text import Text

from ...core.errors import IllegalMoveError
from ...games.interface import Decision, Event, Move
from ...games.slap import View
from ..drawing import ROWS_FOR_A_DRAFT, Fitted, as_text, drawn, numbered, numbers_before, plain, run_on
from ..lines import Line
from ..presenter import Aside, AskForIdea, Presenter, Skip
from ..typed_choices import NO, YES, by_number, picked
from . import board
from .commentary import SlapCommentary, insult

_WELCOME = "Your cards are prompts: work three into an insult, and the others vote. Three slaps and you are out."
_HELP = """\
In your duel
  any words  your insult. It must hold your prompts; #2 stands for the second
  1 3 4      have the AI draft one from those prompts
  idea       have the AI choose the prompts too; so does Enter
  edit       change the draft
On the jury
  1 or 2     slap that wizard, for the weaker insult
  skip       let the AI cast your votes until your next duel
At any time
  hand       your cards
  score      everyone's slaps and abilities
  pauses     stop, or start, waiting for Enter after your duels"""


class SlapPresenter(Presenter[View]):
    help = _HELP
    pauses = plays_to_the_room = True
    commentary: SlapCommentary
    _just_told = False

    def welcome(self) -> list[RenderableType]:
        seconds = self.setup.options.get("timer")
        timer = f" You have {seconds} seconds for each insult." if seconds else ""
        advice = [plain(f"{_WELCOME}{timer} Type help or rules at any time.")] if self.commentary.people else []
        return [Text("Wizard Slap Fight", "bold magenta"), *advice, ""]

    def draw(self, event: Event, lines: list[Line]) -> list[RenderableType]:
        self._just_told |= event["type"] == "insult" and not event["tiebreak"]
        self._just_told &= event["type"] != "retracted"
        return [] if event["type"] == "lost" and not self.commentary.people else super().draw(event, lines)

    def show(self, view: View, decision: Decision) -> RenderableType:
        match decision.kind:
            case "wizard":
                ask = "Choose your wizard, or press Enter for a surprise."
                return Fitted(*(Group(layout, ask) for layout in board.wizards(view.free_wizards)))
            case "items" if not any(decision.options):
                return Group("", "You have no item to choose, but both duellists are asked. Press Enter.")
            case "items":
                items = [board.item_line(item) for item in view.items if item.optional]
                held = Text(f"Your prompts: {'; '.join(card.name for card in view.prompts)}.", "dim")
                ask = "Type the numbers of any items to play now, or press Enter to keep them."
                return Fitted(Group("", held, numbered(items), ask), Group(held, run_on(numbers_before(items)), ask))
            case "insult":
                return self._ask_for_insult(view)
        return self._ask_for_vote(view)

    def read(self, line: str, view: View, decision: Decision) -> Move | Aside | AskForIdea | Skip:
        if line.lower() == "hand":
            return Aside(board.hand(view) if view.prompts or view.items else "You hold no cards.")
        match decision.kind:
            case "wizard":
                return self._read_wizard(line, view)
            case "items":
                return _read_items(line, view)
            case "insult":
                return _read_insult(line, view)
        return Skip() if line.lower() == "skip" else self._read_vote(line, view)

    def command(self, line: str, view: View) -> Aside | None:
        if line.lower() == "hand" and len(self.commentary.people) == 1 and view.prompts:
            return Aside(board.hand(view))
        return Aside(board.scores(view)) if line.lower() in ("score", "scores", "table") else None

    def draft(self, move: Move) -> RenderableType:
        return drawn(Line(*insult(move["text"], move["cards"]), by=move["by"], indent=2))

    def out_of_time(self, line: str, view: View, decision: Decision) -> Move:
        return {"text": _spelt_out(line, view), "late": True}

    def _ask_for_insult(self, view: View) -> RenderableType:
        me, rival = sorted(view.duellists, key=lambda side: side.seat != view.seat)
        if me.said:
            so_far = (
                [self._said(view, me.seat), self._said(view, rival.seat)] if len(self.commentary.people) > 1 else []
            )
            ask = "Add to your insult with one more prompt. Type the new words, a number for a draft, or Enter."
            return _with_hand(view, [*so_far, ""], ask)
        example = " ".join(str(number + 1) for number in range(me.needs))
        ask = f"Insult {self.name(rival.seat)} with {me.needs} of these. Type it (#1 stands for the first card),"
        draft = f"or type numbers such as {example} for a draft, or press Enter for any draft."
        rivals = Text.assemble("Your rival: ", board.about(view.wizard(rival.seat)))
        return _with_hand(view, ["", rivals], f"{ask} {draft}")

    def _ask_for_vote(self, view: View) -> RenderableType:
        on_screen, self._just_told = self._just_told, False
        is_tiebreak = len(view.duellists[0].said) > 1 and len(self.commentary.people) == 1
        again = [] if on_screen or is_tiebreak else [self._said(view, side.seat) for side in view.duellists]
        first, second = (self.commentary.who(side.seat) for side in view.duellists)
        return Group(
            *again, drawn(Line("Slap the weaker insult: 1 ", *first, " or 2 ", *second, "? Or skip.", gap=True))
        )

    def _said(self, view: View, seat: int) -> RenderableType:
        said = next(side.said for side in view.duellists if side.seat == seat)
        parts = (as_text(Line(*insult(part.text, [card.name for card in part.cards]), by=part.by)) for part in said)
        return Group("", as_text(Line(*self.commentary.who(seat), ": ")) + Text(" ").join(parts))

    def _read_wizard(self, line: str, view: View) -> Move | Aside:
        names = [wizard.name for wizard in view.free_wizards]
        if line.lower().startswith("about ") and (asked := picked(line.partition(" ")[2], names)):
            return Aside(Group(*(board.about(view.free_wizards[place]) for place in asked)))
        places = picked(line, names) if line else [(self.setup.seed + view.seat) % len(names)]
        if len(places) != 1:
            raise IllegalMoveError(f"Type a number from 1 to {len(names)}, or a wizard's name.")
        return names[places[0]]

    def _read_vote(self, line: str, view: View) -> Move:
        wizards = [view.wizard(side.seat) for side in view.duellists]
        line = line.lower().removeprefix("slap ")
        places = picked(line, [each.called for each in wizards]) or picked(line, [each.name for each in wizards])
        if len(places) != 1:
            raise IllegalMoveError(f"Type 1 to slap {wizards[0].called} or 2 to slap {wizards[1].called}.")
        return view.duellists[places[0]].seat


def _with_hand(view: View, before: list[RenderableType], ask: str) -> RenderableType:
    hands = board.hand(view), board.hand(view, brief=True)
    return Fitted(*(Group(*before, hand, Text(ask)) for hand in hands), spare=ROWS_FOR_A_DRAFT)


def _read_items(line: str, view: View) -> Move:
    names = [item.name for item in view.items if item.optional]
    if line.lower() in (*NO, "", "keep"):
        return []
    if line.lower() in (*YES, "all"):
        return names
    if not (places := picked(line, names)):
        raise IllegalMoveError("Type the numbers of the items to play, or press Enter for none.")
    return [names[place] for place in sorted(places)]


def _read_insult(line: str, view: View) -> Move | AskForIdea:
    if not line:
        return AskForIdea()
    names = [card.name for card in view.prompts]
    if not by_number(line, len(names)):
        return _spelt_out(line, view)
    if not (places := picked(line, names)):
        raise IllegalMoveError(f"The numbers go from 1 to {len(names)}. Type each only once.")
    return AskForIdea([names[place] for place in places])


def _spelt_out(line: str, view: View) -> str:
    """With each #2 replaced by the words of that card."""
    names = {number: card.name for number, card in enumerate(view.prompts, 1)}
    return re.sub(r"#(\d{1,3})\b", lambda found: names.get(int(found[1]), found[0]), line)
