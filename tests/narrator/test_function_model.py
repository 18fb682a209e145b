from functools import partial

import pytest

from wizardkit.narrator import ModelError, Narrator
from wizardkit.training import arena

LINE = "The gust lifts every hat in the room and files them by size."


def test_a_function_writes_and_judges(word_list_screen):
    def oracle(prompt):
        asked.append(prompt)
        return f"<think>Hmm.</think>{LINE}" if "Gust" in prompt else "I would call that a **defence**."

    asked = []
    narrator = Narrator(oracle, seed=0)
    line = narrator.resolve("Gust", "cast")
    assert (line.text, line.author) == (LINE, "python:oracle") and narrator.usage.written
    assert narrator.for_table().judge("wall of cheese").kind == "defence" and "wall of cheese" in asked[-1]
    assert Narrator("scripted").with_model(oracle).resolve("Gust", "cast").text == LINE
    asked.clear()
    assert Narrator(oracle, judge_model="scripted").judge("fire bolt").kind == "attack" and not asked


async def later(prompt):
    return LINE


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (lambda prompt: None, "python:<lambda> returned None. Return the reply as a str"),
        (lambda prompt: [{"generated_text": LINE}], "returned a list"),
        (str.encode, "returned a bytes"),
        (later, "python:later is async"),
        (lambda: LINE, "called with a prompt, and raised TypeError"),
        (partial(int, base=2), "python:int was called with a prompt, and raised ValueError"),
    ],
)
def test_an_error_or_an_odd_value_gets_one_message(word_list_screen, model, message):
    for use in (
        lambda: Narrator(model).resolve("Gust", "cast"),
        lambda: Narrator(model).vote("You smell.", "You reek."),
        lambda: arena("bidding", ["llm", "random"], games=1, model=model),
    ):
        with pytest.raises(ModelError, match=message):
            use()
    notices = []
    assert Narrator(model, keep_going=True, notify=notices.append).resolve("Gust", "cast").author == "scripted"
    assert len(notices) == 1 and message in notices[0]


def test_one_functions_rulings_are_not_kept_for_another():
    from wizardkit.agents.duel.judging import RememberingJudge

    findings = [RememberingJudge(lambda _, kind=kind: kind)._find("cheese", None)[0] for kind in ("attack", "trick")]
    assert findings == ["attack", "trick"]
