"""Fitting the cards' phrases into sentences."""

import re

from ...games.college.cards import TARGET

_I_DO = re.compile(
    r"(?:(?:ok|okay|so|um|well|right),? )*I(?:['’]ll| will|(?: am|['’]m) (?:going to|gonna)| wanna)?"
    r"(?: (?:want|try|attempt|hope) to)? (?!(?:am|was|have|had|can|think|do|don['’]t|just|\w+ly)\b)([a-z]+\b.*)",
    re.IGNORECASE,
)
_THEY = {
    "i": "they",
    "me": "them",
    "my": "their",
    "myself": "themself",
    "i'm": "they are",
    "am": "are",
    "mine": "theirs",
}
_LONGEST_ATTEMPT = 160


def aimed(phrase: str, target: str) -> str:
    return phrase.replace(TARGET, target)


def third_person(phrase: str) -> str:
    """From "turn it to jelly" to "turns it to jelly"."""
    verb, space, rest = phrase.partition(" ")
    if re.search(r"(?:s|x|z|ch|sh|o)$", verb):
        return f"{verb}es{space}{rest}"
    verb = "has" if verb == "have" else re.sub(r"(?<=[^aeiou])y$", "ie", verb) + "s"
    return verb + space + rest


def goal(objective: str) -> str:
    """An objective, as it follows "to"."""
    return objective[:1].lower() + objective[1:].rstrip(".!")


def attempt(spell: str) -> str:
    """From "I freeze my boots" to "freeze their boots". It is empty for a line that does not have that form."""
    found = _I_DO.fullmatch(re.split(r"(?<=[.!?]) |, (?:so|while|because) ", spell)[0].rstrip(".!?"))
    if not found or len(found[1]) > _LONGEST_ATTEMPT:
        return ""
    return re.sub(r"[\w'’]+", lambda word: _THEY.get(word[0].lower().replace("’", "'"), word[0]), found[1])
