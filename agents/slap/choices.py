"""Which cards an AI duellist plays when no model chooses them."""

from collections.abc import Sequence
from itertools import combinations

from ...games.slap import Item, Prompt, View
from ...games.slap.options import PROMPTS_IN_AN_INSULT
from ...narrator.judges import screen_text
from ...narrator.slap import harmony
from ...narrator.slap.frames import has_been_said

_NOT_A_THING, _HEARD_BEFORE, _UNFIT = 0.05, 0.2, 10


def best_prompts(view: View, count: int, beside: Sequence[Prompt] = (), rank: int = 0) -> tuple[Prompt, ...]:
    """The cards that go best together and with those `beside` them. A higher `rank` gives the runners-up."""
    flaws = {card: _flaw(card, view) for card in view.prompts}

    def merit(cards: tuple[Prompt, ...]) -> float:
        # Among equals, things to compare the rival to make the better jokes.
        return harmony([*beside, *cards]) - sum(flaws[card] + _NOT_A_THING * (card.form != "thing") for card in cards)

    choices = sorted(combinations(view.prompts, min(count, len(view.prompts))), key=merit, reverse=True)
    return in_telling_order(choices[rank % len(choices)], view)


def in_telling_order(cards: Sequence[Prompt], view: View) -> tuple[Prompt, ...]:
    """The punchline's card goes last. Among equals it is the one held longest."""
    if not cards:
        return ()
    # A wizard's own set-ups mostly have room for two things.
    last = min(
        cards, key=lambda card: (_flaw(card, view), card.form not in ("yours", "deed"), view.prompts.index(card))
    )
    return (*(card for card in cards if card != last), last)


def items_to_play(view: View) -> list[str]:
    return [item.name for item in view.items if item.optional and _is_the_moment(item, view)]


def _flaw(card: Prompt, view: View) -> float:
    return _UNFIT * (not screen_text(card.name)) + _HEARD_BEFORE * has_been_said(card.name, view.heard)


def _is_the_moment(item: Item, view: View) -> bool:
    me = view.players[view.seat]
    rival = next(view.players[side.seat] for side in view.duellists if side.seat != view.seat)
    in_danger = me.slaps == me.limit - 1
    match item.powers[0].effect:
        case "heal":
            return me.slaps > 0
        case "dodge" | "votes" | "destroy":
            return in_danger or me.slaps > rival.slaps
        case "sting":
            return in_danger or rival.slaps < rival.limit - 1
        case "swap":
            return len(view.prompts) < rival.cards - 1 or harmony(best_prompts(view, PROMPTS_IN_AN_INSULT)) < 1 / 2
    return True
