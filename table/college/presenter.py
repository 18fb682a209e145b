"""The College's side of the conversation in a terminal."""

from rich.console import Group, RenderableType
from rich.text import Text

from ...core.errors import IllegalMoveError
from ...core.text import one_line
from ...games.college import View
from ...games.college.questions import YES_OR_NO, choices, picks
from ...games.college.turns import INCANTATION, PROPOSE_END
from ...games.college.wording import MODE_NAMES, TITLE
from ...games.interface import Decision, Event, Move
from ..drawing import numbered
from ..host import Host
from ..lines import Line
from ..presenter import Aside, AskForIdea, Presenter
from . import board, companion_input, typed_lines
from .commentary import CollegeCommentary
from .terminal_questions import question

_SECTIONS = {"introduction": "Introductions", "detail": "Details", "epilogue": "Epilogue"}
_WELCOME = """\
You are students who can barely control their magic, telling a story together.
Nobody wins. Type help or rules at any time."""
_HELP = """\
On your turn
  any words  describe a spell, using the names of your cards
  2 geese    for short: your second card, on the geese
  random     shout an incantation, and cast whatever Spell comes off the deck
  finish     ask everyone to agree that the objectives are met
At any time
  scene      the event, its objectives and what has happened
  hand       your cards in full
  table      everyone's seat, colours and cards
  discs      what the four discs mean
  notes, map a campaign's chronicle and campus
House rules
  met 2      count an objective as met; unmet 2 takes that back
  add: TEXT  put something in the scene
  next       end this Major Event now
  expel seat 2, kill seat 2, readmit seat 2
  note 1 3: TEXT      rewrite the note for Year 1, Term 3
  map: Pond: frozen   change the map
  map: remove Pond    or unmark Pond, to rub out its last mark"""
_COMPANION_HELP = """\
A turn
  I freeze the troll / blue miscast    the spell, then the disc you drew
  I freeze the troll                   and you are asked for the disc
  Bob: I freeze the troll / cast       when Bob plays out of turn
  A disc of another player's colour is theirs to resolve. I take the rest.
At any time
  scene      the event, its objectives and what has happened
  add: TEXT  tell me a detail
  met 2      tick off an objective; unmet 2 takes that back
  spells: Fireball, Shrink    all of your Spells, for better ideas
  spells Mungo: Gust, Toad    or another wizard's
  next       end this event and start another"""


class CollegePresenter(Presenter[View]):
    pauses = True
    commentary: CollegeCommentary

    def __init__(self, host: Host, commentary: CollegeCommentary) -> None:
        super().__init__(host, commentary)
        self._is_companion = commentary.is_companion
        self.help = _COMPANION_HELP if self._is_companion else _HELP
        self._teaches = bool(commentary.people) and not self._is_companion
        self._player_aid: list[RenderableType] = ["", board.player_aid()] * self._teaches
        self._section = ""
        self._held: list[RenderableType] = []
        """A heading waits for its first line or question, so that a pause comes before it."""

    def welcome(self) -> list[RenderableType]:
        return []

    def draw(self, event: Event, lines: list[Line]) -> list[RenderableType]:
        drawn, kind = super().draw(event, lines), event["type"]
        if kind in ("term", "major", "minor"):
            self._section = ""
        match kind:
            case "start":
                title = Text(f"{TITLE}: {MODE_NAMES[event['mode']]}", "bold magenta")
                return [title, *[_WELCOME] * self._teaches]
            case "major" | "minor":
                heading = "The event" if self._is_companion else f"{kind.title()} Event: {event['title']}"
                return ["", board.event_card(heading, event["text"], event["objectives"], event["prize"])]
            case "round":
                self._held, self._player_aid, drawn = [*self._player_aid, *drawn], [], []
            case "outcome":
                self._held, drawn = drawn, []
            case "retracted":
                self._held = []
            case "introduction" | "detail" | "epilogue" | "aftermath" | "incantation" | "cast":
                return [*self._headings(kind), *drawn]
        return drawn

    def show(self, view: View, decision: Decision) -> RenderableType:
        headings = self._headings("introduction" if decision.kind == "introduce" else decision.kind)
        return Group(*headings, *question(view, decision, self.name))

    def read(self, line: str, view: View, decision: Decision) -> Move | AskForIdea:
        kind = decision.kind
        if kind == "cast":
            return self._read_spell(line, view, decision)
        if kind == "disc":
            return companion_input.read_disc(line, view)
        if kind == "event" and not one_line(line):
            raise EOFError  # As `quit` does, so that the game can be resumed.
        if kind == "event":
            return "" if line.lower() == "end" else line
        if kind == "resolve" and not self._is_companion and line.lower() in ("", "pass"):
            return AskForIdea()
        if decision.free_form:
            return "" if line.lower() == "pass" else line
        if kind in YES_OR_NO:
            return typed_lines.yes_or_no(line, YES_OR_NO[kind])
        if kind == "objective" and typed_lines.is_no(line):
            return "none"
        listing = choices(view, decision, self.name)
        places = typed_lines.read_choices(line, [each.label for each in listing], picks(decision))
        moves = [listing[place].move for place in places]
        if kind == "objective" and moves[0] not in decision.options:
            raise IllegalMoveError("That one is already met. Type another number, or Enter for none.")
        return moves if kind == "spells" else moves[0]

    def command(self, line: str, view: View) -> Move | Aside | None:
        match line.lower():
            case "scene" | "look":
                return Aside(board.scene(view))
            case "table":
                return Aside(board.wizards(view))
            case "hand" if not self._is_companion:
                return Aside(numbered(map(board.card_line, view.hand(view.seat))))
            case "discs":
                return Aside(board.player_aid())
            case "notes" | "map" if view.options.mode != "campaign":
                raise IllegalMoveError("Only a campaign has notes and a map.")
            case "notes":
                return Aside(board.notes(view.chronicle))
            case "map":
                return Aside(board.campus(view.chronicle))
        if self._is_companion and (spells := companion_input.read_spells(line, view)):
            return spells
        return typed_lines.overrule(line)

    def _headings(self, kind: str) -> list[RenderableType]:
        held, self._held, title = self._held, [], _SECTIONS.get(kind, "")
        if title in ("", self._section) or self._is_companion:
            return held
        self._section = title
        return [*held, "", Text(title, "bold magenta")]

    def _read_spell(self, line: str, view: View, decision: Decision) -> Move | AskForIdea:
        if line.lower() in ("", "pass"):
            return AskForIdea()
        if self._is_companion:
            return {"overrule": "end-event"} if line.lower() == "finish" else companion_input.read_turn(line, view)
        if line.lower() not in ("random", "finish"):
            return typed_lines.spell(line, view)
        if line.lower() == "random" and INCANTATION not in decision.options:
            raise IllegalMoveError("One random incantation a turn. Now describe a spell that uses it.")
        if line.lower() == "finish" and PROPOSE_END not in decision.options:
            raise IllegalMoveError("You can ask once a turn in a Major Event, after its first spell. Or type next.")
        return INCANTATION if line.lower() == "random" else PROPOSE_END
