import codecs

from wizardkit.core.errors import warn_once

RUDE = codecs.decode("n cvyr bs fuvg", "rot13")


def test_a_card_that_the_screen_stops_is_named_when_it_is_checked_and_dealt(command, tmp_path, caplog):
    (path := tmp_path / "prompts.txt").write_text(f"un gato negro\n{RUDE}\n濡れた靴下\n", encoding="utf-8")
    note = f"The screen stops these cards: {RUDE}. "
    assert note in command("cards", "check", "slap", path).out
    warn_once.cache_clear()
    command("play", "slap", "--cards", path, "--model", "scripted", typed="quit\n")
    assert note in caplog.text


def test_an_insult_keeps_foreign_cards_and_says_when_it_drops_any(command):
    cards = ["un gato negro", "濡れた靴下", "गीला मोज़ा"]
    kept = command("insult", *cards, "--target", "Nazrul Islam", "--model", "scripted")
    assert all(part in " ".join(kept.out.split()) for part in cards) and "screen" not in kept.err
    assert f'The screen stops "{RUDE}"' in command("insult", "a toad", "a hat", RUDE, "--model", "scripted").err
