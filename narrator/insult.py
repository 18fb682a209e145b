"""Writing an insult. Small models lose cards, so code places them and the model writes the jokes around them."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from ..core.text import listed
from . import inputs
from .job import Blank, Draft, Job
from .prose import contains, content_words, stems, words

DEFAULT_TARGET = "my dear rival"
_ALREADY_A_THING = re.compile(
    r"(?:an?|the|your|my|his|her|their|some|one|two|three|four|five|six|seven|eight|nine|ten|\d+|(?:last )?\w+['’]s) ",
    re.IGNORECASE,
)
# Two or three words that do not start with a verb, an adverb or a little word, as in "ogre sweat".
_PLAIN_NOUNS = re.compile(
    r"(?!\S*(?:s|ly) |.*\b(?:an?|the|of|in|on|at|to|for|with|by|like|when|since|too|not|very|always|never)\b)"
    r"\S+( \S+){1,2}",
    re.IGNORECASE,
)
_EXTRA_WORDS = 5
_LONGEST_TRAIT = 2
_NOT_IN_A_TRAIT = frozenset({"a", "an", "the", "and", "but", "yet", "then", "it", "they", "you", "your", "everyone"})
_PRAISE = stems("amusing beautiful brilliant charming cute delicious good hilarious impressive inspiring majestic")
_ADDRESSES = frozenset({"you", "your", "you're", "you've", "you'd", "you'll", "yours", "yourself", "thou", "thy"})


def insult_job(
    cards: Sequence[str],
    target: str | None = None,
    voice: str | None = None,
    as_thing: Callable[[str], str] = str,
) -> Job:
    """`as_thing` makes a card into a noun phrase, which is what the outlines have room for."""
    cards = inputs.card_texts(cards)
    target = inputs.optional("target", target, inputs.LONGEST_NAME)
    voice = inputs.optional("voice", voice)
    # The rival's belongings suit the set-up, and a plain thing suits the punchline.
    things = [as_thing(card) for card in sorted(map(_mid_sentence, cards), key=_place_in_the_joke)]
    section = {1: "one", 2: "two"}.get(len(cards), "belonging" if things[0].startswith("your ") else "three")
    facts = {
        "cards": cards,
        "target": target or DEFAULT_TARGET,
        "voice": voice,
        "first": things[0],
        "second": listed(things[1:-1] or things[-1:]),
        "last": things[-1],
        "quoted": listed([f'"{card}"' for card in cards]),
    }
    trait = Blank(r"[,;:]| (?:and|but|or)\b", 0.4, 8, _NOT_IN_A_TRAIT, partial(_is_a_trait, things[-1]))
    blanks = {"joke": Blank(temperature=0.5, max_tokens=26), "trait": trait, "other_trait": trait}
    holds_cards, aimed = partial(_missing_card, cards), partial(_not_aimed, target)
    return Job("insult", facts, [section], [holds_cards], blanks, sentences=2, names=[target], english_checks=[aimed])


def noun_phrase_job(card: str) -> Job:
    return Job("noun_phrase", {"card": card})


def noun_phrase(card: str, ask: Callable[[Job], str]) -> str:
    """A card such as "soggy" or "smells of cheese" as a thing that a rival can be compared to."""
    if _ALREADY_A_THING.match(card):
        return card
    phrase = ask(noun_phrase_job(card)).rstrip(".")
    fits = contains(phrase, card) and len(words(phrase)) <= len(words(card)) + _EXTRA_WORDS
    repeats = any(words(phrase).count(word) > words(card).count(word) for word in content_words(card))
    if fits and not repeats:
        return phrase
    return card if _PLAIN_NOUNS.fullmatch(card) else f'a sign saying "{card}"'


def _is_a_trait(thing: str, trait: str, filled: Mapping[str, str]) -> bool:
    """A fresh adjective such as "soggy" or "mostly fluff", which is no compliment."""
    said = words(trait)
    fresh = stems(trait) - stems(" ".join([thing, *filled.values()]))
    return len(said) <= _LONGEST_TRAIT and bool(fresh) and not stems(trait) & _PRAISE


def _mid_sentence(card: str) -> str:
    """Cards are often printed with a capital or a full stop."""
    card = card.rstrip(".!?,;:") or card
    return card[0].lower() + card[1:] if re.match(r"(?:An?|The|Your|My) ", card) else card


def _place_in_the_joke(card: str) -> int:
    return {"your": 0, "a": 2, "an": 2}.get(card.partition(" ")[0], 1)


def _missing_card(cards: list[str], draft: Draft) -> str | None:
    missing = [card for card in cards if not contains(draft.text, card)]
    return f'it left out "{missing[0]}"' if missing else None


def _not_aimed(target: str, draft: Draft) -> str | None:
    aimed = set(words(draft.text)) & {*_ADDRESSES, *words(target)[:1]}
    return None if aimed else "not aimed at the rival"
