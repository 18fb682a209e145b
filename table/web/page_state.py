"""What one browser is shown of a game: the public board, and the secrets and question of one seat at most."""

from collections.abc import Sequence

from ...games.interface import Decision
from ..loop import Thinking
from .browser import Browser
from .face import Json
from .match import Match


def page_state(match: Match, browser: Browser, seats: Sequence[int]) -> Json:
    """`seats` are those that the browser holds."""
    asked = match.decisions_for(seats)
    pass_to = _choose_seat(match, browser, seats, [each.seat for each in asked if not match.loop.is_open(each)])
    decision = next((each for each in asked if each.seat == browser.seat or match.loop.is_open(each)), None)
    playing = bool(set(seats) & set(match.table.people))
    return {
        "board": match.board(),
        "hand": None if browser.seat is None else match.hand(browser.seat),
        "ask": decision and _question(match, decision),
        "me": {
            "seat": browser.seat,
            "pass_to": pass_to,
            "playing": playing,
            "ticket": match.house_ticket if playing else None,
            "undo": playing and match.table.can_undo,
            "line": match.line_ticket if playing else None,
        },
        "reviews": {seat: _review(each) for seat, each in match.reviews.items() if seat in seats},
        "status": {
            "over": not match.loop.pending,
            "waiting": match.face.waiting_for(match.loop.view(0), match.loop.pending),
            "writing": _writing(match),
            "hurry": playing and match.can_hurry,
            "paused": match.loop.paused,
            "trouble": match.table.host.trouble,
            "spent": str(usage) if (usage := match.table.host.usage).cap and browser.is_host else None,
            "failure": match.loop.failure if browser.is_host or not match.loop.failure else "The host can see why.",
        },
    }


def _choose_seat(match: Match, browser: Browser, seats: Sequence[int], asked: Sequence[int]) -> int | None:
    """Returns the seat to pass a shared device to. Until its player says so, the device shows no secrets."""
    if browser.seat not in seats or (asked and browser.seat not in asked):
        browser.seat = None
    if browser.seat is None and seats and (len(seats) == 1 or not match.table.host.keeps_secrets):
        browser.seat = (asked or seats)[0]
    return asked[0] if asked and browser.seat is None else None


def _question(match: Match, decision: Decision) -> Json:
    return {
        "ticket": match.loop.ticket(decision),
        "key": match.loop.question_id(decision),
        "open": match.loop.is_open(decision),
        "editing": match.loop.is_taken_over(decision),
        "seat": decision.seat,
        "kind": decision.kind,
        "ideas": match.table.host.has_ideas(decision),
        "auto": decision.kind in match.table.host.skippable,
        "idea": match.drawn_idea(decision),
    } | match.question(decision)


def _review(thinking: Thinking) -> Json:
    """Why one failed is left out, since the reason names the host's files."""
    review = thinking.move if thinking.finished else None
    return {"ready": thinking.finished, "done": float(thinking.text or 0), "review": review}


def _writing(match: Match) -> Json | None:
    thinking = match.loop.thinking
    if thinking and not thinking.abandoned and match.face.is_aloud(thinking.decision):
        return {"seat": thinking.decision.seat, "text": thinking.text}
    return None
