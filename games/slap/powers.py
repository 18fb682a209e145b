"""The small language of abilities and items, such as "behind: votes 1 x2", and what each phrase of it means."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

# When a power acts. With no word, it acts at the start of a duel.
AT_THE_START = ("", "behind", "ahead", "brink")
AT_THE_END = ("win", "rout", "loss")
_WHEN = {
    "": "",
    "behind": "if you have more slaps than your rival",
    "ahead": "if you have fewer slaps than your rival",
    "brink": "if you are one slap from going out",
    "tie": "if the vote is tied",
    "win": "if you win",
    "rout": "if you win every vote",
    "loss": "if you lose",
}
LASTING = ("hand", "limit")
PROTECTIVE = ("limit", "dodge", "heal")


@dataclass(frozen=True)
class _Effect:
    words: str
    whens: tuple[str, ...]
    amounts: tuple[int, ...] = (1, 2, 3)
    opposite: str = ""
    """The words for an amount below 0."""


_ANY_TIME = (*AT_THE_START, *AT_THE_END)
_EFFECTS = {
    "hand": _Effect("hold {n} more card{s}", ("",), (-2, -1, 1, 2, 3), "hold {n} card{s} fewer"),
    "limit": _Effect("it takes {n} more slap{s} to put you out", ("",), (1, 2)),
    "draw": _Effect("draw {n} extra prompt{s}", _ANY_TIME),
    "rummage": _Effect("search the deck for {n} magic item{s}", AT_THE_END),
    "steal": _Effect("steal {n} of your rival's prompts", _ANY_TIME),
    "discard": _Effect("your rival discards {n} prompt{s}", _ANY_TIME),
    "swap": _Effect("swap prompts with your rival", AT_THE_START, (1,)),
    "burden": _Effect("your rival must use {n} more prompt{s}", AT_THE_START, (1, 2)),
    "destroy": _Effect("destroy the items that your rival plays", AT_THE_START, (1,)),
    "votes": _Effect("gain {n} vote{s}", (*AT_THE_START, "tie"), (-2, -1, 1, 2), "your rival gains {n} vote{s}"),
    "sting": _Effect("your rival takes {n} extra slap{s}", AT_THE_END, (1, 2)),
    "dodge": _Effect("dodge {n} slap{s}", ("loss",), (1, 2)),
    "heal": _Effect("shake off {n} slap{s}", _ANY_TIME, (1, 2)),
}
_POWER = re.compile(r"(?:([a-z]+) ?: ?)?([a-z]+)(?: ([+-]?\d{1,2}))?(?: ?[x×] ?([1-9]))?")
_TIMES = {1: "once", 2: "twice"}


@dataclass(frozen=True)
class Power:
    effect: str
    amount: int = 1
    when: str = ""
    uses: int = 0
    """How often a wizard can use it in a game. 0 is without limit."""


def read_powers(cell: str) -> tuple[Power, ...]:
    """Raises `ValueError` for a phrase that the rules do not have."""
    return tuple(_read_power(" ".join(phrase.split())) for phrase in cell.lower().split(";") if phrase.strip())


def _read_power(phrase: str) -> Power:
    if not (found := _POWER.fullmatch(phrase)):
        raise ValueError(f"cannot read {phrase!r:.40}; write it like 'draw 2' or 'behind: votes 1 x2'")
    power = Power(found[2], int(found[3] or 1), found[1] or "", int(found[4] or 0))
    if power.effect not in _EFFECTS:
        raise ValueError(f"{power.effect!r:.40} is not one of {', '.join(_EFFECTS)}")
    effect = _EFFECTS[power.effect]
    if power.when not in effect.whens:
        whens = ", ".join(f"'{when}:'" if when else "nothing" for when in effect.whens)
        raise ValueError(f"before {power.effect} put {whens}")
    if power.amount not in effect.amounts:
        raise ValueError(f"after {power.effect} put one of {', '.join(map(str, effect.amounts))}")
    if power.uses and power.effect in LASTING:
        raise ValueError(f"{power.effect} lasts the whole game, so it takes no x{power.uses}")
    return power


def in_words(powers: Iterable[Power], *, every_duel: bool) -> str:
    """The rule on a card. It is made from the powers, so that the two cannot disagree."""
    sentences = []
    for power in powers:
        effect, size = _EFFECTS[power.effect], abs(power.amount)
        does = (effect.words if power.amount > 0 else effect.opposite).format(n=size, s="s" * (size > 1))
        if power.effect == "sting" and power.when == "loss":
            does = does.replace("extra ", "") + " too"
        plain_when = "in every duel" if every_duel and not power.uses and power.effect not in LASTING else ""
        sentence = ", ".join(filter(None, [_WHEN[power.when] or plain_when, does]))
        uses = f" ({_TIMES.get(power.uses, f'{power.uses} times')} a game)" if power.uses else ""
        sentences.append(f"{sentence[0].upper()}{sentence[1:]}{uses}.")
    return " ".join(sentences)
