"""Word Duel's balance: which words get used, and which answers."""

from typing import Any, ClassVar

import numpy as np

from ...games.compiling import Records
from ...games.duel.batch import DuelEngine
from ...games.duel.spec import FIRST_RULES
from ...games.duel.state import DODGING, HAPPENINGS, PLAYERS
from ...games.duel.wording import describe_word
from ...games.engine import Engine
from .study import Facts, Study


class DuelStudy(Study):
    # Every word costs the same, so its nearest thing to a price is how readily it is cast.
    piece, cost, length = "word", "Percent of holders who cast it", "exchanges"
    variations: ClassVar[list[dict[str, Any]]] = [
        *({name: True} for name, value in FIRST_RULES.items() if isinstance(value, bool)),
        *({"stalemate": ending} for ending in ("bolder", "draw")),
        *({"spell_words": words} for words in (4, 10)),
        *({"opening_words": words} for words in (3, 10)),
        *({"breather_words": words} for words in (0, 20)),
    ]
    happenings: ClassVar[dict[str, str]] = {
        name: name.capitalize() for name in ("block", "deflect", "counter", "dodge", "trick", "hindrance", "breather")
    }
    shares: ClassVar[dict[str, str]] = {
        "opened": "First turns that cast something",
        "stalemates": "Duels that end in a stalemate",
        "slain": "Kills by a spell cast as an Attack",
        "particular": "Counters by a particular answer",
    }

    def __init__(self, engine: Engine, states: Records) -> None:
        super().__init__(engine, states)
        self._cast = np.zeros((len(states), len(engine.rulebook.words)), np.bool_)

    def watch(self, states: Records) -> None:
        secrets = states["secrets"]
        held = np.arange(secrets["picked"]["cards"].shape[2]) < secrets["picked"]["count"][:, :, None]
        picked = held & (secrets["step"] != DODGING)[:, :, None]
        self._cast[picked.nonzero()[0], secrets["picked"]["cards"][picked]] = True
        # A word that the rules add by themselves, as the only one that fits, shows only in the log.
        spells = states["log"]["spell"]["words"]
        logged = np.arange(spells.shape[1]) < states["log_size"][:, None]
        used = (np.arange(spells["cards"].shape[2]) < spells["count"][:, :, None]) & logged[:, :, None]
        self._cast[used.nonzero()[0], spells["cards"][used]] = True

    def facts(self, states: Records) -> Facts:
        counts = dict(zip(HAPPENINGS, states["table"]["counts"].T.copy(), strict=True))
        dealt = self.dealt.reshape(len(states), -1)
        cast = 100 * np.take_along_axis(self._cast, dealt, axis=1)
        seen = {name: counts[name] for name in self.happenings}
        table, particular = states["table"], counts["particular"].sum()
        stalemates = table["passes"] == PLAYERS
        seen |= {
            "opened": table["opening_spent"] > 0,
            "stalemates": stalemates,
            "slain": counts["slain"][~stalemates] > 0,
            "particular": np.arange(counts["counter"].sum()) < particular,
        }
        return {"lengths": counts["exchange"], "priced": dealt.ravel(), "prices": cast.ravel(), **seen}

    @staticmethod
    def pieces(engine: DuelEngine) -> list[tuple[str, str]]:
        return [(word.word, f"{word.role}: {describe_word(word) or 'plain'}") for word in engine.rulebook.words]
