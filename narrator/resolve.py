"""Resolving a spell: the disc has decided what kind of thing happens, and the model says what."""

import re
from collections.abc import Mapping, Sequence
from functools import partial

from . import inputs
from .job import Blank, Job
from .prose import clip, stem, stems, words

DEFAULT_CASTER = "the wizard"
# Bytes of each that a small model is given. It reads slowly, and more only distracts it.
_SMALL_SPELL, _SMALL_SCENE, _SMALL_STORY = 300, 600, 500
_ON_ONESELF = re.compile(r"\b(?:myself|ourselves|(?:turn|transform|change|shapeshift) into|become)\b", re.IGNORECASE)
_SUMMONS = re.compile(
    r"\b(?:summon|conjur|creat[ei]|build|materiali[sz]|call (?:up|forth)|(?:grow|raise|open|make) an? |wall of )",
    re.IGNORECASE,
)


def resolve_job(
    spell: str, disc: str, scene: str | None = None, caster: str | None = None, story: Sequence[str] = ()
) -> Job:
    spell, disc = inputs.required("spell", spell), inputs.disc_name(disc)
    scene = inputs.optional("scene", scene)
    story = [inputs.optional("story line", line) for line in ([story] if isinstance(story, str) else story)]
    facts = {
        "spell": spell,
        "short_spell": clip(spell, _SMALL_SPELL).rstrip(".!"),
        "disc": disc,
        "caster": inputs.optional("caster", caster, inputs.LONGEST_NAME) or DEFAULT_CASTER,
        "scene": scene,
        "short_scene": clip(scene, _SMALL_SCENE),
        "story": story,
        "recent_story": _recent(story),
    }
    blanks = {
        "aim": Blank(clause=True, temperature=0.1, max_tokens=40, accepts=partial(_restates, spell)),
        "effect": Blank(clause=True, temperature=0.3, max_tokens=30, accepts=_shows_the_spell),
        "stray": Blank(clause=True, temperature=0.3, max_tokens=30, accepts=_strays),
        "mishap": Blank(clause=True, temperature=0.4, max_tokens=32, accepts=_goes_wrong),
        "detail": Blank(clause=True, temperature=0.5, max_tokens=20),
        "twist": Blank(clause=True, temperature=0.4, max_tokens=28, accepts=_adds_something),
    }
    return Job("resolve", facts, [disc, f"{disc}-{_kind(spell)}"], blanks=blanks)


def _kind(spell: str) -> str:
    """A summons cannot hit a bystander, and a spell on oneself cannot turn up in the wrong room."""
    return "self" if _ON_ONESELF.search(spell) else "summons" if _SUMMONS.search(spell) else "other"


def _restates(spell: str, aim: str, _: Mapping[str, str]) -> bool:
    """A spell of a word or two, or in another language, may be put in quite other words."""
    wanted = stems(spell)
    return len(wanted) < 3 or not spell.isascii() or bool(wanted & stems(aim))


def _shows_the_spell(effect: str, filled: Mapping[str, str]) -> bool:
    return len(stems(effect)) >= 2 and bool(stems(effect) & stems(filled.get("aim", effect)))


def _strays(effect: str, filled: Mapping[str, str]) -> bool:
    """The spell's own work, done to something that the caster never mentioned."""
    aim = stems(filled.get("aim", ""))
    return bool(stems(effect) & aim) and bool(stems(effect) - aim - stems("instead hits"))


def _goes_wrong(mishap: str, filled: Mapping[str, str]) -> bool:
    """After "instead of growing," must come something else than growing."""
    intended, _, result = mishap.partition(",")
    verb = {stem(word) for word in words(filled.get("aim", ""))[:1]}
    return len(stems(result) - stems(intended) - stems(filled.get("aim", ""))) >= 2 and not verb & stems(result)


def _adds_something(twist: str, filled: Mapping[str, str]) -> bool:
    return len(stems(twist) - stems(" ".join(filled.values()))) >= 2


def _recent(story: list[str]) -> list[str]:
    """The latest lines that fit. Old ones go half at a time, so that the rest can stay cached for several turns."""
    recent: list[str] = []
    for line in story:
        recent.append(clip(line, _SMALL_STORY // 2))
        if len(" ".join(recent).encode()) > _SMALL_STORY + len(recent):
            while len(recent) > 1 and len(" ".join(recent).encode()) > _SMALL_STORY // 2:
                del recent[0]
    return recent
