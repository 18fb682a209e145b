"""What a model is told about the story so far. It has a fixed budget, however long the game has run."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...core.text import listed
from ...games.college import View
from ...games.college.mentions import gist, targets_in
from ..job import Blank, Check, Job
from ..prose import clip
from .grammar import goal
from .manners import said_in_scene
from .script import Script

# In bytes, which follow tokens in any language: about four to a token in English.
SHORT_BUDGET, FULL_BUDGET = 560, 2400
_SHORT_LINE = 130
_ANYONE = ("the caretaker", "the Dean", "a passing professor")
_ANYTHING = ("the noticeboard", "the tea urn", "the coat rack")


def memory(view: View, budget: int) -> str:
    """The event first, since it stays the same and so stays cached. Then its state, and the latest lines that fit."""
    scene, short = view.scene, budget <= SHORT_BUDGET
    done = [goal(objective.text) for objective in scene.objectives if objective.met]
    state = [f"The students have managed to {listed(done)}."] if done else []
    if not short:
        to_do = [goal(scene.objectives[number].text) for number in scene.standing]
        state += [f"They still have to {listed(to_do)}."] * bool(to_do)
        state += [f"The players' wizards: {listed([wizard.name for wizard in view.wizards])}."]
        state += [f"Also here: {listed(scene.cast)}."] * bool(scene.cast)
        state += [f"In Year {note.year}: {gist(note.text, _SHORT_LINE)}" for note in view.chronicle.notes[-2:]]
    fixed = " ".join(filter(None, [clip(scene.text, budget * 2 // 5), clip(" ".join(state), budget // 3)]))
    room, latest = budget - len(fixed.encode()), []
    for line in reversed(said_in_scene(view)):
        line = gist(line, _SHORT_LINE) if short else line
        line += "." * line[-1:].isalnum()
        room -= len(line.encode()) + 1
        if room < 0:
            break
        latest.append(line)
    return " ".join([fixed, *reversed(latest)]).strip()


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


def bystanders(view: View, script: Script, *apart_from: str) -> dict[str, str]:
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
    checks: Sequence[Check] = (),
    sentences: int = 2,
) -> Job:
    """`task` is for every model. `guidance` is for one with no outline to keep it on track."""
    told = {
        "memory": memory(view, FULL_BUDGET),
        "short_memory": memory(view, SHORT_BUDGET),
        "persona": persona(view, view.seat),
        "task": task,
        "guidance": guidance,
    }
    return Job(name, {**facts, **told}, [section], checks, blanks, sentences)


def sample_job() -> Job:
    """A job with the prompt that most lines use, to give to `Narrator.prepare`."""
    return Job("college_scene", dict.fromkeys(("memory", "short_memory", "persona", "task", "guidance"), ""))
