"""Resolving a spell: the disc has decided what kind of thing happens, and the model says what."""

import re
from collections.abc import Sequence
from functools import partial

from . import inputs
from .job import Job
from .prose import clip
from .ranking import rank_turn
from .resolve_blanks import resolve_blanks
from .transcript import Entry, Transcript, Weight

DEFAULT_CASTER = "the wizard"
# Bytes of each that a small model is given. It reads slowly, and more only distracts it.
_SMALL_SCENE, _SMALL_STORY = 600, 500
# A scripted line quotes this much of a spell. A model is given all of it.
_QUOTED_SPELL = 300
_ON_ONESELF = re.compile(r"\b(?:myself|ourselves|(?:turn|transform|change|shapeshift) into|become)\b", re.IGNORECASE)
_SUMMONS = re.compile(
    r"\b(?:summon|conjur(?!ed)|creat[ei]|build|materiali[sz]|call (?:up|forth)|(?:grow|raise|open|make) an? |wall of )",
    re.IGNORECASE,
)


def resolve_job(
    spell: str, disc: str, scene: str | None = None, caster: str | None = None, story: Sequence[str] = ()
) -> Job:
    spell, disc = inputs.required("spell", spell), inputs.disc_name(disc)
    scene = inputs.optional("scene", scene)
    caster = inputs.optional("caster", caster, inputs.LONGEST_NAME)
    story = [inputs.optional("story line", line) for line in ([story] if isinstance(story, str) else story)]
    facts = {
        "spell": spell,
        "short_spell": clip(spell, _QUOTED_SPELL).rstrip(".!"),
        "disc": disc,
        "caster": caster or DEFAULT_CASTER,
        "scene": scene,
        "short_scene": clip(scene, _SMALL_SCENE),
        "story": story,
        "recent_story": _recent(story),
    }
    sections = [disc, f"{disc}-{_kind(spell)}", *([] if scene else ["no-scene"])]
    transcript = Transcript(lambda: (Entry(line, weight=Weight.STORY) for line in story if line))
    blanks, rankers = resolve_blanks(spell, scene), {"turn": partial(rank_turn, disc, clip(scene, _SMALL_SCENE))}
    return Job("resolve", facts, sections, blanks=blanks, names=[caster], transcript=transcript, rankers=rankers)


def _kind(spell: str) -> str:
    """A summons cannot hit a bystander, and a spell on oneself cannot turn up in the wrong room."""
    return "self" if _ON_ONESELF.search(spell) else "summons" if _SUMMONS.search(spell) else "other"


def _recent(story: list[str]) -> list[str]:
    """The latest lines that fit. Old ones go half at a time, so that the rest can stay cached for several turns."""
    recent: list[str] = []
    for line in story:
        recent.append(clip(line, _SMALL_STORY // 2))
        if len(" ".join(recent).encode()) > _SMALL_STORY + len(recent):
            while len(recent) > 1 and len(" ".join(recent).encode()) > _SMALL_STORY // 2:
                del recent[0]
    return recent
