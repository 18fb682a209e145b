"""The rules that a table is shown agree with its options."""

from itertools import combinations

import pytest

from wizardkit.games.catalog import game_spec

GAMES = ("bidding", "duel", "college", "slap")
SEATING_ONLY = ("reader", "volunteer")


def changes(spec):
    for option in spec.described_options():
        values = [value for value, _ in option.choices] or option.bounds or [not option.default]
        for value in values if option.name not in SEATING_ONLY else ():
            if value != option.default:
                yield option.name, value


def rules(spec, chosen):
    usual = {option.name: option.default for option in spec.described_options()}
    options = spec.load("options").model_validate(usual | chosen)
    return options, " ".join(spec.rules_text(options.model_dump()).split())


@pytest.mark.parametrize("spec", [game_spec(name) for name in GAMES], ids=GAMES)
def test_every_option_changes_the_rules_and_every_amendment_finds_its_passage(spec):
    usual = rules(spec, {})[1]
    for name, value in changes(spec):
        assert value == "companion" or rules(spec, {name: value})[1] != usual, name
    for pair in combinations(changes(spec), 2):
        text = " ".join(spec.rules_text().split())
        options, shown = rules(spec, dict(pair))
        for passage, instead in options.amendments():
            assert passage in text, (pair, passage)
            text = text.replace(passage, instead)
        assert text == shown


def test_a_short_game_never_mentions_the_usual_goal():
    text = rules(game_spec("bidding"), {"fate_to_win": 10, "turn_limit": 1, "worth_at_end": True})[1]
    assert "25" not in text and text.count("10 Fate") == 2 and "After 1 turn the" in text
