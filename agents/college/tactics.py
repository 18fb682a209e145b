"""Which card an AI Caster uses on what, and when a card meets an objective."""

from collections.abc import Sequence
from typing import TypeVar

from numpy.random import Generator

from ...games.college import Card, View
from ...games.college.mentions import targets_in
from ...games.college.turns import INCANTATION
from ...games.interface import Decision
from ...narrator.college import Plan
from ...narrator.college.memory import still_here

Choice = TypeVar("Choice")

_INCANTATION_CHANCE, _COMBINATION_CHANCE, _GROUNDWORK_CHANCE = 0.06, 0.15, 0.25
_FORCE = ("remove", "stop")


def wants_incantation(view: View, decision: Decision, rng: Generator) -> bool:
    """More often when no card in hand is both fresh and of use."""
    fresh = [card for card in view.hand(view.seat) if card.name not in view.wizard(view.seat).lately]
    stuck = not any(_suits(view, card, aim) for card in fresh for aim in view.scene.standing)
    return INCANTATION in decision.options and rng.random() < _INCANTATION_CHANCE * (1 + 2 * stuck)


def plan_spell(view: View, rng: Generator, *, paced: bool = True) -> Plan:
    """The card and standing objective that go best together, with an eye to variety."""
    hand = view.hand(view.seat)
    aims: list[int | None] = [*view.scene.standing] or [None]
    held_back = frozenset(aim for aim in view.scene.standing if paced and view.scene.major and _too_soon(view, aim))
    if not hand:
        aim = any_of(aims, rng)
        return Plan((), any_of(_subject(view, aim) or view.scene.cast or ["the problem"], rng), aim, held_back)
    pairs = [(card, aim) for card in (hand if view.turn.wild is None else hand[:1]) for aim in aims]
    card, aim = max(pairs, key=lambda pair: _appeal(view, *pair) + rng.random())
    spare = [other for other in hand if other != card and _suits(view, other, aim)]
    cards = (card, any_of(spare, rng)) if spare and rng.random() < _COMBINATION_CHANCE else (card,)
    targets = _targets(view, card, aim, rng, too_soon=aim in held_back)
    return Plan(cards, any_of(targets or view.scene.cast or ["the problem"], rng), aim, held_back)


def settles(view: View) -> int | None:
    """The objective that the spell being resolved meets, going by its cards and its target alone."""
    scene, turn = view.scene, view.turn
    if not (scene.major and turn.disc and turn.disc.symbol in ("cast", "overcast")) or turn.groundwork:
        return None
    cards = [card for card in view.hand(turn.caster) if card.name in turn.cards]
    for aim in sorted(scene.standing, key=lambda aim: aim != turn.objective):
        about = targets_in(scene.objectives[aim].text, scene.cast)
        if about and turn.target and turn.target not in about:
            continue
        if any(_serves(view, card, aim) for card in cards) and (about or aim == turn.objective):
            return aim
        if not turn.target:  # A spell that names no target is told as aimed at this one.
            break
    return None


def objective_about(view: View, target: str) -> int | None:
    return next((aim for aim in view.scene.standing if target in _subject(view, aim)), None)


def any_of(choices: Sequence[Choice], rng: Generator) -> Choice:
    return choices[int(rng.integers(len(choices)))]


def _appeal(view: View, card: Card, aim: int | None) -> float:
    lately = view.wizard(view.seat).lately
    wear = (card.name in lately) + 1.5 * (card.name in lately[-1:])
    just_hit = _subject(view, aim) == [change.target for change in view.scene.changes[-1:]]
    # Anything is worth trying on a foe, and a forceful card most of all.
    on_foe = 0.9 if {*card.suits} & {*_FORCE} else 0.4
    fit = 1.5 if _suits(view, card, aim) else on_foe * (_need(view, aim) in _FORCE)
    # The first objective is the climax, so it is better left for later.
    return fit - wear - 0.5 * just_hit - (0.7 if view.scene.round == 1 else 0.2) * (aim == 0)


def _targets(view: View, card: Card, aim: int | None, rng: Generator, *, too_soon: bool) -> list[str]:
    """Whoever the objective is about, unless the card would do them no good or the event would end too soon."""
    scene = view.scene
    unkind = bool(aim) and _need(view, aim) not in _FORCE and not _suits(view, card, aim)
    foes = [number for number in scene.standing if _need(view, number) in _FORCE]
    if unkind and foes:
        return _subject(view, foes[0])
    subjects = {name for number in range(len(scene.objectives)) for name in _subject(view, number)}
    props = [name for name in still_here(view) if name not in subjects and view.event and name in view.event.things]
    hit = [change.target for change in scene.changes]
    untouched = [name for name in props if name not in hit]
    # Two diversions running would look like forgetting the objective.
    may_divert = scene.major and untouched and not {*hit[-1:]} & {*props}
    if may_divert and (unkind or (too_soon and rng.random() < _GROUNDWORK_CHANCE)):
        return untouched
    return _subject(view, aim)


def _subject(view: View, aim: int | None) -> list[str]:
    return [] if aim is None else targets_in(view.scene.objectives[aim].text, view.scene.cast)[:1]


def _need(view: View, aim: int | None) -> str | None:
    return view.event.needs[aim] if view.event and view.event.needs and aim is not None else None


def _suits(view: View, card: Card, aim: int | None) -> bool:
    """A card or an event that does not say is given the benefit of the doubt."""
    return not card.suits or _need(view, aim) in (None, *card.suits)


def _serves(view: View, card: Card, aim: int) -> bool:
    """A foe that is to be removed may as well be stopped, and the other way round."""
    return _suits(view, card, aim) or (_need(view, aim) in _FORCE and bool({*card.suits} & {*_FORCE}))


def _too_soon(view: View, aim: int) -> bool:
    """To leave people their turns, an AI tries for the main objective from round 2, and the last from round 3."""
    scene = view.scene
    if len(scene.standing) > 1:
        return aim == 0 and scene.round == 1
    return scene.round < max(min(scene.rounds, 3), 2)
