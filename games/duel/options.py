"""The judge, and the rulings on what the printed game leaves open.

The bounds are the capacities in state.py, which is too slow to import for a menu. A test compares them.
"""

from typing import Literal

from ..options import RulesOptions, option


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
