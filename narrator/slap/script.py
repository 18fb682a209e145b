"""The words that code writes: a wizard's set-ups and lead-ins, and a juror's reactions.

A choice depends only on the seed and on what the table has heard, so it is the same whenever it is made.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from hashlib import blake2b

from ...core import WizardkitError
from ...core.text import one_line
from ...games.slap import Prompt, Wizard
from ...prompts import Phrases, Prompts
from ..prose import capitalize_sentences

_SLOT = re.compile(r"\{(\w+)\}")
_OPENING_CARD = re.compile(r'(?:^|(?<=[.!?] ))"\{card\}')
_CARD_SLOTS = ("thing", "yours", "deed")
# A list of one-word prompts would otherwise make every insult a sign.
_BEARERS = (
    *("a sign saying", "a school report that just says", "a parrot that can only say", "a cake iced with"),
    *("a medal engraved", "a jar labelled", "a family motto that reads", "a doormat that says"),
)
_NICKNAME_ODDS, _PUNCH_FIRST_ODDS = 0.45, 0.5


@dataclass(frozen=True)
class Occasion:
    speaker: Wizard
    rival: Wizard
    cards: tuple[Prompt, ...]
    """The last gets the punchline."""
    earlier: str = ""
    """The insult that a tie-breaker adds to."""
    heard: tuple[str, ...] = ()
    take: int = 0
    """How many earlier suggestions a person has turned down."""


@dataclass(frozen=True)
class Frame:
    """An insult with a gap for its punchline."""

    before: str
    after: str

    def around(self, punchline: str) -> str:
        return capitalize_sentences(one_line(f"{self.before} {punchline} {self.after}"))


class Script:
    def __init__(self, prompts: Prompts, seed: int) -> None:
        self._prompts, self._seed = prompts, seed
        self._voice = cache(lambda voice: prompts.phrases("slap_voices", [voice]))

    def frame(self, occasion: Occasion, *, contrast: bool = False) -> Frame:
        """With `contrast`, the gap follows "at least". Otherwise it follows a colon."""
        *others, last = occasion.cards
        lead_in = _filled(self._line("contrasts" if contrast else "likes", occasion, [last]), [last])
        if occasion.earlier:
            return Frame(f"{self._line('again', occasion)} {lead_in}", "")
        setup = " ".join(self._setup(occasion, others)).replace("{rival}", self._address(occasion))
        # A lead-in such as "And then there is your beard" cannot come first.
        if self.chance(last.name, occasion.take) < _PUNCH_FIRST_ODDS and len(others) == 2 and last.form != "yours":
            return Frame(lead_in, setup)
        return Frame(f"{setup} {lead_in}", "")

    def whole(self, occasion: Occasion) -> str:
        """An insult with no model's words in it."""
        quip = occasion.cards[-1].quip
        if not quip or has_been_said(quip, occasion.heard):
            quip = self._line("quips", occasion)
        return self.frame(occasion).around(quip)

    def reaction(self, juror: Wizard, card: str, heard: Sequence[str], *, pleased: bool, share: tuple[int, int]) -> str:
        """Jurors speak at once, so of the common lines each has a `share`: the first of every so many."""
        name = "cheers" if pleased else "groans"
        common = self._common.get(name, [])
        lines = self._in_order(self._voice(juror.voice).get(name, [])), self._in_order(common)[share[0] :: share[1]]
        line = _freshest([*lines[0], *lines[1]] or common or ['"{card}."'], heard)
        opening = f'"{card[0].upper()}{card[1:]}'
        return _OPENING_CARD.sub(lambda _: opening, line).replace("{card}", card)

    def chance(self, *key: object) -> float:
        """From 0 to 1, and always the same for this game and key."""
        return int.from_bytes(blake2b(repr((self._seed, key)).encode(), digest_size=6).digest()) / 2**48

    @cached_property
    def _common(self) -> Phrases:
        common = dict(self._prompts.phrases("slap_script"))
        for section, first in (("", "{thing}"), ("belonging", "{yours}")):
            lines = self._prompts.phrases("insult", [section]).get("setup", [])
            renamed = (line.replace("{first}", first).replace("{second}", "{thing}") for line in lines)
            common["setups"] = [*common.get("setups", []), *(line.replace("{target}", "{rival}") for line in renamed)]
        return common

    def _setup(self, occasion: Occasion, cards: list[Prompt]) -> Iterator[str]:
        pair = [
            line for line in self._fitting("setups", occasion, cards[:2]) if not has_been_said(line, occasion.heard)
        ]
        yield _filled(pair[occasion.take % len(pair)], cards[:2]) if pair else self._line("hails", occasion)
        used: list[str] = []
        for card in cards[2:] if pair else cards:
            used.append(_filled(self._line("asides", occasion, [card], used), [card]))
        yield from used

    def _address(self, occasion: Occasion) -> str:
        rival = occasion.rival
        names = self._in_order(self._voice(rival.voice).get("nicknames", []), occasion.take)
        unused = [name for name in names if not has_been_said(name, occasion.heard)]
        if unused and self.chance(occasion.cards[0].name, rival.name, occasion.take) < _NICKNAME_ODDS:
            return f"{rival.called}, {unused[0]}"
        return rival.called

    def _line(self, name: str, occasion: Occasion, cards: Sequence[Prompt] = (), also: Sequence[str] = ()) -> str:
        if not (lines := self._fitting(name, occasion, cards)):
            wanted = " and ".join(f"{{{_slot(card)}}}" for card in cards) or "no prompt"
            raise WizardkitError(f"In slap_script.toml, the list {name} needs a line with {wanted} in it. Add one.")
        return _freshest(lines, [*occasion.heard, *also])

    def _fitting(self, name: str, occasion: Occasion, cards: Sequence[Prompt]) -> list[str]:
        """The wizard's own lines that have room for just these cards, then the common ones."""
        slots = sorted(map(_slot, cards))
        own, common = (
            [line for line in phrases.get(name, []) if sorted(_card_slots(line)) == slots]
            for phrases in (self._voice(occasion.speaker.voice), self._common)
        )
        # The rivals write at the same moment, so the common lines are dealt between them, the freshest first.
        dealt = sorted(self._in_order(common), key=lambda line: _last_said(line, occasion.heard))
        return [*self._in_order(own), *dealt[occasion.speaker.name < occasion.rival.name :: 2]] or dealt

    def _in_order(self, lines: Iterable[str], key: object = None) -> list[str]:
        return sorted(lines, key=lambda line: self.chance(line, key))


