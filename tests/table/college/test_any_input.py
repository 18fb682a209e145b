import csv
from random import Random

import pytest

from wizardkit.games.college.sheet import FORMAT
from wizardkit.narrator.backends import Profile

COMMANDS = """
idea retell edit mine random finish next scene table discs notes map look pauses help pass yes no 0 1 2 3 9 ² ٣ ; : /
met_1 unmet_1 met_0 seat_1_ai seat_2_you seat_3_you seat_3_ai seat_0_ai kill_seat_1 expel_seat_9 add: add:_a_yak map:
map:_Pond:_dry map:_; note_1_1:_x spells: spells:_Zap 1_2_3 1_geese Ann: Ann:_zap_/_cast /_cast red_miscast 🐸 {x} [y]
""".split()  # noqa: SIM905
LINES = [
    *(command.replace("_", " ") for command in COMMANDS),
    *[""] * 25,
    "I zap a passing yak",
    "x" * 2000,
    "y " * 2500,
]


def mash(seed):
    return "\n".join(Random(seed).choices(LINES, k=250)) + "\n"


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "mode"), [(0, "standard-plus"), (1, "epic"), (2, "campaign")])
def test_no_run_of_typed_lines_breaks_a_game_or_its_save(command, tmp_path, seed, mode):
    save = tmp_path / "game.jsonl"
    options = ("--seats", "you,you,ai", "--mode", mode, "--rule", "years=2", "--seed", seed, "--save", save)
    assert command("play", "college", *options, "--model", "scripted", typed=mash(seed)).code == 0
    assert command("resume", save, "--seats", "ai,ai,ai", "--model", "scripted", "--json").records[-1]["type"] == "end"
    assert command("story", save).code == 0


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_no_run_of_typed_lines_breaks_the_companion_or_its_save(command, tmp_path, seed):
    save = tmp_path / "game.jsonl"
    options = ("--players", "Ann red, Bob", "--guest", "Zap", "--model", "scripted", "--seed", seed, "--save", save)
    assert command("companion", *options, typed="A yak is loose.\n" + mash(seed)).code == 0
    assert command("replay", save).code == command("story", save).code == 0


@pytest.mark.parametrize("writer", ["scripted", "small"])
def test_cards_with_only_the_required_columns_can_be_played(command, model, tmp_path, writer):
    model.profile = Profile("small", prefill=True)
    with (path := tmp_path / "bare.csv").open("w", newline="", encoding="utf-8") as file:
        sheet = csv.writer(file)
        sheet.writerow(["kind", "name", "text", "colour", "term", "picture", "objectives"])
        for card in FORMAT.own:
            text, objective = "{Trouble}!" * bool(card.term), "Fix it" * (card.kind == "major")
            sheet.writerow([card.kind, card.name, text, card.colour, card.term or "", card.picture, objective])
    options = ("--seats", "ai,ai", "--mode", "campaign", "--rule", "years=2", "--cards", path, "--seed", 1)
    assert command("play", "college", *options, "--model", writer, "--json").records[-1]["type"] == "end"
