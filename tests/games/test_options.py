"""Each game's rules options, which are declared once."""

import re
from enum import Enum
from pathlib import Path
from typing import Literal

import pytest
from pydantic import BaseModel, Field

from wizardkit.core import WizardkitError
from wizardkit.games import Setup, new_game
from wizardkit.games.catalog import game_names, game_spec
from wizardkit.games.options import checked, described

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("name", game_names("wizardkit"))
def test_the_manuals_table_is_the_models(name):
    """If it fails, paste the table that it prints into the page."""
    rows = ["| Option | Default | Values | Effect |", "|---|---|---|---|"]
    for each in game_spec(name).described_options():
        rows.append(f"| `{each.name}` | {each.default_in_words} | {each.values} | {each.help} |")
    print(table := "\n".join(rows))
    assert f"{table}\n\n" in (DOCS / f"{name}.md").read_text(encoding="utf-8") + "\n"


@pytest.mark.parametrize("name", game_names("wizardkit"))
def test_what_is_offered_is_what_the_game_does(name):
    spec = game_spec(name)
    direct = spec.game_class(Setup(spec.usual_seats, 0)).setup.options
    for each in spec.described_options():
        assert direct[each.name] == each.default
        for value in (*(each.bounds or ()), *dict(each.choices)):
            assert (
                new_game(name, spec.seats[-1], seed=0, rules={each.name: str(value)}).setup.options[each.name] == value
            )


def test_the_duels_bounds_are_what_its_records_hold():
    from wizardkit.games.duel import state

    bounds = {each.name: each.bounds for each in game_spec("duel").described_options()}
    assert bounds["spell_words"] == (state.SHORTEST_SPELL, state.SPELL_CAPACITY)
    assert bounds["opening_words"] == (state.SHORTEST_SPELL, state.HAND_CAPACITY)
    assert bounds["breather_words"] == (0, state.MOST_BREATHER_WORDS)


class Pond(Enum):
    SMALL, LARGE = "small", "large"


class Plain(BaseModel):
    """As an outsider might write one, without `option`."""

    toads: int = Field(10, ge=4, le=99)
    hats: Literal[1, 3] = 1
    pond: Pond = Pond.SMALL
    rain: bool = False


def test_any_pydantic_model_is_described_and_read_as_typed():
    assert [each.values for each in described(Plain)] == ["4 to 99", "1 or 3", "small or large", "on or off"]
    typed = {"toads": "12", "hats": "3", "pond": "Large", "rain": "on"}
    assert checked(Plain, typed) == Plain(toads=12, hats=3, pond=Pond.LARGE, rain=True)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"toads": "3"}, "toads takes 4 to 99, not '3'"),
        ({"toads": "4.5"}, "toads takes a whole number from 4 to 99"),
        ({"pond": "larg"}, "Did you mean 'large'?"),
        ({"rain": "maybe"}, "rain takes on or off"),
        ({"toad": 5}, "Did you mean 'toads'?"),
    ],
)
def test_a_wrong_value_is_told_what_would_do(given, message):
    with pytest.raises(WizardkitError, match=re.escape(message)):
        checked(Plain, given)
