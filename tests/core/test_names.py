import pytest

from wizardkit.core.names import look_alike, visible_name


@pytest.mark.parametrize(
    "name", [" ", "\u200b\u200d", "\u3164", "\u2800\ufe0f", "\u00ad\ufeff", "\u0301", "\U000e0041"]
)
def test_a_name_that_shows_nothing_is_blank(name):
    assert visible_name(name) == ""


@pytest.mark.parametrize("name", ["Zoë", "李", "🧙\u200d♀\ufe0f", "علی\u200cرضا", "O'Neil", "प्रिया"])  # noqa: RUF001
def test_a_real_name_is_kept_whole(name):
    assert visible_name(f"\u200e {name}\u200b") == name


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ann", "aNN"),
        ("Ann", "\u0410nn"),
        ("Ann", "\u13aann"),
        ("Ann", "\uff21\uff4e\uff4e"),
        ("Ann", "A\u200dn\u2060n"),
        ("Bob", "B0b"),
        ("Alice", "AIice"),
        ("Zoë", "Zoe\u0308"),
        ("Zoë", "\u0396\u03bf\u0451"),
        ("Юля", "ЮЛЯ"),
    ],
)
def test_names_that_are_drawn_alike(one, other):
    assert look_alike(one, other)


@pytest.mark.parametrize(
    ("one", "other"), [("Ian", "Lan"), ("Ann", "Anne"), ("José", "Jose"), ("राम", "रमा"), ("李", "季"), ("🐸", "🐙")]
)
def test_names_that_can_be_told_apart(one, other):
    assert not look_alike(one, other)
