import pytest


@pytest.mark.parametrize("words", [(), ("judge",), ("cards",), ("cards", "export")])
def test_a_flag_is_not_shown_as_taking_a_value(command, words):
    shown = command(*words, "--help").out
    assert "--help" in shown and "bool" not in shown
