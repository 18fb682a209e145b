"""The blanks in resolve.toml's outlines, and the tests that keep a small model's words on the spell.

A short blank is rarely wrong and a long one often is, so most are kept short.
"""

import re
from collections.abc import Mapping
from functools import partial

from .job import CLAUSE_END, Blank
from .prose import COMMON_WORDS, content_words, stem, stems, words

Filled = Mapping[str, str]

_AFTER_A_NOUN = "is|are|was|appears?|arrives?|turns?|lands?|grows?|ends?|becomes?|comes?|goes|to|into|in|at|on"
_NOUN_END = rf"{CLAUSE_END}| (?:{_AFTER_A_NOUN})\b"
_LONG_CLAUSE_END = r"[;:(]|, (?:and|which)\b| ?[—–]| - "
_GOES_ON = re.compile(r"\b(?:still|continues?|keeps?|remains?|carr(?:y|ies) on)\b")
_DENIES = re.compile(r"n['’]t\b|\b(?:not|fails?|never)\b")
_PREVENTS = re.compile(r"n['’]t\b|\b(?:stop|prevent|keep|block|shield|protect|no|not|without)\b")
_TRANSFORMS = re.compile(r"\b(?:turn|transform|becom)\w*|\bis now an?\b")
_TARGET = re.compile(r"\bthe (\w+(?: \w+)?)")
_WHEREABOUTS = re.compile(r"\b(?:into|onto|down|up|to|in|on|at|through)\b")
_LONGEST_NAME = 4


def resolve_blanks(spell: str, scene: str) -> dict[str, Blank]:
    # Short of ideas, a small model turns the victim into whatever the spell mentioned.
    shapes = frozenset(() if _TRANSFORMS.search(spell.lower()) else ("turns", "transforms", "becomes", "turned"))
    return {
        # What the caster is trying to do, as in "Otto tries to [aim]".
        "aim": Blank(
            r"[;:]|,? but\b|, and (?:it|the|for)\b", 0.1, 48, accepts=partial(_restates, spell), restates=True
        ),
        # The spell at work on its target, on the wrong one, and on far too many.
        "effect": Blank(CLAUSE_END, 0.5, 26, accepts=_shows_the_spell),
        "success": Blank(CLAUSE_END, 0.4, 28, accepts=partial(_succeeds, scene)),
        "suffers": Blank(CLAUSE_END, 0.4, 24, shapes, partial(_suffers_it, scene)),
        "stray": Blank(CLAUSE_END, 0.3, 22, frozenset({"hits"}), _strays),
        "excess": Blank(_LONG_CLAUSE_END, 0.5, 32, accepts=_overdoes_it),
        "enormous": Blank(_LONG_CLAUSE_END, 0.5, 26, accepts=lambda text, _: " that " in text),
        # "And manages to [verb] [victim] instead". Given the aim's own verb, the model keeps to the spell.
        "verb": Blank(composed=lambda _, filled: (_verb(filled.get("aim", "")), "")),
        "aftermath": Blank(CLAUSE_END, 0.4, 20, shapes, _echoes),
        "victim": Blank(rf" instead|, |{CLAUSE_END}", 0.5, 20, shapes, _hits_another),
        # "Everything within a mile is [state]".
        "state": Blank(CLAUSE_END, 0.3, 22, accepts=_echoes),
        # "Instead of [intent], [mishap]".
        "intent": Blank(r",|[;:(]", 0.1, 12),
        "mishap": Blank(CLAUSE_END, 0.5, 22, accepts=_goes_wrong),
        # "It only [feeble]", and what turns up in place of a summons.
        "feeble": Blank(CLAUSE_END, 0.5, 22, accepts=_adds_something),
        "copy": Blank(CLAUSE_END, 0.5, 22, accepts=_adds_something),
        # The scene's problem, unsolved.
        "trouble": Blank(f",|{CLAUSE_END}", 0.2, 16, accepts=partial(_goes_on, scene)),
        # A few words: the thing summoned, the spell's subject, any apt thing, and a name for the affair.
        "conjured": Blank(_NOUN_END, 0.1, 10, frozenset({"spell", "magic"}), _names_it),
        "echo": Blank(CLAUSE_END, 0.3, 10, accepts=_echoes),
        "detail": Blank(CLAUSE_END, 0.4, 10, accepts=partial(_calls_back, scene)),
        "title": Blank(CLAUSE_END, 0.5, 9),
        "word": Blank(rf"{CLAUSE_END}|,|(?<=\w) ", 0.4, 6),
        "twist": Blank(CLAUSE_END, 0.4, 16, accepts=_adds_something),
    }


