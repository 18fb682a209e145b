"""The numbered actions that answer the game's questions, and the bit sets that say which are legal."""

from ..compiling import Record, compiled
from .state import HAND_CAPACITY, MAX_PLAYERS

# Actions 0 to 30 bid that much on one card. RAISE adds 31 and asks again, so any amount can be bid.
PASS = 0
RAISE = 31
HAND = RAISE + 1  # plus the card's place in the hand: discard it, cast it or interrupt with it
SCRY_DECK = HAND + HAND_CAPACITY
SCRY_RIVAL = SCRY_DECK + 1  # plus the rival's place, clockwise from the seat's left
BREAK = SCRY_RIVAL + MAX_PLAYERS - 1  # plus the target's place
MAX_TARGETS = 8
ACTION_COUNT = BREAK + MAX_TARGETS

ACTION_SLICES = {
    "bid": slice(PASS, RAISE),
    "raise": slice(RAISE, HAND),
    "hand": slice(HAND, SCRY_DECK),
    "scry_deck": slice(SCRY_DECK, SCRY_RIVAL),
    "scry_rival": slice(SCRY_RIVAL, BREAK),
    "break": slice(BREAK, ACTION_COUNT),
}


@compiled
def span(first: int, count: int) -> int:
    """The set of `count` actions from `first`."""
    return ((1 << count) - 1) << first


@compiled
def is_legal(secrets: Record, action: int) -> bool:
    return 0 <= action < ACTION_COUNT and bool(secrets.legal >> action & 1)


@compiled
def ask(secrets: Record, question: int, legal: int) -> None:
    secrets.question = question
    secrets.legal = legal


@compiled
def stop_asking(secrets: Record) -> None:
    ask(secrets, 0, 0)
