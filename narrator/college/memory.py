"""Where things stand, for a model. A capable one has the transcript too, and a small one a few of its lines."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...core.text import listed
from ...games.college import View
from ...games.college.mentions import gist, targets_in
from ..job import Blank, Job
from ..phrases import Phrasebook
from ..prose import clip
from .grammar import goal
from .manners import said_in_scene, with_manners

# In bytes, which follow tokens in any language: about four to a token in English.
SHORT_BUDGET = 680
_SHORT_LINE, _DETAILS_KEPT, _LINES_BETWEEN_RECALLS = 130, 2, 2
_ANYONE = ("the caretaker", "the Dean", "a passing professor")
_ANYTHING = ("the noticeboard", "the tea urn", "the coat rack")


def state_of_play(view: View) -> str:
    scene = view.scene
    to_do = [goal(scene.objectives[number].text) for number in scene.standing]
    return f"The students still have to {listed(to_do)}." if to_do else ""


def short_memory(view: View) -> str:
    """What stays the same comes first, and so stays cached: the event, then the details that players brought in.

    Then its state, and the latest lines that fit.
    """
    scene = view.scene
    done = [goal(objective.text) for objective in scene.objectives if objective.met]
    state = f"The students have managed to {listed(done)}." if done else ""
    brought = [detail for detail in scene.details if targets_in(detail, scene.newcomers)][:_DETAILS_KEPT]
    start = [clip(scene.text, SHORT_BUDGET // 3), *map(_in_short, brought), clip(state, SHORT_BUDGET // 4)]
    fixed = " ".join(filter(None, start))
    room, latest = SHORT_BUDGET - len(fixed.encode()), []
    for line in (_in_short(line) for line in reversed(said_in_scene(view)) if line not in brought):
        room -= len(line.encode()) + 1
        if room < 0:
            break
        latest.append(line)
    return " ".join([fixed, *reversed(latest)]).strip()


def _in_short(line: str) -> str:
    line = clip(gist(line, _SHORT_LINE), _SHORT_LINE)
    return line + "." * line[-1:].isalnum()


def to_recall(view: View, *apart_from: str) -> str | None:
    """Somebody or something that a player's detail brought in, if the story has not come back to it lately."""
    scene = view.scene
    lately = " ".join([view.turn.text, *(change.text for change in scene.changes[-_LINES_BETWEEN_RECALLS:])])
    brought = targets_in(" ".join(scene.details), [name for name in scene.newcomers if name in still_here(view)])
    waiting = [name for name in brought if name not in apart_from and not targets_in(lately, [name])]
    return waiting[len(scene.changes) % len(waiting)] if waiting else None


def persona(view: View, seat: int) -> str:
    face = view.face(seat)
    if face is None:
        return f"{view.wizard(seat).name}, an eager student wizard." if seat < len(view.wizards) else ""
    return f"{view.wizard(seat).name}. {face.text}" + (f" You are {face.manner}." if face.manner else "")


def still_here(view: View) -> list[str]:
    """The scene's people and things, less those that a met objective has dealt with or a spell has sent away."""
    scene = view.scene
    gone = {name for done in scene.objectives if done.met for name in targets_in(done.text, scene.cast)[:1]}
    banishers = {card.name for card in view.cards if card.suits[:1] == ("remove",)}
    needed = targets_in(" ".join(scene.objectives[number].text for number in scene.standing), scene.cast)
    worked = (change for change in scene.changes if change.symbol != "miscast" and change.target not in needed)
    gone |= {change.target for change in worked if banishers.intersection(change.cards[:1])}
    return [name for name in scene.cast if name not in gone] or list(scene.cast)


def bystanders(view: View, script: Phrasebook, *apart_from: str) -> dict[str, str]:
    """A person and a thing from the scene for a line to mention."""
    here = [name for name in still_here(view) if name not in apart_from]
    wanted = [name for name in here if any(targets_in(aim.text, [name]) for aim in view.scene.objectives)]
    if view.event and (view.event.people or view.event.things):
        things = [name for name in here if name in view.event.things]
    else:  # In a typed event, a guess: the objectives are about people, and the rest is scenery.
        things = [name for name in here if name not in wanted and name not in view.scene.newcomers]
    people = [name for name in here if name not in things]
    # The things that the objectives are about are too busy to be furniture.
    props = [name for name in things if name not in wanted]
    return {
        "someone": script.pick("someone", people or _ANYONE),
        "something": script.pick("something", props or things or _ANYTHING),
    }


def job(
    name: str,
    section: str,
    view: View,
    facts: Mapping[str, Any],
    *,
    task: str,
    guidance: str,
    blanks: Mapping[str, Blank],
    mannerly: bool = False,
    narrating: bool = False,
    sentences: int = 2,
) -> Job:
    """`task` is for a small model. `guidance` is for one with no outline to keep it on track."""
    told = briefing(view, task, guidance, narrating=narrating)
    written = Job(name, {**facts, **told}, [section], blanks=blanks, sentences=sentences)
    return with_manners(written, view, resolving=narrating) if mannerly or narrating else written


def briefing(view: View, task: str, guidance: str, *, narrating: bool = False) -> dict[str, Any]:
    """The facts that every College prompt has."""
    return {
        "memory": state_of_play(view) if view.in_turn else "",
        "short_memory": short_memory(view),
        "persona": persona(view, view.seat),
        "task": task,
        "guidance": guidance,
        "narrating": narrating,
    }


def choice_job(view: View, question: str, notes: Sequence[str], facts: Mapping[str, str]) -> Job:
    return Job("college_choice", {**briefing(view, "", ""), "question": question, "notes": notes, **facts})


def sample_job() -> Job:
    """A job with the prompt that most lines use, to give to `Narrator.prepare`."""
    names = ("memory", "short_memory", "persona", "task", "guidance", "narrating")
    return Job("college_scene", dict.fromkeys(names, ""))
