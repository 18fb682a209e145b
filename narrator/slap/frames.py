"""Which of a wizard's set-ups, lead-ins and reactions suit the cards in hand.

A choice depends only on the seed and on what the table has heard, so it is the same whenever it is made.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from random import Random

from ...core import WizardkitError
from ...games.slap import Prompt, Wizard
from ...prompts import Prompts
from ..heard import Heard
from ..phrases import Phrasebook, as_line, freshest, last_heard, placeholders, with_facts

_OPENING_CARD = re.compile(r'(?:^|(?<=[.!?] ))"\{card\}')
_CARD_SLOTS = ("thing", "yours", "deed")
_STOPS = ".,;:。、"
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
        return as_line(f"{self.before} {punchline} {self.after}")


class Frames:
    def __init__(self, prompts: Prompts, seed: int, earlier_games: Heard | None = None) -> None:
        stories = prompts.phrases("insult")["story"]
        stories = [story.replace("{target}", "{rival}").replace("[picture]", "{picture}") for story in stories]
        lists = {"bearers": ['"{words}"'], "stories": stories, **prompts.phrases("slap_script")}
        self._book = Phrasebook(lists, seed, heard=earlier_games or Heard())
        self._voice = cache(lambda voice: prompts.phrases("slap_voices", [voice]))

    def story(self, occasion: Occasion, picture: str) -> str:
        """A whole insult around the picture of its cards."""
        return as_line(self._line("stories", occasion, picture=picture))

    def likeness(self, occasion: Occasion, picture: str) -> Frame:
        whole = Prompt(picture, "thing")
        return Frame(f"{self._line('hails', occasion)} {self._line('likes', occasion, [whole])}", "")

    def frame(self, occasion: Occasion) -> Frame:
        """It takes the cards one or two at a time."""
        *others, last = occasion.cards
        lead_in = self._line("likes", occasion, [last])
        if occasion.earlier:
            return Frame(f"{self._line('again', occasion)} {lead_in}", "")
        setup = " ".join(self._setup(occasion, others))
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
        name, card = "cheers" if pleased else "groans", _bare(card)
        own, common = self._own(juror, name), self._book.least_heard_first(name, self._book.lists.get(name, []))
        pattern = freshest([*own, *common[share[0] :: share[1]]] or common or ['"{card}."'], heard)
        return with_facts(_OPENING_CARD.sub('"{Card}', pattern), {"card": card, "Card": card[:1].upper() + card[1:]})

    def spoken(self, card: Prompt) -> str:
        """The card as it goes into a sentence."""
        name = _bare(card.name)
        if card.form == "words":
            return self._book.at(sum(map(ord, name))).phrase("bearers", {"words": name})
        is_capitalised = card.form == "deed" or re.match(r"(?:An?|The|Your) ", name)
        name = name.rstrip("!?") or name
        return name[0].lower() + name[1:] if is_capitalised else name

    def chance(self, *key: object) -> float:
        """From 0 to 1, and always the same for this game and key."""
        return Random(repr((self._book.seed, key))).random()

    def _setup(self, occasion: Occasion, cards: list[Prompt]) -> Iterator[str]:
        pair = [each for each in self._fitting("setups", occasion, cards[:2]) if last_heard(each, occasion.heard) < 0]
        if pair:
            yield self._filled(pair[occasion.take % len(pair)], occasion, cards[:2])
        else:
            yield self._line("hails", occasion)
        used: list[str] = []
        for card in cards[2:] if pair else cards:
            used.append(self._line("asides", occasion, [card], used))
        yield from used

    def _address(self, occasion: Occasion) -> str:
        rival = occasion.rival
        unused = [name for name in self._own(rival, "nicknames") if not has_been_said(name, occasion.heard)]
        if unused and self.chance(occasion.cards[0].name, rival.name, occasion.take) < _NICKNAME_ODDS:
            return f"{rival.called}, {unused[occasion.take % len(unused)]}"
        return rival.called

    def _line(
        self, name: str, occasion: Occasion, cards: Sequence[Prompt] = (), also: Sequence[str] = (), picture: str = ""
    ) -> str:
        if not (patterns := self._fitting(name, occasion, cards)):
            wanted = " and ".join(f"{{{_slot(card)}}}" for card in cards) or "no prompt"
            raise WizardkitError(f"In slap_script.toml, the list {name} needs a line with {wanted} in it. Add one.")
        return self._filled(freshest(patterns, [*occasion.heard, *also]), occasion, cards, picture)

    def _filled(self, pattern: str, occasion: Occasion, cards: Sequence[Prompt], picture: str = "") -> str:
        slots = {
            slot: partial(next, iter([self.spoken(card) for card in cards if _slot(card) == slot]))
            for slot in _CARD_SLOTS
        }
        return with_facts(pattern, {**slots, "picture": picture, "rival": partial(self._address, occasion)})

    def _fitting(self, name: str, occasion: Occasion, cards: Sequence[Prompt]) -> list[str]:
        """The wizard's own lines that have room for just these cards, then the common ones."""
        slots = sorted(map(_slot, cards))
        own, common = (
            [each for each in patterns if sorted(slot for slot in placeholders(each) if slot in _CARD_SLOTS) == slots]
            for patterns in (self._own(occasion.speaker, name), self._book.lists.get(name, []))
        )
        # The rivals write at the same moment, so the common lines are dealt between them, the freshest first.
        dealt = sorted(self._book.least_heard_first(name, common), key=lambda each: last_heard(each, occasion.heard))
        return [*own, *dealt[occasion.speaker.name < occasion.rival.name :: 2]] or dealt

    def _own(self, wizard: Wizard, name: str) -> list[str]:
        own = self._book.least_heard_first(f"{wizard.voice}/{name}", self._voice(wizard.voice).get(name, []))
        # A wizard has few lines of its own, and an unheard common one is better than last night's.
        return [line for line in own if name != "stories" or not self._book.heard.is_recent(line)]


def has_been_said(words: str, heard: Sequence[str]) -> bool:
    return last_heard(words, heard) >= 0


def _bare(name: str) -> str:
    """Cards are often printed with a full stop, which would land in the middle of a sentence."""
    return name.rstrip(f"{_STOPS} ") or name


def _slot(card: Prompt) -> str:
    return card.form if card.form in _CARD_SLOTS else "thing"
