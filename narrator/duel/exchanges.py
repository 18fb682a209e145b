"""The rules have decided how an exchange ends. The job is to say what it looked like."""

from collections.abc import Sequence

from ...games.interface import Event
from ..job import CLAUSE_END, Blank, Job

_BLANKS = {
    "result": Blank(CLAUSE_END, temperature=0.6, max_tokens=22),
    "fate": Blank(temperature=0.7, max_tokens=32),
}


def exchange_job(event: Event, names: Sequence[str]) -> Job:
    """`event` is the one that ended the exchange, and `names` are the two wizards'."""
    seat, incoming, answer = event["seat"], event.get("incoming", {}), event.get("spell", {})
    outcome = _outcome(event)
    # A thing shows no change of verb, so then the whole spells are quoted.
    quoted = event["type"] == "deflect" and any(
        one["thing"] in other["thing"] for one, other in ((incoming, answer), (answer, incoming))
    )
    attack, reply = (f"“{spell['phrase']}”" if quoted else spell.get("thing", "") for spell in (incoming, answer))
    facts = {
        "outcome": outcome,
        "wizard": names[seat],
        "rival": names[1 - seat],
        "attack": attack,
        "answer": reply,
        "attack_said": incoming.get("phrase", ""),
        "answer_said": answer.get("phrase", ""),
        "effect": incoming.get("effect", ""),
        "own_spell": incoming.get("caster") == seat,
    }
    return Job("duel", facts, [outcome], blanks=_BLANKS, sentences=2)


def sample_job() -> Job:
    return exchange_job({"type": "resigned", "seat": 0}, ("Ann", "Bob"))


def _outcome(event: Event) -> str:
    if event["type"] == "deflect":
        if event["spell"]["kind"] in ("attack", "hindrance"):
            return "redirected"
        return "recalled" if event["spell"].get("caster") == event["seat"] else "disarmed"
    if event["type"] == "landed":
        return "fate" if event["incoming"]["kind"] == "attack" else "hindered"
    return str(event["type"])
