"""Checking a stored state, which may have been damaged or edited, before play goes on from it."""

from collections.abc import Collection, Iterator
from itertools import takewhile
from typing import Any

from ...core.errors import IllegalMoveError, explain_invalid
from ..interface import Game, Snapshot
from .cards import COLOURS, SYMBOLS, TERMS
from .context import CollegeContext
from .options import rounds_in_a_major_event
from .state import State, Step

_NEED_A_TURN = ("cast", "give", "disc", "resolve", "objective", "earned")
_NEED_A_DISC = ("give", "resolve", "objective", "earned")
_NEED_A_SCENE = (*_NEED_A_TURN, "detail", "goals", "agree", "vote", "item", "aftermath", "note")
_NEED_NO_SEAT = (
    *("year", "second-colours", "term", "minor", "major", "round", "awards", "wrap-up", "end-term"),
    *("graduation", "vacation"),
)
_DEALT = ("spell", "item")
_DEALING = ("character", "first-spells", "spells")
_TRIAL_MOVES = 120  # Enough to see out the event in play at the largest table.


def checked_state(
    stored: Snapshot, context: CollegeContext, work: Collection[str], questions: Collection[str]
) -> State:
    with explain_invalid(ValueError):
        state = State.model_validate(stored)
    companion = context.options.mode == "companion"
    if len(state.wizards) != context.players or not set(_seats(state)) <= set(range(context.players)):
        raise ValueError("wizards: its seats are not this game's")
    for kind, numbers in _cards_by_kind(state):
        if any(number not in range(len(context.cards)) or context.cards[number].kind != kind for number in numbers):
            raise ValueError(f"{kind} cards: it holds one that is not in the set, or is in the wrong pile")
    dealt = sorted(number for kind, numbers in _cards_by_kind(state) if kind in _DEALT for number in numbers)
    if dealt != [number for number, card in enumerate(context.cards) if card.kind in _DEALT]:
        raise ValueError("spells and items: it does not hold each Spell and Item once")
    if not set(state.played) <= {*context.numbers("major"), *context.numbers("minor")}:
        raise ValueError("played: it holds a card that is no event")
    for kind, seat in state.agenda:
        seats = range(context.players + (companion and kind in ("resolve", "objective", "aftermath")))
        if (kind not in work and kind not in questions) or (seat not in seats and kind not in _NEED_NO_SEAT):
            raise ValueError("agenda: it waits for a step that the rules do not have")
    if state.agenda and not (state.agenda[0].kind in questions and _has_what_is_asked_about(state)):
        raise ValueError("agenda: it stops in the middle of a step")
    if state.agenda and not (
        all(wizard.colours for wizard in state.wizards) if companion else _can_go_on(state, context)
    ):
        raise ValueError("year, term, wizards, bag, majors or minors: the rules cannot reach them")
    return state


def try_playing_on(spare: Game[Any]) -> None:
    """An agenda is a small program, whose faults show only when it is run. `spare` is a copy, to be thrown away."""
    try:
        for _ in range(_TRIAL_MOVES):
            if not (pending := spare.pending()):
                return
            decision = pending[0]
            spare.play(decision.seat, "Abracadabra" if decision.prose or not decision.options else decision.options[-1])
    except IllegalMoveError:
        return  # The companion can be waiting for something that only the boxed game can say.
    except (LookupError, TypeError, ValueError, StopIteration) as error:
        raise ValueError("the rules cannot play on from its state") from error


def _has_what_is_asked_about(state: State) -> bool:
    asked, scene, turn = state.agenda[0].kind, state.scene, state.turn
    objectives = range(len(scene.objectives) if scene else 0)
    return not (
        (asked in _NEED_A_SCENE and scene is None)
        or (asked in _NEED_A_TURN and (turn is None or len(state.agenda) < 2))
        or (turn is None and any(step.kind == "end-turn" for step in state.agenda))
        or (asked in _NEED_A_DISC and turn is not None and turn.disc is None)
        or (asked in ("spells", "item") and len(set(state.offer)) < (3 if asked == "spells" else 1))
        or (asked in _NEED_A_TURN and turn is not None and turn.objective not in (None, *objectives))
    )


def _can_go_on(state: State, context: CollegeContext) -> bool:
    """Whether the calendar is the game's, with the events, discs and Spells to see it out."""
    options, scene = context.options, state.scene
    steps = [step.kind for step in state.agenda]
    terms_left = TERMS * (options.years_played - state.year + 1) - state.term
    discs = len(state.bag) + sum(len(wizard.discs) for wizard in state.wizards)
    most_rounds = rounds_in_a_major_event(context.players)
    after_the_event = takewhile(lambda step: step not in ("wrap-up", "awards"), reversed(steps))
    return (
        1 <= state.year <= options.years_played
        and 0 <= state.term <= TERMS - ("term" in steps or "play-on" in steps)
        and len(state.majors) == terms_left + steps.count("major")
        and len(state.minors) == (options.mode != "standard") * terms_left + steps.count("minor")
        and {"turn", "round"}.isdisjoint(after_the_event)
        # One disc may be on its way from the bag to a Resolver.
        and (not state.term or discs >= len(COLOURS) * len(SYMBOLS) - 1)
        and (scene is None or (scene.card is not None and 0 <= scene.round <= scene.rounds <= most_rounds))
        and (scene is None or set(scene.newcomers) <= set(scene.cast))
        and (scene is None or steps[0] != "cast" or ("wrap-up" if scene.major else "awards") in steps)
        and all(
            (wizard.face is not None and wizard.colours and set(wizard.colours) <= set(COLOURS))
            or Step("character", seat) in state.agenda
            for seat, wizard in enumerate(state.wizards)
        )
        and all(
            wizard.spells or any(Step(kind, seat) in state.agenda for kind in _DEALING)
            for seat, wizard in enumerate(state.wizards)
        )
    )


def _seats(state: State) -> Iterator[int]:
    yield from (state.reader, *state.ballots, *state.ballots.values())
    if state.turn:
        yield state.turn.caster
    if state.scene:
        yield from (change.caster for change in state.scene.changes)


def _cards_by_kind(state: State) -> Iterator[tuple[str, list[int]]]:
    offered = "item" if state.agenda and state.agenda[0].kind == "item" else "spell"
    yield "spell", state.spells.deck + state.spells.discards
    yield "item", state.items.deck + state.items.discards
    yield offered, state.offer
    yield "major", state.majors
    yield "minor", state.minors
    for wizard in state.wizards:
        yield "spell", wizard.spells
        yield "item", wizard.items
        yield "character", [] if wizard.face is None else [wizard.face]
    if state.scene and state.scene.card is not None:
        yield "major" if state.scene.major else "minor", [state.scene.card]
    if state.turn and state.turn.wild is not None:
        yield "spell", [state.turn.wild]
