"""Play Slap Fights with a model, and check every insult: its cards, the screen, who wrote it and any repeats.

python benchmarks/slap_insults.py FOLDER [--insults 200] [--minutes M] [--players N] [--model MODEL] [--quick]

The games are kept in FOLDER, where `wizardkit replay` can read them. A later run goes on from there.
--quick writes one candidate at a time and has a scripted jury. With half the tries, it can only fall back more often.
"""

import argparse
from collections import Counter
from itertools import count
from pathlib import Path
from statistics import median
from time import monotonic, process_time

from wizardkit.games import new_game
from wizardkit.narrator import Narrator
from wizardkit.narrator.prose import contains, words
from wizardkit.narrator.slap import insult_writer
from wizardkit.table.saves import read_save
from wizardkit.table.table import Table

RUN = 8


def insults_in(path: Path) -> list[dict]:
    return [event for event in read_save(path).events if event["type"] == "insult" and event["by"] != "person"]


def open_table(path: Path, seed: int, options: argparse.Namespace) -> Table:
    narration = {"judge_model": "scripted"} if options.quick else {}
    if path.exists():
        return Table.resume(path, None, options.model, narration)
    game = new_game("slap", options.players, seed=seed)
    return Table.start(game, ["ai"] * options.players, path, options.model, narration)


def play(options: argparse.Namespace) -> None:
    folder, wanted, stop, seconds = options.folder, options.insults, monotonic() + 60 * options.minutes, []
    have = sum(len(insults_in(path)) for path in folder.glob("*.jsonl"))
    for seed in count(1):
        if have >= wanted or monotonic() > stop:
            break
        path = folder / f"game-{seed}.jsonl"
        if path.exists() and read_save(path).events[-1]["type"] == "end":
            continue
        with open_table(path, seed, options) as table:
            while (decision := table.next_decision()) and have < wanted and monotonic() < stop:
                began = monotonic(), process_time()
                have += sum(event["type"] == "insult" for event in table.play_ai(decision))
                if decision.kind == "insult":
                    seconds.append((monotonic() - began[0], process_time() - began[1]))
    if seconds:
        wall, cpu = map(median, zip(*seconds, strict=True))
        print(f"This run: {len(seconds)} insults, at a median of {wall:.1f} s each ({cpu:.1f} s of CPU time).")


def repeats(insults: list[dict]) -> int:
    """Insults that share a run of words with an earlier one in their game, apart from the cards."""
    seen, found = set(), 0
    for insult in insults:
        text = insult["text"].lower()
        for card in insult["cards"]:
            text = text.replace(card.lower(), " card ")
        said = words(text)
        runs = {tuple(said[start : start + RUN]) for start in range(len(said) - RUN + 1)}
        runs = {run for run in runs if "card" not in run}
        found += bool(runs & seen)
        seen |= runs
    return found


def report(folder: Path) -> None:
    games = [insults_in(path) for path in sorted(folder.glob("*.jsonl"))]
    insults, screen = [insult for game in games for insult in game], Narrator().screen
    whole = sum(all(contains(each["text"], card) for card in each["cards"]) for each in insults)
    print(f"{len(insults)} insults in {len(games)} games, {sum(each['tiebreak'] > 0 for each in insults)} in ties.")
    print(f"Holding every card word for word: {whole}. Passing the screen: {sum(screen(e['text']) for e in insults)}.")
    print(f"Written by: {dict(Counter(each['by'] for each in insults))}.")
    print(f"Sharing {RUN} words in a row with an earlier insult of their game: {sum(map(repeats, games))}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--insults", type=int, default=200)
    parser.add_argument("--minutes", type=float, default=600, help="stop playing after this long")
    parser.add_argument("--model")
    parser.add_argument("--players", type=int, default=6)
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    insult_writer.CANDIDATES = 1 if options.quick else insult_writer.CANDIDATES
    play(options)
    if sum(len(insults_in(path)) for path in options.folder.glob("*.jsonl")) >= options.insults:
        report(options.folder)
    else:
        print("Out of time. Run this again to go on.")


if __name__ == "__main__":
    main()
