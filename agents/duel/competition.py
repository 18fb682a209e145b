"""Word Duel's engine and bots, as shared code sees them."""

from ...games.duel.batch import DuelEngine
from ..builtins import Builtins
from ..competitions import Competition, Searching
from . import heuristic, novice, passive, valuing


def _seat_judge(engine: DuelEngine, model: str | None, base_url: str | None) -> bool:
    if by_model := engine.rulebook.options.judge == "narrator":
        from .judging import RememberingJudge

        engine.judge = RememberingJudge(model, base_url)
    return by_model


COMPETITION = Competition(
    DuelEngine,
    Builtins(DuelEngine, heuristic.heuristic_action, valuing.WEIGHTS),
    valuing.FIRST_GUESS,
    novice.NOVICE,
    Searching(playouts=4000, turns=2, caution=0.005),
    "wizardkit.agents.duel.network:ARCHITECTURES",
    "duel-stakes",
    lambda *_: {"shaping": 0.0, "gae_lambda": 0.9, "opponents": (*["self"] * 5, "heuristic")},
    seat_judge=_seat_judge,
    sparring={"always-passes": lambda _: passive.always_passes, "never-opens": passive.NeverOpens},
)
