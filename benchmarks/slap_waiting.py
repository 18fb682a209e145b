"""How long one person waits for five AI wizards, in the duels that the person is not in.

python benchmarks/slap_waiting.py [--minutes M] [--seed N] [--save FILE] [--model MODEL]

The person is a stand-in who reads all that the terminal would print, thinks, and types a line for each duel.
"""

import argparse
import io
from pathlib import Path
from statistics import median
from time import monotonic, sleep

from rich.console import Console, Group

from wizardkit.agents.slap.choices import items_to_play
from wizardkit.games import new_game
from wizardkit.table.slap.presenter import SlapPresenter
from wizardkit.table.table import Table
from wizardkit.table.telling import Teller

WORDS_A_SECOND = 4
THINKING = {"wizard": 5, "items": 3, "insult": 30, "vote": 3}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--save", type=Path)
    parser.add_argument("--model")
    options = parser.parse_args()
    stop, game = monotonic() + 60 * options.minutes, new_game("slap", 6, seed=options.seed)
    # Reading begins as soon as there is something to read, so `read_by` is when the person has caught up.
    read_by, waits, waiting = monotonic(), [], 0.0

    def shown(part: object) -> None:
        nonlocal read_by
        Console(file=(page := io.StringIO())).print(part or "")
        read_by = max(read_by, monotonic()) + len(page.getvalue().split()) / WORDS_A_SECOND

    with Table.start(game, ["you", *["ai"] * 5], options.save, options.model) as table:
        teller = Teller(table.host, table.header, SlapPresenter, table.seats)
        while (decision := table.next_decision()) and monotonic() < stop:
            view = game.view(decision.seat)
            if decision.seat in table.agents:
                began = monotonic()
                events = table.play_ai(decision)
                waiting += monotonic() - began
            else:
                waits += [waiting] * (decision.kind == "vote")
                shown(teller.screen.show(view, decision))
                sleep(max(read_by - monotonic(), 0) + THINKING[decision.kind])
                if decision.kind == "insult":
                    move = "You are like " + " and ".join(card.name for card in view.prompts[: view.me.needs]) + "."
                else:
                    move = items_to_play(view) if decision.kind == "items" else decision.options[view.duel % 2]
                events, waiting = table.play(decision.seat, move), 0.0
            for event in events:
                shown(Group(*teller.tell(event)) if "seen_by" not in event else None)
    print("Seconds from the person's last answer to each vote:", *(f"{wait:.1f}" for wait in waits))
    print(f"Median {median(waits):.1f}, longest {max(waits):.1f}.")


if __name__ == "__main__":
    main()
