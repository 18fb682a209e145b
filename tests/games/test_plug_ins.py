"""Games that other packages add."""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from wizardkit.agents import load_bot
from wizardkit.core import WizardkitError
from wizardkit.games import Decision, catalog, new_game
from wizardkit.narrator import Narrator
from wizardkit.narrator.backends import Profile
from wizardkit.testing import check_game
from wizardkit.training import arena

ROOT = Path(__file__).parents[2]
OURS = ["bidding", "college", "duel", "slap"]
PERFECT = """
class Perfect:
    def move(self, view, decision, rng):
        return (view - 1) % 4 or 1
"""


def test_a_bare_class_is_dealt_and_rated(plug_in, command):
    package = plug_in(PERFECT)
    assert catalog.game_names() == [*OURS, "toads"]
    assert new_game("toads", 2).view(0) == 10
    [result] = command("arena", "toads", f"{package}:Perfect", "random", "--games", 100, "--json").records
    assert result["results"][0]["low"] > 0.8 and result["draw_rate"] == 0
    twins = arena("toads", [f"{package}:Perfect"] * 2, games=10)
    assert twins.first_seat_win_rate == 1 and twins.results[0].win_rate == 0.5
    assert arena("toads", ["random"] * 2, games=30, seed=4) == arena("toads", ["random"] * 2, games=30, seed=4)


def test_three_bots_meet_in_pairs_if_the_game_would_leave_one_idle(plug_in):
    plug_in()
    assert all(each.win_rate > 0.2 for each in arena("toads", ["random"] * 3, games=90).results)


def test_an_option_that_is_a_tuple_survives_json(plug_in):
    source = """
    class Pairs(ToadsGame):
        def pending(self):
            return [Decision(self.seat, "take", ((1, "left"), (1, "right")))] if self.toads else []

        def _apply(self, decision, move):
            assert isinstance(move, tuple)
            return super()._apply(decision, move[0])
    """
    plug_in(source, toads="Pairs")
    check_game("toads", moves=20)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("train toads --out run", "no compiled engine"),
        ("exploit toads random", "no compiled engine"),
        ("benchmark toads random", "no compiled engine"),
        ("balance toads", "no balance study"),
        ("cards export toads", "takes no card files"),
        ("arena toads random random --cards spells.txt", "takes no card files"),
        ("arena toads random random --rule frogs=2", "declares no rules options"),
        ("arena toads random champion", "Choose from: random, random-v1, llm, package.module:Class."),
        ("arena toads random operator:add", "needs move(view, decision, rng)"),
        ("arena college random random --games 1", 'no "winners"'),
        ("arena slap random random", "no table for two"),
    ],
)
def test_a_missing_part_is_named(plug_in, refused, tmp_path, monkeypatch, words, message):
    plug_in()
    monkeypatch.chdir(tmp_path)
    assert message in refused(*words.split())
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("source", "target", "message"),
    [
        ("import no_such_library", "ToadsGame", "No module named 'no_such_library'"),
        ("raise SystemExit(3)", "ToadsGame", "SystemExit"),
        ("", "ToadGame", "no attribute 'ToadGame'"),
        ("", "Setup", "not a subclass of Game"),
        ("class Half(Game): name = 'toads'", "Half", "Half lacks __init__, _apply, pending"),
        ("ToadsGame.name = 'frogs'", "ToadsGame", "ToadsGame.name is 'frogs'"),
        ("from wizardkit.games import *; S = GameSpec(name='frogs', game=ToadsGame)", "S", "named 'frogs'"),
        ("from wizardkit.games import *; S = GameSpec(name='toads', game='gone:Game')", "S", "importing gone:Game"),
        ("from wizardkit.games import *; S = GameSpec(name='toads', game=ToadsGame, options=dict)", "S", "no model"),
        ("from wizardkit.games import *; S = GameSpec(name='toads', game=ToadsGame, seats=2)", "S", "is a range"),
    ],
)
def test_a_broken_game_gets_one_message_and_breaks_no_other(plug_in, refused, source, target, message):
    plug_in(source, toads=target)
    said = refused("arena", "toads", "random", "random")
    assert "'toads' cannot be used" in said and message in said
    assert [spec.name for spec in catalog.game_specs("cards")] == OURS


def test_a_name_that_is_taken(plug_in, caplog):
    first, second = plug_in(), plug_in(toads="ToadsGame", slap="ToadsGame")
    with pytest.raises(WizardkitError, match="each add a game of that name") as raised:
        new_game("toads", 2)
    assert first in str(raised.value) and second in str(raised.value)
    assert type(new_game("slap", 4)).__name__ == "SlapGame"
    assert f"'slap' from {second} is left out" in caplog.text


