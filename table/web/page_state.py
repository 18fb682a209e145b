"""What one browser is shown of a game: the public board, and the secrets and question of one seat at most."""

from collections.abc import Sequence

from ...games.interface import Decision
from ..loop import Thinking
from .browser import Browser
from .face import Json
from .match import Match
from .menu import Place


def page_state(match: Match, browser: Browser, seats: Sequence[int], places: Sequence[Place]) -> Json:
    """`seats` are those that the browser holds."""
    asked = match.decisions_for(seats)
    pass_to = choose_seat(match, browser, seats, places)
    decision = next((each for each in asked if each.seat == browser.seat or match.loop.is_open(each)), None)
    telling = None if pass_to is None else match.telling_question(pass_to)
    playing = bool(set(seats) & set(match.table.people))
    return {
        "board": match.board(),
        "hand": None if browser.seat is None else match.hand(browser.seat),
        "ask": decision and _question(match, decision),
        "me": {
            "seat": browser.seat,
            "pass_to": pass_to,
            "telling": telling and match.face.in_public(match.loop.view(0), telling),
            "playing": playing,
            "ticket": match.house_ticket if playing else None,
            "undo": playing and match.table.can_undo,
            "line": match.line_ticket if playing else None,
        },
        "result": match.pace.result if browser.is_screen else None,
        "reviews": {seat: _review(each) for seat, each in match.reviews.items() if seat in seats},
        "status": {
            "over": not match.loop.pending,
            "waiting": match.waiting_for(),
            "anyone": bool(match.for_anyone()),
            "writing": _writing(match),
            "hurry": playing and match.can_hurry,
            "paused": match.loop.paused,
            "trouble": match.table.host.trouble,
            "spent": str(usage) if (usage := match.table.host.usage).cap and browser.is_host else None,
            "failure": match.loop.failure if browser.is_host or not match.loop.failure else "The host can see why.",
        },
    }


def choose_seat(match: Match, browser: Browser, seats: Sequence[int], places: Sequence[Place]) -> int | None:
    """Sets whose secrets the browser shows, and returns the seat to pass a shared device to.

    A shared device shows a hand only from when its player takes it until they have no more to do, or the room has a
    result to look at.
    """
    asked = [each.seat for each in match.decisions_for(seats) if not match.loop.is_open(each)]
    playing = [seat for seat in seats if seat in match.table.people] or seats
    covered = [seat for seat in playing if places[seat].covered and match.loop.pending]
    if not (match.table.host.keeps_secrets and (covered or len(playing) > 1)):
        if browser.seat not in (asked or playing):
            browser.seat = next(iter(asked or playing), None)
        return None
    if browser.seat not in asked or browser.seat in covered or browser.results_seen != match.results:
        browser.seat = None
    return next(iter(asked), None) if browser.seat is None else None


def _question(match: Match, decision: Decision) -> Json:
    return {
        "ticket": match.loop.ticket(decision),
        "key": match.loop.question_id(decision),
        "open": match.loop.is_open(decision),
        "editing": match.loop.is_taken_over(decision),
        "seat": decision.seat,
        "kind": decision.kind,
        "ideas": match.loop.has_ideas(decision),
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
