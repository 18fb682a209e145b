"""Writing an insult. Small models lose cards, so code joins them into a picture as the model directs."""

from collections.abc import Mapping, Sequence
from functools import partial

from ..core.text import listed
from ..prompts import Phrases
from . import inputs
from .job import Blank, Draft, Job
from .pictures import FormOf, as_thing, picture
from .prose import contains, stems, words

DEFAULT_TARGET = "my dear rival"
_LONGEST_TRAIT = 2
_NOT_IN_A_TRAIT = frozenset({"a", "an", "the", "and", "but", "yet", "then", "it", "they", "you", "your", "everyone"})
_PRAISE = stems("amusing beautiful brilliant charming cute delicious good hilarious impressive inspiring majestic")
_ADDRESSES = frozenset({"you", "your", "you're", "you've", "you'd", "you'll", "yours", "yourself", "thou", "thy"})


def insult_job(
    cards: Sequence[str],
    target: str | None = None,
    voice: str | None = None,
    phrases: Phrases | None = None,
    form_of: FormOf = lambda _: "stuff",
) -> Job:
    """Only outlines need the `phrases` of insult.toml, and the cards' forms."""
    cards = inputs.card_texts(cards)
    target = inputs.optional("target", target, inputs.LONGEST_NAME)
    voice = inputs.optional("voice", voice)
    facts = {
        "cards": cards,
        "target": target or DEFAULT_TARGET,
        "voice": voice,
        "quoted": listed([f'"{card}"' for card in cards]),
        "first": lambda: as_thing(cards[0], form_of),
        "second": lambda: listed([as_thing(card, form_of) for card in cards[1:-1] or cards[-1:]]),
        "last": lambda: as_thing(cards[-1], form_of),
    }
    trait = Blank(r"[,;:]| (?:and|but|or)\b", 0.4, 8, _NOT_IN_A_TRAIT, partial(_is_a_trait, cards))
    blanks = {
        "picture": Blank(composed=lambda critic, _: picture(cards, form_of, phrases or {}, critic)),
        "joke": Blank(temperature=0.5, max_tokens=26),
        "trait": trait,
        "other_trait": trait,
    }
    holds_cards, aimed = partial(_missing_card, cards), partial(_not_aimed, target)
    return Job("insult", facts, [], [holds_cards], blanks, sentences=2, names=[target], english_checks=[aimed])


def _is_a_trait(cards: list[str], trait: str, filled: Mapping[str, str]) -> bool:
    """A fresh adjective such as "soggy" or "mostly fluff", which is no compliment."""
    said = words(trait)
    fresh = stems(trait) - stems(" ".join([*cards, *filled.values()]))
    return len(said) <= _LONGEST_TRAIT and bool(fresh) and not stems(trait) & _PRAISE


def _missing_card(cards: list[str], draft: Draft) -> str | None:
    missing = [card for card in cards if not contains(draft.text, card)]
    return f'it left out "{missing[0]}"' if missing else None


def _not_aimed(target: str, draft: Draft) -> str | None:
    aimed = set(words(draft.text)) & {*_ADDRESSES, *words(target)[:1]}
    return None if aimed else "not aimed at the rival"