def test_help_imports_no_plug_in_and_a_plug_in_can_add_a_command(plug_in, command):
    source = """
    from wizardkit.games import GameSpec

    def croak(times: int = 1):
        print("Ribbit! " * times)

    SPEC = GameSpec(name="toads", game=ToadsGame, commands={"croak": croak, "play": croak})
    """
    package = plug_in(source, toads="SPEC")
    assert "companion" in command("--help").out and "toads" in command("play", "--help").out
    assert package not in sys.modules
    assert command("croak", "--times", 2).out.split() == ["Ribbit!"] * 2
    assert "--seats" in command("play", "--help").out


@pytest.mark.parametrize(
    ("options", "reply", "move"),
    [
        ((1, 2, 3), "I think so.\nMOVE: take 2 toads", 2),
        ((1, -1), "MOVE: -1", -1),
        (([0, 1], [1, 2]), "MOVE: **(1, 2)**.", [1, 2]),
        (({"hop": 1}, {"hop": 2}), 'MOVE: {"hop": 2} because it is wet', {"hop": 2}),
        (("left", "Far Right"), 'MOVE: "far right"', "Far Right"),
        ((1, 2, 3), "MOVE: 7", 1),
    ],
)
def test_the_llm_seat_is_told_the_rules_and_picks_a_listed_move(plug_in, monkeypatch, options, reply, move):
    def write(request):
        asked.append(request)
        yield reply

    asked, model = [], SimpleNamespace(name="stub", profile=Profile(remote=True), write=write)
    monkeypatch.setattr(Narrator, "model", lambda _: model)
    plug_in()
    seat = load_bot("toads", "llm", model="scripted")
    monkeypatch.setattr(type(seat), "model", "stub")
    assert seat.move({"toads": np.int64(7)}, Decision(1, "take", options), np.random.default_rng(0)) == move
    assert "last toad loses" in str(asked[0]) and "{toads: 7}" in str(asked[0])
    assert seat.counts["defaulted"] == (reply == "MOVE: 7")


def test_the_llm_seats_refused_move_is_replaced_by_plain_json(plug_in):
    plug_in("ToadsGame.compose = classmethod(lambda cls, view, decision, rng: [rng.integers(1)])")
    seat = load_bot("toads", "llm", model="scripted")
    assert json.dumps(seat.instead(10, Decision(0, "bid", free_form=True), np.random.default_rng(0))) == "[0]"


@pytest.mark.slow
def test_the_example_works_once_it_is_installed(plug_in, tmp_path, monkeypatch, command, refused):
    source = shutil.copytree(ROOT / "examples" / "hiccups", tmp_path / "source")
    build = "from setuptools import build_meta; build_meta.build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    monkeypatch.syspath_prepend(tmp_path / "site")
    check_game("hiccups", moves=100)
    assert "inspector" in catalog.game_spec("hiccups").rules_text()
    assert "5 to 20" in command("play", "hiccups", "--help").out
    assert "5 to 20, not '4'" in refused("arena", "hiccups", "random", "random", "--rule", "bottles=4")
    rated = command("arena", "hiccups", "random", "random", "random", "--rule", "sniffs=0", "--games", 9, "--json")
    assert json.loads(rated.out)["games"] == 9


def test_moves_that_are_not_listed(plug_in, command, refused):
    source = """
    from wizardkit.core import IllegalMoveError

    class Unlisted(ToadsGame):
        def pending(self):
            return [Decision(self.seat, "take", free_form=True)] if self.toads else []

        def _apply(self, decision, move):
            if move != 1:
                raise IllegalMoveError("One at a time.")
            return super()._apply(decision, move)

    class Composing(Unlisted):
        name = "composing"
        compose = classmethod(lambda cls, view, decision, rng: 1)

    class Greedy:
        def move(self, view, decision, rng):
            return view

    class Forgiven(Greedy):
        def instead(self, view, decision, rng):
            return 1
    """
    package = plug_in(source, toads="Unlisted", composing="Composing")
    assert "compose(view, decision, rng)" in refused("arena", "toads", "random", "random")
    check_game("composing", moves=10)
    assert "Greedy made an illegal move" in refused("arena", "composing", "random", f"{package}:Greedy")
    assert arena("composing", ["random", f"{package}:Forgiven"], games=4).first_seat_win_rate == 1
