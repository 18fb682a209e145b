"""What an AI seat says around the spells: its introduction, a detail, the Aftermath and its epilogue."""

from ...games.college import View
from ..phrases import Phrasebook
from .blanks import blanks
from .grammar import aimed, goal
from .memory import bystanders, job
from .piece import Piece

_FATES = {"enrolled": "graduate", "expelled": "dropout", "dead": "ghost"}
_ANY_DREAM = "open a small magic shop"


def introduction(view: View, script: Phrasebook) -> Piece:
    script = script.at(view.lines.get("introduction", 0))
    card = view.hand(view.seat)[0]
    facts = {
        "name": view.wizard(view.seat).name,
        "short_name": view.short_name(view.seat),
        "spell": card.name,
        "first_feat": aimed(card.does or "startle {target}", script.phrase("first_victim", {})),
    }
    facts |= {part: script.line(part, facts) for part in ("greeting", "backstory")}
    scripted = script.line("introduction", facts)
    guidance = f"Introduce yourself by name, and tell how you learned your first spell, {card.name}: {card.text}"
    gaps = blanks(view, scripted)
    written = job(
        "college_life", "introduction", view, facts, task="Introduce yourself.", guidance=guidance, blanks=gaps
    )
    return Piece(written, scripted)


def detail(view: View, script: Phrasebook) -> Piece:
    script = script.at(view.lines.get("detail", 0))
    facts = bystanders(view, script)
    section, recalled = _recollection(view, script)
    facts |= recalled
    twists = view.event.twists if view.event else ()
    unused = [twist for number, twist in enumerate(twists) if number not in view.scene.twists_used]
    if recalled:
        scripted = script.line(section.replace("-", "_"), facts)
    elif view.scene.spoken % 2 == 0 and len(unused) > 2:  # Two are left for the spells to bring in.
        scripted = script.pick("twist", unused)
    else:
        scripted = script.line("detail", facts)
    guidance = (
        "Add a detail to this event, as a narrator would: one new thing or complication that the others can use, "
        "about somebody or something that has no detail yet. Cast no spell, and solve nothing."
    )
    written = job(
        "college_scene",
        section,
        view,
        facts,
        task="Add a detail.",
        guidance=guidance + (f" Bring back {_history(recalled)}." if recalled else ""),
        blanks=blanks(view, " ".join([view.scene.text, *facts.values()]), temperature=0.7),
        mannerly=True,
        sentences=1,
    )
    return Piece(written, scripted, {"arrivals": [facts["elder"]]} if "elder" in facts else {})


def aftermath(view: View, script: Phrasebook) -> Piece:
    scene, event = view.scene, view.event
    script = script.at(view.lines.get("aftermath", 0))
    facts = own_memories(view, script)
    section = "afterwards" if view.seat < len(view.wizards) else "verdict"
    if scene.spoken == 0 and scene.objectives:
        section = "lost" if scene.standing else "won"
        script = script.at(view.year * 3 + view.term)
    if section == "lost":
        failed = scene.objectives[scene.standing[0]].text
        facts["goal"] = goal(failed)
        scar = event.scar if event and not scene.objectives[0].met else ""
        facts["legacy"] = script.line("legacy" if scar else "no_legacy", {"scar": scar})
    facts["start"] = script.line(section, facts)
    guidance = (
        "The event is over. In the first person, say what you do afterwards about one particular person, thing or "
        "mishap from it that nobody has wrapped up yet."
    )
    written = job(
        "college_scene",
        section,
        view,
        facts,
        task="Say what happens afterwards.",
        guidance=guidance,
        blanks=blanks(view, facts["start"] if section in ("won", "lost") else ""),
        mannerly=True,
    )
    return Piece(written, facts["start"])


def epilogue(view: View, script: Phrasebook) -> Piece:
    script = script.at(view.lines.get("epilogue", 0))
    wizard, face = view.wizard(view.seat), view.face(view.seat)
    section = "vacation" if wizard.staying else _FATES[wizard.standing]
    facts = own_memories(view, script) | {"dream": face.dream if face and face.dream else _ANY_DREAM}
    task = "Say what you do over the vacation." if wizard.staying else "Say what you do after college."
    guidance = f"Speak in the first person. You are {wizard.standing}, and have always wanted to {facts['dream']}."
    guidance += f" {task} Let one thing that happened this year follow you there."
    written = job(
        "college_life", section, view, facts, task=task, guidance=guidance, blanks=blanks(view, facts["dream"])
    )
    return Piece(written, script.line(section, facts))


def own_memories(view: View, script: Phrasebook) -> dict[str, str]:
    """The seat's latest spell and what it hit, and some others who were there."""
    changes = [change for change in view.scene.changes if change.cards and change.target]
    own = [change for change in changes if change.caster == view.seat or view.seat >= len(view.wizards)]
    target = own[-1].target if own else script.pick("target", view.scene.cast or ["the Dean"])
    spell = own[-1].cards[0] if own else next((card.name for card in view.hand(view.seat)), "that last spell")
    return {"spell": spell, "target": target, **bystanders(view, script, target)}


def _history(recalled: dict[str, str]) -> str:
    if "elder" in recalled:
        return f"{recalled['elder']}, an old student from Year {recalled['then']} who knew {recalled['old_spell']}"
    return f"this from Year {recalled['then']}: {recalled.get('old_mark') or recalled['old_title']}"


def _recollection(view: View, script: Phrasebook) -> tuple[str, dict[str, str]]:
    """The second and third details of a campaign's event bring back an old student and an old disaster."""
    chronicle, place = view.chronicle, view.scene.place.casefold()
    term = script.at(view.year * 3 + view.term)
    faces = {face.name for seat in range(len(view.wizards)) if (face := view.face(seat))}
    elders = [student for student in chronicle.old_students if student.face not in faces and student.standing != "dead"]
    if view.scene.spoken == 1 and len(elders) >= view.term:
        elder = term.pick("elder", elders)
        return "old-student", {"elder": elder.name, "then": str(elder.year), "old_spell": elder.spell}
    # What happened on this very spot comes to mind first, then what is recent or was never put right.
    notes = [note for note in chronicle.notes if note.place.casefold() == place]
    notes = notes or [note for note in chronicle.notes if note.unsolved or note.year == view.year - 1]
    if view.scene.spoken != 2 or view.year < 2 or not notes:
        return "detail", {}
    note = term.pick("note", notes)
    scars = [card.scar for card in view.cards if card.name == note.title and card.scar and card.scar in note.text]
    if scars:
        return "old-disaster", {"then": str(note.year), "old_mark": scars[0]}
    return "old-event", {"then": str(note.year), "old_title": f"“{note.title}”"}
