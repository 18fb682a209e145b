"""Between the lines that people type and a duel's moves."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from ...agents.bots import BotAgent
from ...core.errors import IllegalMoveError
from ...core.text import listed
from ...games.duel import actions
from ...games.duel.flourishes import spells_near, unheld_attack
from ...games.duel.phrases import LINKING_WORDS, find_words, speak, tokens
from ...games.duel.rulings import A_KIND
from ...games.duel.state import ASK_ANSWER, ASK_TURN, ATTACK, LONGEST_BREATHER, SHORTEST_SPELL, TRICK
from ...games.duel.threats import can_attack_later
from ...games.duel.view import CANCEL, OVERRULE, RESIGN, View
from ...games.duel.wording import count_words
from ...games.duel.words import REBOUNDS, Word
from ...games.engine import scratch_copy
from ...games.interface import Decision, Move

_YES, _NO = ("yes", "y", "accept", "agree", "ok"), ("no", "n", "refuse", "pass")
_PASSES = ("pass", "done", "end", "go", "end turn", "end my turn")
_TAKES = ("take", "take it", "take the hit", "pass")
_CASTING = re.compile(r"^(?:i )?(?:cast|block|counter)\b:?", re.IGNORECASE)
_BREATHER = re.compile(r"(?:(?:offer|propose|take) )?(?:a )?breather\b(?: of)? ?(.*?)(?: words?)?")
_DODGE = re.compile(r"(?:frantic(?:ally)? )?dodge\b(?: it\b| frantically\b)?[,:]? ?(.*)")
_SWAP = re.compile(r"(?:deflect|swap|replace|change)\b(.*)")
_APPEAL = re.compile(rf"{OVERRULE}\b(.*)")
_KINDS = {"defense": "defence", "block": "defence", "nonsense": "", "no": ""} | {kind: kind for kind in A_KIND}


def read_move(line: str, view: View, with_wizards: Callable[[str], str] = str) -> Move:
    """A Dodge that names no words comes back as "dodge". `with_wizards` puts wizards' names for people's in a spell."""
    plain = " ".join(line.lower().split()).strip(" .!")
    if plain == RESIGN:
        return plain
    if appeal := _APPEAL.fullmatch(plain):
        return _appeal(appeal[1].strip(), view)
    if view.secrets.question not in (ASK_TURN, ASK_ANSWER):
        if plain not in (*_YES, *_NO):
            raise IllegalMoveError("Type yes to take the Breather, or no.")
        return "accept" if plain in _YES else "pass"
    if plain in (_PASSES if view.secrets.question == ASK_TURN else _TAKES):
        return "pass"
    if not plain:
        return _bare_enter(view)
    first, _, rest = plain.partition(" ")
    if first in view.rulebook.numbers and view.rulebook.word(first) in view.hand:
        return _cast(with_wizards(line), view)
    if breather := _BREATHER.fullmatch(plain):
        return _offer(breather[1], view)
    if first == "use" and not _mentions(rest, view.hand, fewest=SHORTEST_SPELL):
        return _spend(rest, view)
    if dodge := _DODGE.fullmatch(plain):
        return {"dodge": dodge[1]} if dodge[1] else "dodge"
    if swap := _SWAP.fullmatch(plain):
        return _deflect(swap[1], view)
    return _cast(with_wizards(_CASTING.sub("", line)), view)


def cheapest_dodge(view: View, decision: Decision) -> Move:
    """With the least useful words."""
    if not view.allows(actions.DODGE):
        return {"dodge": []}  # The rules will say why not.
    dodging = scratch_copy(view)
    return dodging.choose(actions.DODGE) or BotAgent("duel", "heuristic").move(
        dodging, decision, np.random.default_rng(0)
    )


def why_no_breather(view: View) -> str:
    if actions.longest_breather(view.table, view.rulebook.rules) > 0:
        return ""
    return "One offer is all that you get just now." if view.table.has_offered else "There are no more words to draw."


def as_typed(move: Move, view: View) -> str:
    """The line that makes `move`."""
    match move:
        case {"cast": str(phrase)}:
            return phrase
        case {"cast": names}:
            return speak([view.rulebook.word(name) for name in names])
        case {"deflect": old, "with": new}:
            return f"swap {old} for {new}"
        case {"dodge": names}:
            return f"dodge {' '.join(names)}"
        case {"spend": place}:
            return f"use {place + 1}"
        case {"overrule": place}:
            return f"{OVERRULE} {place + 1}"
        case {"offer": count}:
            return f"breather {count}"
        case "pass":
            return {ASK_TURN: "done" if view.table.has_cast else "pass", ASK_ANSWER: "take"}.get(
                view.secrets.question, "no"
            )
    return "yes" if move == "accept" else str(move)


def read_ruling(line: str, view: View) -> Move:
    case, said = view.case(), re.findall(r"\w+", line.lower())
    if said == [CANCEL]:
        return CANCEL
    usual = view.talk.precedent or case.by_grammar
    kinds = [_KINDS[word] for word in said if word in _KINDS]
    if len(kinds) > 1 or set(said) - {*_KINDS, *_YES, "counter", "and", "a", "an"}:
        raise IllegalMoveError("Type one of attack, hindrance, defence, trick and nonsense, or press Enter.")
    if "counter" in said and not case.against:
        raise IllegalMoveError("This spell answers nothing, so it cannot be a Counter.")
    counters = "counter" in said or (not kinds and case.by_grammar.counters)
    kind = kinds[0] if kinds else usual.kind or "defence" * counters
    if view.talk.precedent and kind != usual.kind:
        raise IllegalMoveError(f"Those words were ruled {A_KIND.get(usual.kind, 'nonsense')} before, and that stands.")
    verdict = f"It is {A_KIND[kind]}{', and the exact answer' * counters}." if kind else "That makes no sense."
    return case.ruled(kind, counters, verdict, "people").model_dump()


def _cast(line: str, view: View) -> Move:
    """Whoever drops a castle on their rival does not mean to put it by as a Defence."""
    if view.secrets.question == ASK_TURN and (verb := unheld_attack(line, view.hand)):
        words = view.words_cast(line)
        if (kind := view.kind_of(words)) in ("defence", "trick"):
            longer = [(other, *words) for other in view.hand if other not in words and other.effect != REBOUNDS]
            near = [*longer * (len(words) < view.longest_spell()), *spells_near(words, view.hand, view.longest_spell())]
            attack = next((speak(each) for each in near if view.kind_of(each) == "attack"), None)
            raise IllegalMoveError(
                f"You do not hold {verb!r}, so that would be {A_KIND[kind]}. To cast it so, type “{speak(words)}”."
                + f" The nearest Attack that you hold is “{attack}”." * bool(attack)
            )
    return {"cast": line}


def _appeal(which: str, view: View) -> Move:
    """The latest ruling, or another by its number or by words of its spell."""
    rulings = view.talk.appealable
    if not rulings:
        raise IllegalMoveError("There has been no new ruling since your last move.")
    if not which:
        return OVERRULE
    named = set(tokens(which)) - LINKING_WORDS
    for place, each in reversed(list(enumerate(rulings))):
        if which == str(place + 1) or (named and named <= set(tokens(each.phrase))):
            return {OVERRULE: place} if place < len(rulings) - 1 else OVERRULE
    choices = [f"{OVERRULE} {number} for “{each.phrase}”" for number, each in enumerate(rulings, 1)]
    raise IllegalMoveError(f"Type {listed(choices, 'or')}.")


def _bare_enter(view: View) -> Move:
    """Enter never gives up a turn or a duel that could still be fought."""
    if view.secrets.legal == 1 << actions.PASS or (view.secrets.question == ASK_TURN and view.table.has_cast):
        return "pass"
    if view.secrets.question == ASK_TURN:
        raise IllegalMoveError("Type a spell, or hint for an idea, or pass.")
    risk = " and lose" if view.queue[0].kind == ATTACK else ""
    raise IllegalMoveError(f"Type a way out, or hint for an idea, or take to be hit{risk}.")


def _offer(number: str, view: View) -> Move:
    if why := why_no_breather(view):
        raise IllegalMoveError(why)
    longest = actions.longest_breather(view.table, view.rulebook.rules)
    if (number := number or "1") not in map(str, range(1, min(longest, LONGEST_BREATHER) + 1)):
        raise IllegalMoveError(f"Offer at most {count_words(longest)}, like breather {longest}.")
    return {"offer": int(number)}


def _spend(which: str, view: View) -> Move:
    standing = view.standing(view.seat)
    usable = [place for place in range(len(standing)) if view.allows(actions.SPEND + place)]
    named = [
        place
        for place, spell in enumerate(standing)
        if which == str(place + 1) or _mentions(which, view.rulebook.words_in(spell.words))
    ]
    if not standing:
        raise IllegalMoveError("You have no spell on the table. Cast a Trick to keep one there.")
    if (which and not named) or (not which and len(usable) > 1):
        raise IllegalMoveError(f"Say which by its number, 1 to {len(standing)}, like use 1.")
    place = (named or usable or [0])[0]
    if place in usable:
        return {"spend": place}
    if view.secrets.question == ASK_TURN and not can_attack_later(view.rulebook.rules, standing[place].kind):
        raise IllegalMoveError("A Defence can only Block. Use it when a spell is coming at you.")
    if not standing[place].ready and (view.secrets.question == ASK_TURN or standing[place].kind == TRICK):
        raise IllegalMoveError("That spell is not ready until your next turn.")
    raise IllegalMoveError("A spell is Blocked only once, and a Hindrance only by a matching element.")


def _mentions(text: str, words: Sequence[Word], fewest: int = 1) -> bool:
    try:
        return len(find_words(text, words)) >= fewest
    except IllegalMoveError:
        return False


def _deflect(words: str, view: View) -> Move:
    """The two words can come in either order, since each can be in only one place."""
    if view.secrets.question != ASK_ANSWER:
        raise IllegalMoveError("There is nothing to Deflect just now.")
    incoming = view.rulebook.words_in(view.queue[0].words)
    named = find_words(words, [*incoming, *view.hand], "your hand or the incoming spell")
    old, new = [word for word in named if word in incoming], [word for word in named if word not in incoming]
    if len(old) != 1 or len(new) != 1:
        raise IllegalMoveError(f"Name one of its words and one of yours, like swap {incoming[-1].word} for WORD.")
    return {"deflect": old[0].word, "with": new[0].word}
