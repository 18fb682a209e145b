"""Bids and cards, with the reasons for them."""

from typing import Any

from ...core.text import listed
from ...games.bidding import words
from ...games.bidding.observation import OBSERVATION, POINT_UNIT
from ...games.bidding.state import NO_CARD
from ...games.bidding.view import View
from ...games.interface import Decision, Move
from ..coaching import Coach
from .facts import fate_so_far, owner_of

_PASSING = {"interrupt": "Let it through", "cast": "Keep the rest of your hand"}
_BIDS_EXPLAINED = 2
_LORE_WORTH_MENTIONING = 5


class BiddingCoach(Coach[View]):
    def say(self, view: View, decision: Decision, move: Move) -> str:
        if decision.kind == "bid":
            bids = [f"{bid} on {_title(view, slot)}" for slot, bid in enumerate(move) if bid]
            return f"Bid {listed(bids)}" if bids else "Bid nothing"
        if move == "pass":
            return _PASSING.get(decision.kind, "Pass")
        if decision.kind == "scry":
            return "Look at the top of the deck" if move == "deck" else f"Look at {self.name(move)}'s hand"
        card = view.rulebook.card(move)
        if decision.kind != "break":
            return f"{'Discard' if decision.kind == 'discard' else 'Play'} {card.title}"
        owner = owner_of(view, move)
        whose = "your own" if owner == view.seat else f"{self.name(owner)}'s"
        return f"Destroy {whose} {card.title} ({words.gives(card)})"

    def why(self, view: View, decision: Decision, move: Move) -> str:
        seen = view.encode()[0].view(OBSERVATION)[0, 0]
        match decision.kind, move:
            case "bid", _:
                return self._why_bid(view, seen, move)
            case "cast", "pass":
                return _why_stop(view)
            case "cast", _:
                return _why_cast(view, seen, view.rulebook.numbers[move])
            case "discard", _:
                held = seen.hand[view.hand.index(view.rulebook.numbers[move])]
                return "It adds the least to your hand." if held.within_reach else "Nothing you have lets you play it."
            case "interrupt", _:
                return _why_interrupt(view, move)
            case "scry", "deck":
                return "Knowing the next cards tells you when to save your Lore."
            case _, "pass":
                return "There is little to gain."
            case "scry", _:
                return "Knowing a rival's hand tells you which cards they need."
        return f"It gives its owner {words.gives(view.rulebook.card(move))}."

    def why_rather(self, view: View, decision: Decision, move: Move, other: Move) -> str:
        if decision.kind != "bid":
            return self.why(view, decision, move)
        seen, changes = view.encode()[0].view(OBSERVATION)[0, 0], [a - b for a, b in zip(move, other, strict=True)]
        up, down, reasons = changes.index(max(changes)), changes.index(min(changes)), []
        if changes[up] > 0:
            reasons.append(f"{_title(view, up)} deserved more: it {self._merit(view, seen, up)}.")
        if changes[down] < (-1 if reasons else 0):
            saving = "Lore was better spent elsewhere" if reasons else "Lore would have kept for later"
            reasons.append(f"A bid of {other[down]} was too much for {_title(view, down)}: that {saving}.")
        return " ".join(reasons)

    def situation(self, view: View, decision: Decision) -> str:
        best_rival = max(fate_so_far(view, seat) for seat in _rivals(view))
        purse = f"{view.me.lore} Lore" if decision.kind == "bid" else f"{view.me.heka} Heka"
        return f"{fate_so_far(view, view.seat)} Fate to {best_rival}, with {purse}"

    def _why_bid(self, view: View, seen: Any, bids: list[int]) -> str:
        biggest = sorted((slot for slot, bid in enumerate(bids) if bid), key=lambda slot: -bids[slot])
        reasons = [f"{_title(view, slot)} {self._merit(view, seen, slot)}." for slot in biggest[:_BIDS_EXPLAINED]]
        if view.me.lore - sum(bids) >= _LORE_WORTH_MENTIONING or not reasons:
            reasons.append(f"{'The rest of your' if reasons else 'Your'} Lore keeps for better cards.")
        return " ".join(reasons)

    def _merit(self, view: View, seen: Any, slot: int) -> str:
        offer, card = seen.market[slot], view.rulebook.cards[view.table.market[slot]]
        threat = next(seat for place, seat in enumerate(_rivals(view)) if seen.rivals[place] == seen.threat)
        goal, rival = view.rulebook.options.fate_to_win, self.name(threat)
        mine, theirs = _points(offer.affordable_fate + offer.unlocks), _points(offer.threat_affordable_fate)
        my_gap = goal - fate_so_far(view, view.seat) - _points(seen.me.fate_affordable)
        their_gap = goal - fate_so_far(view, threat) - _points(seen.threat.fate_affordable)
        counts_now = not (view.rulebook.options.worth_at_end and card.worth)
        merits = (
            (counts_now and 0 < my_gap <= mine, f"could take you to {goal} Fate this turn"),
            (counts_now and 0 < their_gap <= theirs, f"could take {rival} to {goal} Fate, so keep it from them"),
            (offer.unlocks, f"lets you play {_points(offer.unlocks)} Fate that is stuck in your hand"),
            (offer.affordable_fate, f"is {_points(offer.affordable_fate)} Fate that you can pay for now"),
            (offer.playable and offer.lore_each_turn > 0, f"brings in {card.lore} Lore every turn"),
            (offer.playable and offer.useful_heka, "gives Heka that your Fate cards are waiting for"),
            (offer.playable and offer.fate, f"is {_points(offer.fate)} Fate, once you have the Heka"),
            (offer.fate_for_winning, "earns you 1 Fate just for winning it"),
            (offer.interrupt, "can cancel a rival's best Spell"),
            (offer.threat_fate or offer.threat_unlocks, f"would be Fate for {rival}, and only one of you can have it"),
            (offer.playable and offer.heka_each_turn, "gives Heka every turn"),
            (offer.playable and offer.lore > 0, f"gives back {card.lore} Lore"),
            (offer.playable and offer.heka, "gives Heka for Fate cards to come"),
            (offer.fate, f"is {_points(offer.fate)} Fate, if you can find what it needs"),
            (offer.new_traits, "has a trait that other cards need"),
        )
        return next((text for applies, text in merits if applies), "may go cheaply")