def spoken(card: Prompt) -> str:
    """The card as it goes into a sentence."""
    if card.form == "words":
        return f'{_BEARERS[sum(map(ord, card.name)) % len(_BEARERS)]} "{card.name}"'
    name = card.name.rstrip(".!?,;:")
    is_capitalised = card.form == "deed" or re.match(r"(?:An?|The|Your) ", name)
    return name[0].lower() + name[1:] if is_capitalised else name


def has_been_said(line: str, heard: Sequence[str]) -> bool:
    return _last_said(line, heard) >= 0


def _last_said(line: str, heard: Sequence[str]) -> int:
    parts = [part.lower() for part in _SLOT.split(line)[::2]]
    lowered, longest = _lowered(tuple(heard)), max(parts, key=len)
    places = [place for place, said in enumerate(lowered) if longest in said]
    return next((place for place in reversed(places) if all(part in lowered[place] for part in parts)), -1)


@lru_cache(maxsize=8)
def _lowered(heard: tuple[str, ...]) -> list[str]:
    return [said.lower() for said in heard]


def _freshest(lines: Sequence[str], heard: Sequence[str]) -> str:
    """The first that has not been said, or else the one said longest ago."""
    unsaid = (line for line in lines if not has_been_said(line, heard))
    return next(unsaid, None) or min(lines, key=lambda line: _last_said(line, heard))


def _slot(card: Prompt) -> str:
    return card.form if card.form in _CARD_SLOTS else "thing"


def _card_slots(line: str) -> list[str]:
    return [slot for slot in _SLOT.findall(line) if slot != "rival"]


def _filled(line: str, cards: Sequence[Prompt]) -> str:
    left = list(cards)

    def fill(slot: re.Match[str]) -> str:
        if slot[1] == "rival":
            return slot[0]
        return spoken(left.pop([_slot(card) for card in left].index(slot[1])))

    return _SLOT.sub(fill, line)
