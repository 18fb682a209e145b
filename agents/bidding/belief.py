"""Reading the table: how well a rival's imagined hand fits what they have bid, bought, cast and kept."""

import numpy as np
from torch import Tensor, nn

from ...games.bidding.state import HAND_CAPACITY, MARKET_SIZE, ROLE_COUNT
from ...games.bidding.view import View
from ...games.compiling import Records
from ...games.engine import Engine, as_records
from ..experience import Floats
from ..layers import Trunk
from .hindsight import Critic
from .positions import FEATURES, POSITION, features_of

_OWN = slice(*((FEATURES.fields or {})[name][1] // 4 for name in ("me", "threat")))  # type: ignore[index]
_TABLE = slice(FEATURES["table"].itemsize // 4)
_WIDTH = 64


class Belief(nn.Module):
    """It learns to pick the real hand from imagined ones, so its score is the logarithm of a likelihood, or nearly."""

    def __init__(self) -> None:
        super().__init__()
        self.trunk = Trunk(2 * (_OWN.stop - _OWN.start) + _TABLE.stop + ROLE_COUNT + MARKET_SIZE, 0, _WIDTH, 2)
        self.score = nn.Linear(_WIDTH, 1)

    def forward(self, evidence: Tensor) -> Tensor:
        scores: Tensor = self.score(self.trunk(evidence))[..., 0]
        return scores

    @staticmethod
    def evidence(engine: Engine, view: View, worlds: Records, rival: int) -> Floats:
        """For each world: what the unseen cards add to the rival's hand, and all that has been seen of the rival."""
        rows = np.arange(len(worlds))
        notes = Critic.note(engine, worlds, np.append(rows, 0), np.full(len(rows) + 1, rival))
        positions = as_records(notes, POSITION)[:, 0]
        hand, known = positions["seats"]["hand"][-1:, 0], view.secrets["known_hands"][rival]
        hand["count"], hand["cards"][:, :HAND_CAPACITY] = known["count"], known["cards"]
        whole, seen = np.split(features_of(positions, engine.rulebook.packed), [len(rows)])
        player = view.table["seats"][rival]
        habits = player["total_bid_by_role"] / view.table["offers_by_role"].clip(1)
        bids = np.log1p(np.concatenate((habits, np.sort(player["last_bids"]))))
        public = np.concatenate((seen[0, _TABLE], seen[0, _OWN], bids), dtype=np.float32)
        return np.hstack((whole[:, _OWN] - seen[:, _OWN], np.tile(public, (len(rows), 1))))
