"""A good improviser's manners, as checks on a model's draft."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ...games.college import View
from ..job import Check, Draft, Job
from ..prose import runs

_DECIDES = (
    r"(?:\w+ly |then |just )?(?:decides?|chooses?|says?|shouts?|yells?|cries|replies|whispers?|thinks?|wants?|agrees?"
    r"|promises?|vows?|apologi[sz]es?|gives? up|runs?|flees?|leaves|laughs?|feels?|realis?z?es|resolves|declares?)\b"
)
_DISABLED = re.compile(
    r"\b(?:unconscious|knocked out|knocks? \w+ out|out cold|faints?|passes out|dies|dead|killed|paraly[sz]ed"
    r"|can(?:not|'t|’t) move|unable to move|frozen solid|turn(?:s|ed)? (?:\w+ )?(?:in)?to stone|fast asleep)\b",
    re.IGNORECASE,
)
_FINISHED = re.compile(
    r"\b(?:sav(?:es?|ing) the day|day is saved|problem (?:is )?solved|crisis is (?:over|averted)|back to normal"
    r"|happily ever|the end[.!]|once and for all|everyone goes home|all is well|peace (?:returns|is restored))",
    re.IGNORECASE,
)
_EVERYONE = r"everyone|everybody|the (?:students|wizards|players)"
_SHARED_RUN = 5


def with_manners(job: Job, view: View, *, resolving: bool) -> Job:
    """A Resolver speaks for no wizard. In any other line, a seat may speak for its own."""
    names = [view.short_name(seat) for seat in range(len(view.wizards)) if resolving or seat != view.seat]
    checks: list[Check] = [partial(_decides_for, names)]
    if resolving and view.scene.round == 1:
        checks.append(partial(_disables, names))
    if resolving and view.scene.major and (view.turn.groundwork or len(view.scene.standing) > 1):
        checks.append(_finishes)
    return replace(job, checks=[*job.checks, partial(_repeats, said_in_scene(view))], english_checks=checks)


def said_in_scene(view: View) -> list[str]:
    return [*view.scene.details, *(change.text for change in view.scene.changes)]


def _decides_for(names: Sequence[str], draft: Draft) -> str | None:
    subject = "|".join(map(re.escape, names))
    if names and re.search(rf"\b(?:{subject}),? {_DECIDES}", draft.own_words):
        return "decides for a player's wizard"
    return None


def _disables(names: Sequence[str], draft: Draft) -> str | None:
    wizards = re.compile(rf"\b(?:{'|'.join([*map(re.escape, names), _EVERYONE])})\b", re.IGNORECASE)
    sentences = re.split(r"(?<=[.!?]) ", draft.text)
    if any(_DISABLED.search(sentence) and wizards.search(sentence) for sentence in sentences):
        return "puts a wizard out of action in round 1"
    return None


def _finishes(draft: Draft) -> str | None:
    return "finishes the event too soon" if _FINISHED.search(draft.own_words) else None


def _repeats(earlier: Sequence[str], draft: Draft) -> str | None:
    own = runs(draft.own_words, _SHARED_RUN)
    return "repeats the scene" if any(2 * len(own & runs(line, _SHARED_RUN)) > len(own) for line in earlier) else None
