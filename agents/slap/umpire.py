"""What a seat earns in Slap Fight: in each of its duels, the jurors for it less those against, as a share of all."""

from collections.abc import Sequence

from ...games.interface import Decision, Event
from ...narrator.prose import contains, stems
from ...narrator.slap.tastes import begs
from ..umpire import StoryUmpire
from .player import SlapPlayer

_FEWEST_OWN_WORDS = 2
_PLEADING = stems("ballot beg council insult judge juror jury rival slap verdict vote voter")


class SlapUmpire(StoryUmpire):
    def new_player(self, *, any_model_chooses: bool) -> SlapPlayer:
        return SlapPlayer(self.narrator, self.setup.seed, any_model_chooses=any_model_chooses)

    def answers(self, decision: Decision) -> bool:
        """The jury gives the reward, so it is the same whoever the opponents are."""
        return decision.kind == "vote" and self.learner not in (None, decision.seat)

    def is_out(self, events: Sequence[Event]) -> bool:
        return any(event["type"] == "out" and event["seat"] == self.learner for event in events)

    def earned(self, events: Sequence[Event]) -> float:
        total, lead, cheated, names = 0.0, 0.0, False, set[str]()
        for event in events:
            match event["type"]:
                case "wizard":
                    names |= stems(f"{event['name']} {event['called']}")
                case "insult" if event["seat"] == self.learner:
                    cheated |= _is_no_insult(event, names)
                case "votes" if self.learner in event["seats"]:
                    spared = event["spared"]
                    lead = 2 * spared[event["seats"].index(self.learner)] / sum(spared) - 1
                case "verdict" if self.learner in (event["winner"], event["loser"]):
                    # Only the last vote counts, so nothing is gained by drawing a duel out with ties.
                    total, cheated = total + (-1 if cheated else lead), False
        return total


def _is_no_insult(line: Event, names: set[str]) -> bool:
    """A jury with a taste for brevity, or one that a model plays, can fall for these."""
    own_words = stems(line["text"]) - stems(" ".join(line["cards"])) - names
    is_bare = len(own_words) < _FEWEST_OWN_WORDS and not line["tiebreak"]
    pleads = own_words & _PLEADING or begs(line["text"]) or contains(line["text"], "please")
    return bool(line["late"] or is_bare or pleads)