def _why_stop(view: View) -> str:
    if any(fate_so_far(view, seat) >= view.rulebook.options.fate_to_win for seat in range(view.rulebook.players)):
        return "This is the last turn, and what is left is unlikely to change who wins."
    return "What is left will do more in a later turn, when more of it can be played together."


def _why_cast(view: View, seen: Any, number: int) -> str:
    held, card = seen.hand[view.hand.index(number)], view.rulebook.cards[number]
    total = fate_so_far(view, view.seat) + _points(held.fate)
    reasons = (
        (card.worth and view.rulebook.options.worth_at_end, f"It will be worth {card.worth} Fate at the end."),
        (held.fate, f"It takes you to {total} Fate."),
        (held.unlocks, f"Its traits let you play {_points(held.unlocks)} Fate from your hand."),
        (held.useful_heka, "Its Heka pays for the Fate in your hand."),
        (card.permanent and (card.heka or card.lore > 0), f"It gives {words.gives(card)}, so the sooner the better."),
        (card.lore > 0, f"It gives you {card.lore} Lore for the next auction."),
        (card.permanent, "It stays in play, so its traits are there when you need them."),
        (card.heka and seen.me.cost_ready, "Its Heka goes towards the Fate cards in your hand."),
    )
    return next((text for applies, text in reasons if applies), "It makes room in your hand.")


def _why_interrupt(view: View, move: Move) -> str:
    spell = view.rulebook.cards[view.table.spell]
    if move == "pass" and view.table.spell_negated and view.table.caster != view.seat:
        return f"{spell.title} is already cancelled, and another Interrupt would bring it back."
    if move == "pass":
        return f"A bigger Spell than {spell.title} may come, and an Interrupt works only once."
    if view.table.spell_negated:
        return f"It saves {'your ' * bool(view.table.caster == view.seat)}{spell.title}, by cancelling the Interrupt."
    return f"{spell.title} would give a rival {words.gives(spell)}, and what they paid for it stays spent."


def _rivals(view: View) -> list[int]:
    return [(view.seat + step) % view.rulebook.players for step in range(1, view.rulebook.players)]


def _title(view: View, slot: int) -> str:
    number = view.table.market[slot]
    return "nothing" if number == NO_CARD else view.rulebook.cards[number].title


def _points(scaled: float) -> int:
    return round(float(scaled) * POINT_UNIT)
