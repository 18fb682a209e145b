import io
from itertools import count

import pytest
from rich.console import Console

from wizardkit.games import new_game
from wizardkit.games.college.state import Disc
from wizardkit.narrator import Narrator
from wizardkit.narrator.backends import Profile
from wizardkit.narrator.background import in_background
from wizardkit.narrator.judges import screen_text
from wizardkit.narrator.models import Models
from wizardkit.narrator.scripted_judges import ScriptedJudges
from wizardkit.prompts import Prompts
from wizardkit.table.keyboard import Keyboard
from wizardkit.table.table import Table
from wizardkit.table.terminal import Terminal

NOUNS = (
    "walrus",
    "teapot",
    "gnome",
    "trombone",
    "biscuit",
    "lantern",
    "badger",
    "pudding",
    "ladder",
    "pelican",
    "kite",
)
VERBS = ("juggles", "admires", "polishes", "borrows", "wobbles", "inspects", "tickles")


class StandInModel:
    """Gives `replies` in turn and then ever-changing nonsense, a word at a time. A reply that is an error is raised."""

    name = "stand-in"

    def __init__(self):
        self.profile = Profile()
        self.replies, self.requests, self.choices, self._lines = [], [], [], count()

    def choose(self, request, options):
        self.watch(request)
        self.choices.append((request, options))
        return self.pick(request.messages[-1]["content"], options)

    def watch(self, request):
        pass

    def pick(self, prompt, options):
        return None

    def write(self, request):
        self.watch(request)
        self.requests.append(request)
        number = next(self._lines)
        nonsense = (
            f" {VERBS[number % 7]} {number} {NOUNS[number % 11]}s beside {NOUNS[(number + 4) % 11]} {number + 1}."
        )
        reply = self.replies.pop(0) if self.replies else nonsense
        if isinstance(reply, Exception):
            raise reply
        words = reply.split(" ")
        yield from (" ".join(words[:length]) for length in range(1, len(words) + 1))


class WordListJudges(ScriptedJudges):
    def likeness(self, text, others):
        return []

    def load_for_objectives(self):
        pass


@pytest.fixture
def word_list_screen(monkeypatch):
    monkeypatch.setattr(Models, "allows", lambda _, text: screen_text(text))
    monkeypatch.setattr(Models, "local_judges", lambda models: WordListJudges(Prompts()))
    monkeypatch.setattr(Narrator, "prepare", lambda *_, **__: in_background(lambda: None))


@pytest.fixture
def model(monkeypatch, word_list_screen):
    writer = StandInModel()
    monkeypatch.setattr(Models, "writer", lambda _: writer)
    return writer


class Sitting(Table):
    def until(self, kind=None):
        """The AI plays every seat, a person's too, up to the next decision of `kind`."""
        while (decision := self.next_decision()) and decision.kind != kind:
            self.play_ai(decision) if decision.seat in self.agents else self.play(decision.seat, self.idea(decision))
        return self

    def cast(self, line, symbol="cast"):
        """Seat 1 casts `line`, and the disc falls to seat 0."""
        state = self.until("cast").game.context.state
        state.bag.append(Disc(state.wizards[0].colours[0], symbol))
        self.play(1, line)
        return self

    def of(self, kind):
        return [event for event in self.events if event["type"] == kind]

    def type(self, *lines):
        """Type these lines at the terminal, and return the screen with its spacing evened out."""
        typed, screen = list(lines), io.StringIO()

        def read(_, prompt="> ", prefilled=""):
            if not typed:
                raise EOFError
            line = typed.pop(0).replace("<kept>", prefilled)
            print(prompt + line, file=screen)
            return line

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Keyboard, "read", read)
            Terminal(self, Console(file=screen, width=80, markup=False)).run()
        return " ".join(screen.getvalue().split())


@pytest.fixture(scope="session")
def sit():
    def start(seats="ai,ai,ai", mode="standard", seed=1, model="scripted", save=None, **rules):
        game = new_game("college", len(seats.split(",")), seed=seed, rules={"mode": mode, **rules})
        return Sitting.start(game, seats.split(","), save, model, {"notify": lambda _: None})

    return start


@pytest.fixture(scope="session")
def campaign(sit, tmp_path_factory):
    """A whole scripted campaign, and its save."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WIZARDKIT_HOME", str(folder := tmp_path_factory.mktemp("campaign")))
        with sit(mode="campaign", save=folder / "campaign.jsonl") as table:
            return table.until()
