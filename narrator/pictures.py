"""Joining an insult's cards into one picture. Code keeps the grammar, and the model says how the things go together."""

import re
from collections.abc import Callable, Sequence

from ..core.text import listed
from ..prompts import Phrases
from .job import Critic, Job
from .judges.ruling import Form

FormOf = Callable[[str], Form]

_HAS_DETERMINER = re.compile(
    r"(?:an?|the|your|my|his|her|their|some|one|two|three|four|five|six|seven|eight|nine|ten|\d+|(?:last )?\w+['’]s) ",
    re.IGNORECASE,
)
_SINGULAR = re.compile(r"(?:an?|one) |the (?!.*\b\w+[^s']s\b)", re.IGNORECASE)
# Letters mislead in "an hour" and "a unicorn".
_VOWEL_SOUND = re.compile(r"(?!uni[cfoqtv]|u[bfklrst][aeiou]|eu|ewe|onc?e\b)[aeiou]|h(?:our|onest|onou?r|eir)", re.I)
_AS_A_THING = {
    "adjective": "something {}",
    "doing": "somebody {}",
    "does": "somebody who {}",
    "saying": 'a parrot that says "{}"',
}
_PREPOSITIONS = ("in", "with", "at")
_PLURAL = re.compile(r"(?!.* (?:of|in|on|with) ).*[^sui]s")
_TEMPERATURE = 0.3
# For when the model will not pick.
_ANY_LINK = "standing next to"


def picture(cards: Sequence[str], form_of: FormOf, phrases: Phrases, critic: Critic, seed: int = 0) -> tuple[str, str]:
    """A noun phrase that holds every card, and the words in it that the model chose.

    As in "a badger in a wig, lukewarm and wearing wet socks": a subject, what it is and does, then each other thing.
    """
    said = [_fitted(card, form_of) for card in cards]
    adjectives, doings, deeds, sayings = (
        [card for card, form in said if form == each] for each in ("adjective", "doing", "does", "saying")
    )
    things = [_noun_phrase(card, form) for card, form in said if form not in _AS_A_THING]
    job, chosen = picture_job([*things, *adjectives, *doings, *deeds], seed), []

    def pick(options: Sequence[str], opening: str = "") -> str | None:
        return critic.choose(job, options, temperature=_TEMPERATURE, opening=opening)

    # Neither "cold gravy" nor "your hat" is much of a character, and the verbs here need one that is singular.
    suits = _SINGULAR if deeds else _HAS_DETERMINER
    if subjects := [thing for thing in things if suits.match(thing) and not thing.startswith("your ")]:
        things.remove(text := pick(subjects) or subjects[0])
    elif text := pick(phrases["subjects"]) or "":
        chosen.append(text)
    else:
        text = phrases["subjects"][0]
    if deeds:
        text += f" that {listed([*(f'is {adjective}' for adjective in adjectives), *deeds])}"
    states = [*(() if deeds else adjectives), *doings]
    if states:
        text += f"{',' * bool(deeds or adjectives)} {', '.join(states) if things or sayings else listed(states)}"
    joints = [" and "] if states else [", "] if deeds else [" "]
    while things:
        links = [link for link in phrases["links"] if link not in chosen] or phrases["links"]
        ways = {
            f"{joint}{link} {thing}".strip(): (link, thing) for joint in joints for link in links for thing in things
        }
        if way := pick(list(ways), text):
            chosen.append(ways[way][0])
        else:
            ways[way := f"{joints[0]}{_ANY_LINK} {things[0]}".strip()] = _ANY_LINK, things[0]
        text += way if way.startswith(",") else f" {way}"
        things.remove(ways[way][1])
        # Not "with a hat and eating soup".
        joints = [", "] if ways[way][0] in _PREPOSITIONS else [" ", " and "]
    if sayings:
        text += f"{joints[-1]}shouting " + listed([f'"{saying}"' for saying in sayings])
    return text, " ".join(chosen)


def as_thing(card: str, form_of: FormOf) -> str:
    """One card as a noun phrase."""
    return _noun_phrase(*_fitted(card, form_of))


def _noun_phrase(card: str, form: Form) -> str:
    if form == "one" and not _PLURAL.fullmatch(card):
        return f"{'an' if _VOWEL_SOUND.match(card) else 'a'} {card}"
    return _AS_A_THING.get(form, "{}").format(card)


def picture_job(cards: Sequence[str], seed: int = 0) -> Job:
    return Job("picture", {"cards": cards}, seed=seed)


def _fitted(card: str, form_of: FormOf) -> tuple[str, Form]:
    """Cards are often printed with a capital or a full stop. A thing that has its "a" or "your" needs no more."""
    bare = card.rstrip(".!?,;:") or card
    has_determiner = _HAS_DETERMINER.match(bare)
    form = "stuff" if has_determiner else form_of(bare)
    if form == "saying":
        return card.rstrip(".,;:") or card, form
    may_be_a_name = form == "stuff" and not (has_determiner and "s " not in has_determiner[0])
    is_sentence_case = bare[:1].isupper() and bare[1:].islower()
    starts_small = not may_be_a_name and (is_sentence_case or has_determiner) and not bare.isupper()
    return bare[0].lower() + bare[1:] if starts_small else bare, form
