"""The rules have decided how an exchange ends. The job is to say what it looked like."""

from collections.abc import Sequence

from ...games.interface import Event
from ..job import Job
from .blanks import duel_blanks


def exchange_job(event: Event, names: Sequence[str]) -> Job:
    """`event` is the one that ended the exchange, and `names` are the two wizards'."""
    seat, incoming, answer = event["seat"], event.get("incoming", {}), event.get("spell", {})
    outcome = _outcome(event)
    quoted = event["type"] == "deflect" and _verb_changed(incoming, answer)
    attack, reply = (f"“{spell['phrase']}”" if quoted else spell.get("thing", "") for spell in (incoming, answer))
    remedy, trouble = event.get("answer") or ("", "")
    facts = {
        "outcome": outcome,
        "wizard": names[seat],
        "rival": names[1 - seat],
        "attack": attack,
        "answer": reply,
        "attack_said": incoming.get("phrase", ""),
        "answer_said": answer.get("phrase", ""),
        "remedy": remedy,
        "trouble": trouble,
        "effect": incoming.get("effect", ""),
        "own_spell": incoming.get("caster") == seat,
    }
    sections = [outcome, *["particular"] * bool(remedy)]
    return Job("duel", facts, sections, blanks=duel_blanks(f"{attack} {reply}", names), names=names, sentences=2)


def sample_job() -> Job:
    return exchange_job({"type": "resigned", "seat": 0}, ("Ann", "Bob"))


def _verb_changed(before: Event, after: Event) -> bool:
    """A thing does not show its verb, so then the whole spells must be quoted."""
    has_verb = any(spell["phrase"] != spell["thing"] for spell in (before, after))
    return has_verb and before["words"][0] != after["words"][0]


def _outcome(event: Event) -> str:
    if event["type"] == "deflect":
        if event["spell"]["kind"] in ("attack", "hindrance"):
            return "redirected"
        return "recalled" if event["spell"].get("caster") == event["seat"] else "disarmed"
    if event["type"] == "landed":
        return "fate" if event["incoming"]["kind"] == "attack" else "hindered"
    return str(event["type"])
