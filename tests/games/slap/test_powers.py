"""The notation for powers, against anything that a designer might type."""

import os

from hypothesis import given, settings
from hypothesis import strategies as st

from wizardkit.games.slap.powers import _EFFECTS, Power, in_words, read_powers

many = settings(max_examples=100 * int(os.environ.get("FUZZ_ROUNDS", 1)))
PIECES = [*_EFFECTS, "win", "loss", "tie", "behind", ":", ";", " ", " ", "x", "×", "1", "2", "-1", "0", "99", "٢", "²"]


@st.composite
def powers(draw):
    name = draw(st.sampled_from(list(_EFFECTS)))
    amount, when = (draw(st.sampled_from(choices)) for choices in (_EFFECTS[name].amounts, _EFFECTS[name].whens))
    return Power(name, amount, when, 0 if name in ("hand", "limit") else draw(st.integers(0, 9)))


def written(power, gap):
    when, uses = f"{power.when}{gap}:{gap}" * bool(power.when), f"{gap}x{power.uses}" * bool(power.uses)
    return f"{when}{power.effect} {power.amount}{uses}"


@many
@given(st.lists(powers(), max_size=4), st.sampled_from(["", " ", "  ", "\t", "\xa0"]), st.booleans())
def test_every_power_reads_back_in_any_case_and_spacing(wanted, gap, capitals):
    cell = f"{gap};{gap}".join(written(power, gap) for power in wanted)
    assert read_powers(cell.upper() if capitals else cell) == tuple(wanted)
    assert in_words(wanted, every_duel=True).count(".") == len(wanted)


@many
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=8).map("".join))
def test_any_cell_is_powers_that_the_rules_have_or_one_short_line(cell):
    try:
        found = read_powers(cell)
    except ValueError as error:
        assert str(error).isprintable() and len(str(error)) < 200
    else:
        assert read_powers(";".join(written(power, " ") for power in found)) == found
        assert all(power.amount in _EFFECTS[power.effect].amounts for power in found)
