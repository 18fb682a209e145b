"""What a model is asked for: a small one for a punchline, and any other for the whole insult or a remark."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ...games.slap import Prompt, Wizard
from ...games.slap.matching import prompts_in
from ...games.slap.moves import LONGEST_INSULT
from ..insult import insult_job
from ..job import Blank, Draft, Job
from ..prose import runs, stems, words
from .frames import Occasion
from .tastes import begs

_FEWEST_WORDS, _FEWEST_NEW_WORDS = 4, 2
_LONGEST_REMARK = 200
_runs = partial(runs, length=3)


def joke_job(card: Prompt, spoken: str) -> Job:
    blank = Blank(temperature=0.7, max_tokens=28, accepts=lambda joke, _: _is_a_joke(joke, card))
    return Job("slap_joke", {"card": spoken}, [card.form], blanks={"joke": blank})


def whole_job(occasion: Occasion) -> Job:
    names = [card.name for card in occasion.cards]
    job = insult_job(names, occasion.rival.called, occasion.speaker.manner or occasion.speaker.text)
    facts = {**in_character(occasion.speaker), "about_rival": occasion.rival.text, "earlier": occasion.earlier}
    return replace(
        job,
        name="slap_insult",
        facts={**job.facts, **facts},
        checks=[partial(_against_the_rules, names), partial(_addresses_itself, occasion)],
        # An addition is aimed by the insult that it follows.
        english_checks=() if occasion.earlier else job.english_checks,
        sentences=1 if occasion.earlier else 2,
    )


def reaction_job(juror: Wizard, duellist: Wizard, insult: str, card: str, *, pleased: bool) -> Job:
    facts = {**in_character(juror), "duellist": duellist.called, "insult": insult, "card": card, "pleased": pleased}
    return Job("slap_reaction", facts, checks=[_too_long_to_mutter], sentences=2)


def in_character(wizard: Wizard) -> dict[str, str]:
    return {"speaker": wizard.name, "voice": wizard.manner or wizard.text}


def staleness(joke: str, cards: Sequence[Prompt], heard: Sequence[str]) -> float:
    """The most of a model's wording that one earlier line had, leaving aside the cards, which do come round again."""
    own = _runs(joke) - {run for card in cards for run in _runs(card.name)}
    return max((len(own & _runs(line)) / max(len(own), 1) for line in heard), default=0.0)


def _is_a_joke(joke: str, card: Prompt) -> bool:
    new_words = stems(joke) - stems(card.name)
    return len(words(joke)) >= _FEWEST_WORDS and len(new_words) >= _FEWEST_NEW_WORDS and not begs(joke)


def _against_the_rules(names: list[str], draft: Draft) -> str | None:
    if missing := [name for name in names if name not in prompts_in(draft.text, names)]:
        return f'it left out "{missing[0]}"'
    return "it asks for votes" if begs(draft.text) else "too long" if len(draft.text) > LONGEST_INSULT else None


def _addresses_itself(occasion: Occasion, draft: Draft) -> str | None:
    own_names = {*words(occasion.speaker.name)} - {*words(occasion.rival.name)}
    addressed = words(draft.text.partition(",")[0])
    return "it speaks to you, not to your rival" if addressed and own_names.issuperset(addressed) else None


def _too_long_to_mutter(draft: Draft) -> str | None:
    return "too long" if len(draft.text) > _LONGEST_REMARK else None
