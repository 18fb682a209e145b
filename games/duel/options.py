"""The judge, and the house limits that stand in for the turns that the printed game does not have.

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