def _restates(spell: str, aim: str, _: Filled) -> bool:
    """A spell of a word or two, or in another language, may be put in quite other words."""
    wanted = stems(spell)
    return len(wanted) < 3 or not spell.isascii() or bool(wanted & stems(aim))


def _echoes(text: str, filled: Filled) -> bool:
    """Going by how words start, so that "sleepy" and "lights" match "sleep" and "Lightning"."""
    aim = {root[:4] for root in stems(filled.get("aim", text))}
    return any(root[:4] in aim for root in stems(text.replace("asleep", "sleep")))


def _shows_the_spell(effect: str, filled: Filled) -> bool:
    return len(stems(effect)) >= 2 and _echoes(effect, filled)


def _succeeds(scene: str, effect: str, filled: Filled) -> bool:
    """It shows the spell, and not only its target. A "does not" is a failure, unless the aim was to stop something."""
    aim = filled.get("aim", "")
    own_words = " ".join(word for word in content_words(aim) if stem(word) not in stems(scene))
    return _shows_the_spell(effect, {"aim": own_words or aim}) and (
        not _DENIES.search(effect) or bool(_PREVENTS.search(aim))
    )


def _suffers_it(scene: str, effect: str, filled: Filled) -> bool:
    """A bystander hit by "make the gargoyles dance" should dance, and not turn into a gargoyle."""
    targets = stems(scene) & stems(" ".join(_TARGET.findall(filled.get("aim", ""))))
    return _shows_the_spell(effect, filled) and not stems(effect) & targets and not _transforms_unasked(effect, filled)


def _transforms_unasked(effect: str, filled: Filled) -> bool:
    return bool(_TRANSFORMS.search(effect)) and not _TRANSFORMS.search(filled.get("aim", ""))


def _names_it(thing: str, filled: Filled) -> bool:
    return len(words(thing)) <= _LONGEST_NAME and _echoes(thing, filled) and not _WHEREABOUTS.search(thing)


def _strays(effect: str, filled: Filled) -> bool:
    """The spell's own work, done to something that the caster never mentioned."""
    victim = next((word for word in words(effect)[1:] if word not in COMMON_WORDS), "")
    return (
        "instead" in effect
        and _echoes(effect, filled)
        and not _echoes(victim, filled)
        and not _transforms_unasked(effect, filled)
    )


def _verb(aim: str) -> str:
    return next((word for word in aim.split() if not word.endswith("ly") or len(word) <= len("apply")), "")


def _hits_another(effect: str, filled: Filled) -> bool:
    return bool(stems(effect) - stems(filled.get("aim", "")))


def _calls_back(scene: str, detail: str, filled: Filled) -> bool:
    """A closing joke about something new is a joke about nothing."""
    return _echoes(detail, {"aim": " ".join([scene, *filled.values()])})


def _overdoes_it(effect: str, filled: Filled) -> bool:
    if re.search(r"\bnot (?:only|just)\b(?!.*\bbut\b)", effect):
        return False
    return bool(re.search(r"\b(?:every\w*|entire|whole|all the|not (?:only|just)|so \w+ (?:\w+ )?that)\b", effect))


def _goes_wrong(mishap: str, filled: Filled) -> bool:
    """After "instead of growing," must come something other than growing."""
    verb = {stem(word) for word in words(filled.get("aim", ""))[:1]}
    return _adds_something(mishap, filled) and not verb & stems(mishap)


def _goes_on(scene: str, trouble: str, _: Filled) -> bool:
    """Only the scene's own words, since whatever a small model adds to them is seldom true."""
    said = stems(_GOES_ON.sub("", trouble))
    return bool(_GOES_ON.search(trouble)) and len(said) >= 2 and len(said & stems(scene)) > 2 * len(said) / 3


def _adds_something(twist: str, filled: Filled) -> bool:
    return len(stems(twist) - stems(" ".join(filled.values()))) >= 2
