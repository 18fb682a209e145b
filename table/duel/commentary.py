"""A duel's events as sentences."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from ...core.errors import IllegalMoveError
from ...games.duel.options import Options
from ...games.duel.phrases import find_words
from ...games.duel.rulings import A_KIND, GRAMMAR
from ...games.duel.state import JUDGE, PLAYERS
from ...games.duel.wording import EFFECT_MEANINGS, count_words
from ...games.duel.words import Word
from ...games.interface import Event, Setup
from ..commentary import Commentary, Player
from ..lines import Line

KIND_STYLES = {"attack": "red", "hindrance": "yellow", "defence": "cyan", "trick": "magenta", "": ""}
_JUDGES = {GRAMMAR: "Grammar", "people": "The table"}


class DuelCommentary(Commentary):
    def __init__(self, setup: Setup, seats: Sequence[str], player: Player) -> None:
        super().__init__(setup, seats, player)
        self.wizards[JUDGE] = "The narrator"
        self._defences_attack = Options.model_validate(setup.options).defences_attack
        self._ruled = ""
        self._dealt: set[int] = set()

    def with_people(self, text: str) -> str:
        """The rules know only wizards' names, which nobody sees where people have given their own."""
        taken = {self.player(seat) for seat in range(PLAYERS)}
        names = {self.wizards[seat]: self.player(seat) for seat in range(PLAYERS) if self.wizards[seat] not in taken}
        return _renamed(text, names, re.NOFLAG)

    def with_wizards(self, line: str, hand: Sequence[Word]) -> str:
        """The other way round, for a typed spell. A name that could be part of the spell is left as that."""
        people = {self.player(seat): self.wizards[seat] for seat in range(PLAYERS)}
        return _renamed(line, {name: people[name] for name in people if not _is_sayable(name, hand)}, re.IGNORECASE)

    def tell(self, event: Event) -> Line | None:
        seat, spell = event.get("seat", 0), event.get("spell", {})
        match event["type"]:
            case "start":
                self.wizards |= {seat: str(event["wizards"][seat]) for seat in range(PLAYERS)}
            case "draw" if seat in self._dealt:
                return Line(f"  {self._does(seat, 'draw')} {', '.join(event['words'])}.")
            case "draw":
                self._dealt.add(seat)
            case "turn":
                turn = f"Turn {event['turn']}: {self.name(seat)}"
                return Line(f"── {turn} ──", role="strong", gap=True, kind="heading", text=turn)
            case "cast":
                return _shout(f"{self._does(seat, 'cast')} ", self.with_people(event["phrase"]))
            case "swap":
                swap = f"{self._does(seat, 'Deflect')}, swapping {event['removed']} for {event['added']}: "
                return _shout(swap, event["phrase"])
            case "ruling":
                self._ruled = event["kind"]
                return Line(f"  {_JUDGES.get(event['by'], 'Narrator')}: {event['reason']}", role="quiet", kind="ruling")
            case "overruled":
                return Line(f"{self._does(seat, 'appeal')}. The duel goes back to “{event['phrase']}”.")
            case "cancelled" if event["appeal"]:
                return Line(f"The appeal is dropped. The ruling on “{event['phrase']}” stands, and all that followed.")
            case "cancelled":
                return Line(f"“{_sentence(event['phrase'])}” is taken back.")
            case "narration":
                text = self.with_people(event["text"])
                return Line((text, "quote green"), by=event["by"], kind="narration", text=text)
            case "unleashed":
                return Line(f"{self._does(seat, 'unleash')} {spell['thing']}: {self._flight(spell)}.", role="red")
            case "end":
                return self._ending(event)
            case "pass" | "offer" | "breather" | "refusal" | "dodge" | "resigned":
                return Line(self._plain_move(event))
            case _ if outcome := self._outcome(event):
                return Line(f"  {outcome}", role=KIND_STYLES[spell.get("kind", "")])
        return None

    def _plain_move(self, event: Event) -> str:
        seat = event["seat"]
        match event["type"]:
            case "pass":
                return f"{self._does(seat, 'pass')}."
            case "offer":
                return f"{self._does(seat, 'offer')} a Breather of {count_words(event['words'])} each."
            case "breather":
                return f"{self._does(seat, 'agree')}. Both wizards sit down for a moment."
            case "refusal":
                return f"{self._does(seat, 'refuse')}."
            case "dodge":
                return f"{self._does(seat, 'Dodge')} frantically, dropping {count_words(event['cost'])}."
        return f"{self._does(seat, 'walk')} away."

    def _outcome(self, event: Event) -> str:
        seat, spell = event.get("seat", 0), event.get("spell", {})
        match event["type"]:
            case "rejected":
                crowded = "There is no room for another spell. " * (event["why"] == "no-room")
                tries = f"Tries left: {event['tries_left']}."
                return f"{crowded}Nothing is spent, but the words have been seen. {tries}"
            case "aimed" | "hindrance":
                return f"{_sentence(self._flight(spell))}."
            case "backfire":
                return f"The jinx makes it backfire: {self._flight(spell)}."
            case "trick" | "barrier":
                return self._standing(spell)
            case "freed":
                return f"{self._does(seat, 'shake')} off every Hindrance."
            case "deflect" if spell["kind"] in ("defence", "trick"):
                return "It fizzles out." if event["fizzles"] else f"Harmless for now. {self._standing(spell)}"
            case "deflect":
                softened = (event["incoming"]["kind"], spell["kind"]) == ("attack", "hindrance")
                how = "The jinx makes it backfire. " * event["backfires"] + "It is no longer deadly. " * softened
                is_harmless = self._ruled in ("defence", "trick") and not event["backfires"]
                return (
                    f"{how}{'It keeps coming all the same, as' if is_harmless else 'Now it is'} {self._flight(spell)}."
                )
            case "block":
                how = f"{self._does(seat, 'Block')} with {spell['thing']}"
                return f"{how}, leaving {count_words(event['left'])} to Dodge." if event["left"] else f"{how}."
            case "counter":
                why = ": {} is the very thing for {}".format(*event["answer"]) if event.get("answer") else ""
                return f"A Counter{why}! There is polite applause.{' It strikes back.' * event['strikes_back']}"
            case "landed":
                return self._landing(event)
        return ""

    def _flight(self, spell: dict[str, Any]) -> str:
        effect = f" ({spell['effect']})" if spell["effect"] else ""
        elements = f", {'/'.join(spell['elements'])}" if spell["elements"] else ""
        size = count_words(len(spell["words"]))
        return f"{A_KIND[spell['kind']]}{effect} of {size}{elements}, aimed at {self.whom(spell['target'])}"

    def _standing(self, spell: dict[str, Any]) -> str:
        use = "Attack or Block" if spell["kind"] == "trick" or self._defences_attack else "Block"
        return f"{self._does(spell['caster'], 'keep')} it for later: a {len(spell['words'])}-word {use}."

    def _landing(self, event: Event) -> str:
        effect, seat = event["incoming"]["effect"], event["seat"]
        if not effect:
            return f"It hits {self.whom(seat)}."
        meaning = f"{', '.join(event['unsafe'])} spells backfire" if event["unsafe"] else EFFECT_MEANINGS[effect]
        return f"It lands. {'You are' if self.is_you(seat) else f'{self.name(seat)} is'} {effect}: {meaning}."

    def _ending(self, event: Event) -> Line:
        drawn = "Two passes in a row. The duel is a draw, and both wizards go for tea."
        verdict = f"{self._does(event['winners'][0], 'win')} the duel!" if event["winners"] else drawn
        if event["winners"] and event.get("stalemate"):
            won, lost = (event["attacked"][seat] for seat in (event["winners"][0], 1 - event["winners"][0]))
            why = (
                f"attacking with {count_words(won)} to {lost}"
                if won > lost
                else f"attacking with {count_words(won)} first"
            )
            verdict = f"Two passes in a row. {verdict.removesuffix('!')} by {why}!"
        return Line(verdict, role="strong", gap=True, kind="heading")

    def _does(self, seat: int, verb: str) -> str:
        if self.is_you(seat):
            return f"You {verb}"
        return f"{self.name(seat)} {verb}{'es' if verb.endswith(('s', 'sh')) else 's'}"


def _renamed(text: str, names: Mapping[str, str], flags: re.RegexFlag) -> str:
    pairs = sorted(((old, new) for old, new in names.items() if old and new), key=lambda pair: -len(pair[0]))
    pattern = "|".join(rf"(?<!\w)({re.escape(old)})(?!\w)" for old, _ in pairs)
    return re.sub(pattern, lambda found: pairs[(found.lastindex or 1) - 1][1], text, flags=flags) if pairs else text


def _is_sayable(name: str, hand: Sequence[Word]) -> bool:
    try:
        find_words(name, hand)
    except IllegalMoveError:
        return False
    return True


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def _shout(lead: str, phrase: str) -> Line:
    return Line(lead, (f"“{_sentence(phrase)}!”", "strong"), kind="shout", who=lead.rstrip(": "), text=phrase)
