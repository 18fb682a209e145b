"""CPU time and peak memory with ten times the usual deck, game and batch. Linear growth is a ratio of 10 or less.

Each figure is from its own process, forked after the imports. "Added" memory is the peak above that of an idle one,
and misses the few megabytes of free heap that a process is forked with.
"""

import argparse
import csv
import io
import json
import sys
from collections.abc import Callable
from pathlib import Path

from forking import Child, Ended, command, scratch_home, warm_up

from wizardkit.table.saves import read_header

PLAY = {
    "bidding": ("--seats", "heuristic,heuristic"),
    "duel": ("--seats", "heuristic,heuristic", "--rule", "judge=grammar"),
    "college": ("--seats", "ai,ai,ai"),
    "slap": ("--seats", "ai,ai,ai,ai"),
}
TAGS = ("", "bak", "dok", "fub", "gam", "hok", "jub", "kam", "lok", "mub")
ROWS = {
    "resolve": lambda number: {"spell": f"I shrink {number} dragons", "disc": "overcast"},
    "judge": lambda number: {"spell": f"wall of {number} bees"},
    "insult": lambda number: {"cards": ["a toad", "soup", f"{number} damp socks"]},
    "vote": lambda number: {"a": f"You are {number} toads.", "b": "Your hat is soup."},
    "screen": lambda number: {"text": f"You are {number} toads."},
}
USUAL_BATCH = 200


def run(*arguments: object, typed: str = "") -> Ended:
    if (ended := command(*arguments, typed=typed).wait()).code:
        sys.exit(f"{arguments} failed: {ended.err}")
    return ended._replace(out="")


def compare(what: str, measure: Callable[[int], Ended]) -> None:
    idle = Child(lambda: None).wait().megabytes
    usual, tenfold = measure(1), measure(10)
    figures = [
        ("s", usual.cpu_seconds, tenfold.cpu_seconds),
        ("MB", usual.megabytes, tenfold.megabytes),
        ("MB added", usual.megabytes - idle, tenfold.megabytes - idle),
    ]
    print(f"{what:24}", *(f"{one:7.2f} {ten:7.2f} {unit} {ten / one:4.1f}x " for unit, one, ten in figures), flush=True)


def own_cards(game: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(command("cards", "export", game).wait().out)))


def written(rows: list[dict[str, str]], path: Path) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        sheet = csv.DictWriter(file, list(rows[0]))
        sheet.writeheader()
        sheet.writerows(rows)
    return path


def decks(home: Path, game: str) -> None:
    rows, name = own_cards(game), "word" if game == "duel" else "name"
    files = {
        times: written([row | {name: row[name] + tag} for tag in TAGS[:times] for row in rows], home / f"{times}.csv")
        for times in (1, 10)
    }
    saves = {times: home / f"deck-{game}-{times}.jsonl" for times in files}
    compare(f"{game} deck: check", lambda times: run("cards", "check", game, files[times]))
    options = ("play", game, *PLAY[game], "--seed", 1)
    compare(f"{game} deck: play", lambda times: run(*options, "--cards", files[times], "--save", saves[times]))
    describe(saves)


def long_games(home: Path, game: str) -> None:
    saves = {times: home / f"long-{game}-{times}.jsonl" for times in (1, 10)}

    def play(times: int) -> Ended:
        common = ("--seed", 1, "--save", saves[times])
        if game == "companion":
            event = "A yak is loose.\nCatch the yak\n" + "I freeze the yak / green miscast\n" * 12 + "next\n"
            return run("companion", "--players", "Ann red, Bob blue", *common, typed=event * 3 * times)
        if game == "bidding":
            longer = ("--rule", "fate_to_win=1000", "--rule", f"turn_limit={15 * times}")
        elif game == "college":
            longer = ("--mode", "campaign", "--rule", f"years={times}")
        else:  # Each wizard takes 3 slaps, or 30.
            tougher = {"powers": ";".join(["limit 1", *["limit 2"] * 13]) if times > 1 else "draw 1"}
            rows = [row | tougher if row["kind"] == "wizard" else row for row in own_cards(game)]
            longer = ("--cards", written(rows, home / "tough.csv"))
        return run("play", game, *PLAY[game], *longer, *common)

    compare(f"{game} length: play", play)
    for again in ("resume", "replay"):
        compare(f"{game} length: {again}", lambda times, again=again: run(again, saves[times]))
    describe(saves)


def describe(saves: dict[int, Path]) -> None:
    moves = []
    for path in saves.values():
        with path.open("rb") as file:
            moves.append(sum(line.startswith(b'{"type":"move"') for line in file))
    cards = [len(read_header(path).cards) for path in saves.values()]
    one, ten = (path.stat().st_size / 2**20 for path in saves.values())
    print(f"{'  its save':24} {one:7.2f} {ten:7.2f} MB {ten / one:4.1f}x, for {moves} moves and {cards} cards")


def batches(home: Path, job: str) -> None:
    def measure(times: int) -> Ended:
        path = home / "batch.jsonl"
        path.write_text("".join(f"{json.dumps(ROWS[job](number))}\n" for number in range(USUAL_BATCH * times)))
        return run(job, "--batch", path, "--model", "scripted")

    compare(f"{job} batch", measure)


def main() -> None:
    parts = {
        "decks": (decks, PLAY),
        # A duel ends when its words run out, so it cannot be made ten times as long.
        "games": (long_games, ("bidding", "college", "slap", "companion")),
        "batches": (batches, ROWS),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="*", default=parts, choices=parts)
    args = parser.parse_args()
    with scratch_home() as home:
        for game, options in PLAY.items():
            warm_up("play", game, *options)
        for measure, names in map(parts.get, args.parts):
            for name in names:
                measure(home, name)


if __name__ == "__main__":
    main()
