"""The judge, and the rulings on what the printed game leaves open.

The bounds are the capacities in state.py, which is too slow to import for a menu. A test compares them.
"""

from collections.abc import Iterator
from typing import Literal

from ...core.text import counted
from ..options import Amendment, RulesOptions, option


class Options(RulesOptions):
    judge: Literal["grammar", "narrator", "people"] = option(
        "grammar",
        "Who rules on spells",
        "Who rules on spells. Environments and arenas use the grammar by default.",
        choices={
            "narrator": "The narrator: allows what makes sense",
            "grammar": "The grammar: strict, and needs no model",
            "people": "The players: as in the printed game",
        },
        offered="narrator",
        main=True,
    )
    spell_words: int = option(
        6, "Most words in a spell", "The words in one spell. The grammar never parses more than six.", bounds=(2, 10)
    )
    opening_words: int = option(
        6, "Words to cast in the first turn", "The words cast in the very first turn.", bounds=(2, 20)
    )
    breather_words: int = option(
        10,
        "Words from Breathers, in all",
        "The words that Breathers give each wizard. A hand holds at most twenty.",
        bounds=(0, 50),
    )
    stalemate: Literal["bolder", "draw"] = option(
        "bolder",
        "Two passes in a row",
        "Whether two passes in a row go to the wizard who has cast more words as Attacks.",
        choices={"bolder": "Whoever attacked with more words wins", "draw": "A draw"},
    )
    particular_answers: bool = option(
        True, "Particular answers", "A word Counters what it is the answer to, as an umbrella does rain."
    )
    any_spell_counters: bool = option(
        False, "Any spell can Counter by its elements", "Any spell can Counter by its elements, not only a Defence."
    )
    defences_attack: bool = option(
        False, "Kept Defences can Attack", "A Defence on the table can Attack, as a Trick can."
    )
    deflect_kept: bool = option(
        True, "Kept spells can be Deflected", "A spell that Attacks from the table can be Deflected."
    )
    deflect_disarms: bool = option(
        False,
        "A Deflect can make an Attack harmless",
        "An Attack that is Deflected into a Defence or Trick stops, and its caster keeps it.",
    )

    def amendments(self) -> Iterator[Amendment]:
        yield from self._about_casting()
        yield from self._about_answering()

    def _about_casting(self) -> Iterator[Amendment]:
        if self.judge == "grammar":
            yield "Anything else is up to the judge.", "The judge is the grammar, so anything else is nonsense."
        if self.judge == "people":
            yield "A judge rules on every spell.", "The players are the judge, and rule on every spell."
        if self.spell_words != 6:
            yield "two to six of", "two of" if self.spell_words == 2 else f"2 to {self.spell_words} of"
        if self.opening_words != 6:
            yield "allows six words", f"allows {self.opening_words} words"
        if not self.breather_words:
            yield (
                "Once in each of your turns, and once for each spell that you must answer, you may offer that you both "
                "draw one to five words. Your rival can always refuse. Breathers give at most ten words each in a "
                "duel.",
                "There are no Breathers in this duel.",
            )
        elif self.breather_words != 10:
            yield "at most ten words", f"at most {counted(self.breather_words, 'word')}"
            if self.breather_words < 5:
                yield (
                    "one to five words",
                    "one word" if self.breather_words == 1 else f"up to {self.breather_words} words",
                )
        if self.stalemate == "draw":
            yield "the one who attacked more wins", "it is a draw"
            yield (
                "It goes to whoever has cast more words as Attacks, stopped or not, or if that is level, to whoever "
                "got there first. Tricks do not count. If nobody has attacked, it is a draw.",
                "It is a draw.",
            )

    def _about_answering(self) -> Iterator[Amendment]:
        if not self.particular_answers:
            yield (
                "any spell with a word that answers one of theirs, as *umbrella* answers *rain*; a Defence",
                "a Defence",
            )
        if self.any_spell_counters:
            yield "a Defence that beats all", "any spell that beats all"
        if self.defences_attack:
            yield "It cannot Attack.", "From your next turn on it can Attack instead, as a Trick can."
        if not self.deflect_kept:
            yield "for one of yours.", "for one of yours, unless the spell comes from the table."
        if self.deflect_disarms:
            yield (
                "Anything else keeps coming: a flying teapot still hurts. A Hindrance that becomes",
                "A newly cast spell that becomes",
            )
