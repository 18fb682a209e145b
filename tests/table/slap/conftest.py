import io
import threading

import pytest
from rich.console import Console

from wizardkit.games import new_game
from wizardkit.narrator.backends import Profile
from wizardkit.narrator.judges import screen_text
from wizardkit.narrator.models import Models
from wizardkit.table.keyboard import Keyboard
from wizardkit.table.table import Table
from wizardkit.table.terminal import Terminal


class StandInModel:
    """Writes nonsense that depends only on the request's seed, or whatever `reply` makes of the request."""

    name, profile = "stand-in", Profile("small", prefill=True)

    def __init__(self):
        self.requests, self.choices, self.may_write = [], [], threading.Event()
        self.may_write.set()

    def reply(self, request):
        return f" rank{request.seed % 997}, odd{request.seed % 991}, and glum{request.seed % 983}."

    def pick(self, prompt, options):
        return None

    def choose(self, request, options):
        self.choices.append((request, options))
        return self.pick(request.messages[-1]["content"], options)

    def prepare(self, messages):
        pass

    def write(self, request):
        self.requests.append(request)
        assert self.may_write.wait(20)
        yield self.reply(request)


class StandInJudges:
    def __init__(self):
        self.read, self.screened = [], []

    def insult_score(self, text):
        self.read.append(text)
        return 5.0 if "zinger" in text else 3.0

    def vote(self, a, b):
        lead = self.insult_score(a) - self.insult_score(b)
        return "tie" if not lead else "a" if lead > 0 else "b"

    def form(self, card):
        return "stuff"

    def allows(self, text):
        self.screened.append(text)
        return screen_text(text) and "nasty" not in text


@pytest.fixture
def judges(monkeypatch):
    stand_in = StandInJudges()
    monkeypatch.setattr(Models, "local_judges", lambda _: stand_in)
    return stand_in


@pytest.fixture
def model(monkeypatch, judges):
    stand_in = StandInModel()
    monkeypatch.setattr(Models, "writer", lambda _: stand_in)
    yield stand_in
    stand_in.may_write.set()
    Sitting.let_the_ai_finish()


class Sitting(Table):
    def until(self, kind=None, seat=None):
        """The AI plays every seat, a person's too, up to the next decision of that kind and seat."""
        while (decision := self.next_decision()) and not (decision.kind == kind and seat in (None, decision.seat)):
            self.step()
        return self

    def step(self):
        decision = self.next_decision()
        return self.play_ai(decision) if decision.seat in self.agents else self.play(decision.seat, self.idea(decision))

    def of(self, kind):
        return [event for event in self.events if event["type"] == kind]

    def hand(self, seat=0):
        return [card.name for card in self.game.view(seat).prompts]

    @staticmethod
    def let_the_ai_finish():
        while busy := [thread for thread in threading.enumerate() if thread.name == "wizardkit-narrator"]:
            busy[0].join()

    def type(self, *lines, terminal=False):
        """Type these lines, or whatever a function makes of the table, and return the screen."""
        typed, screen = list(lines), io.StringIO()

        def read(_, prompt="> ", prefilled=""):
            if not typed:
                raise EOFError
            line = typed.pop(0)
            line = (line(self) if callable(line) else line).replace("<kept>", prefilled)
            print(prompt + line, file=screen)
            return line

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Keyboard, "read", read)
            Terminal(
                self, Console(file=screen, width=400, markup=False, force_terminal=terminal, color_system=None)
            ).run()
        return screen.getvalue()


@pytest.fixture(scope="session")
def sit():
    def start(seats="ai,ai,ai,ai,ai,ai", seed=1, model="scripted", save=None, cards=None, notices=None, **rules):
        game = new_game("slap", len(seats.split(",")), seed=seed, rules=rules, cards=cards)
        notify = [].append if notices is None else notices.append
        return Sitting.start(game, seats.split(","), save, model, {"notify": notify})

    return start
