"""Kills real processes at random moments, cuts saves short, limits the disk and opens things twice.

Each time, the work must go on from its last good point to the same result. The first failure stops the run.
"""

import argparse
import asyncio
import hashlib
import json
import shutil
import sys
from collections import Counter
from functools import partial
from importlib import import_module
from pathlib import Path
from random import Random

from forking import Child, Ended, command, scratch_home, warm_up
from web_tables import GAMES as WEB_GAMES
from web_tables import Server, wave
from websockets.sync.client import connect

from wizardkit.table.saves import read_save
from wizardkit.table.web.seating import table_id

PLAY = {
    "bidding": ("play", "bidding", "--seats", "heuristic,random,heuristic"),
    "duel": ("play", "duel", "--seats", "heuristic,heuristic", "--rule", "judge=grammar"),
    "college": ("play", "college", "--seats", "ai,ai,ai", "--mode", "epic"),
    "campaign": ("play", "college", "--seats", "ai,ai", "--mode", "campaign", "--rule", "years=3"),
    "slap": ("play", "slap", "--seats", "ai,ai,ai,ai"),
    "companion": ("companion", "--players", "Ann red, Bob blue"),
}
COMPANION_LINES = "A yak is loose.\nCatch the yak\n" + "I freeze the yak / green miscast\n" * 30
TRAINING = ("--steps", 12_000, "--set", "games_at_once=32", "--set", "width=32", "--seed", 1)
MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def expect(holds: object, what: str, *ended: Ended) -> None:
    if not holds:
        sys.exit("\n".join([f"FAILED: {what}", *(f"exit {each.code}: {each.err[-2000:]}" for each in ended)]))


def says(ended: Ended, *reasons: str) -> bool:
    return ended.code == 2 and "Traceback" not in ended.err and any(reason in ended.err for reason in reasons)


def moves_in(save: bytes) -> list[bytes]:
    """Without the header, which holds the time, or a duel's narration, which a resumed narrator words afresh."""
    return [line for line in save.splitlines()[1:] if b'"narration"' not in line]


def playing(name: str, home: Path, random: Random, tries: int) -> Counter[str]:
    save, counts = home / name / "game.jsonl", Counter[str]()
    arguments, typed = (*PLAY[name], "--seed", 1, "--json"), COMPANION_LINES * (name == "companion")
    start = partial(command, *arguments, "--save", save, typed=typed)
    resume = partial(command, "resume", save, "--json")
    if not typed:
        warm_up(*arguments)
    expect((first := start().wait()).code == 0, f"{name} plays", first)
    moves = moves_in(whole := save.read_bytes())
    dealt = whole.index(b"\n", whole.index(b'{"type":"snapshot"'))

    def goes_on(what: str) -> None:
        ended = (resume() if save.exists() else start()).wait()
        expect(ended.code == 0, f"{name} goes on after {what}", ended)
        # Nobody types the rest of a companion's game, so it stops at the last whole move.
        kept = moves_in(save.read_bytes()[: read_save(save).size])
        expect(kept == (moves[: len(kept)] if typed else moves), f"{name} is the same game after {what}")
        counts[what] += 1

    while counts["a kill"] < tries:
        save.unlink(missing_ok=True)
        if (ended := start().wait(kill_after=random.uniform(0, first.seconds))).killed:
            shown = [json.loads(line) for line in ended.out.split("\n")[1:-1]]
            saved = iter(read_save(save).events if save.exists() else ())
            expect(all(event in saved for event in shown), f"{name} saved all that it showed")
            counts["of them before the deal"] += not save.exists()
            goes_on("a kill")
    for _ in range(tries // 4):
        save.write_bytes(whole[: random.randrange(dealt, len(whole))])
        goes_on("a cut")
        save.unlink()
        ended = start(room=random.randrange(1000, len(whole))).wait()
        expect(says(ended, "Make room"), f"{name} explains a full disk", ended)
        goes_on("a full disk")
        save.write_bytes(whole[: (len(whole) + dealt) // 2])
        both = [child.wait() for child in [resume(), resume()]]
        expect(all(not each.code or says(each, "open in another") for each in both), f"{name} opened twice", *both)
        counts["of them refused"] += any(each.code for each in both)
        goes_on("a second opening")
    expect(list(save.parent.iterdir()) == [save], f"{name} leaves no drafts")
    return counts


def serving(home: Path, random: Random, tries: int) -> Counter[str]:
    async def play_until_killed(server: Server, seconds: float) -> None:
        games = asyncio.create_task(wave(server, len(WEB_GAMES)))
        while not (server.acknowledged or games.done()):
            await asyncio.sleep(0.05)
        await asyncio.sleep(seconds)
        server.process.kill()
        games.cancel()
        await asyncio.gather(games, return_exceptions=True)

    counts = Counter[str]()
    for number in range(tries + 1):
        server = Server(home)
        try:
            for save in (home / "data" / "saves").glob("*.jsonl"):
                with connect(f"ws://{server.address}/{table_id(str(save.resolve()))}", proxy=None) as socket:
                    socket.send(json.dumps({"token": server.key}))
                    expect("board" in (reply := json.loads(socket.recv(60))).get("state", {}), f"reopening: {reply}")
                counts["tables reopened"] += 1
            if number < tries:
                asyncio.run(play_until_killed(server, random.uniform(0, 3)))
                expect(server.acknowledged and not server.lost_moves(), "the server saved each acknowledged move")
                counts.update({"a kill": 1, "acknowledged moves": server.acknowledged.total()})
        finally:
            server.process.kill()
            server.process.communicate()
    return counts


def training(home: Path, random: Random, tries: int) -> Counter[str]:
    from wizardkit.training import trainer
    from wizardkit.training.run_folder import RunFolder

    trainer._SECONDS_BETWEEN_SAVES = 0  # So that many kills land in a write.
    warm_up(*PLAY["bidding"])
    folder, counts = RunFolder(home / "run"), Counter[str]()

    def start(room: int | None = None) -> Child:
        options = ("--resume",) if folder.checkpoint.exists() else TRAINING
        return command("train", "bidding", "--out", folder.path, *options, room=room)

    def steps() -> int:
        return folder.read_run().steps if folder.checkpoint.exists() else 0

    def finish() -> None:
        expect((ended := start().wait()).code == 0 and steps() >= TRAINING[1], "training finishes", ended)
        expect((folder.path / "curve.png").exists() and not list(folder.path.glob(".*.part")), "a tidy, whole run")
        ended = command("arena", "bidding", folder.path, "random", "--games", 2).wait()
        expect(ended.code == 0, "the bot plays", ended)
        shutil.rmtree(folder.path)

    both = [child.wait() for child in [start(), start()]]
    expect(min(each.code for each in both) == 0, "one of two runs in a folder finishes", *both)
    expect(any(says(each, "Another run", "already holds") for each in both), "the other is refused", *both)
    seconds, reached = max(each.cpu_seconds for each in both), steps()
    ended = command("train", "bidding", "--out", folder.path, "--resume", "--steps", 1000, room=50_000).wait()
    expect(says(ended, "Make room") and steps() == reached, "a full disk keeps the checkpoint", ended)
    counts.update(["a second run", "a full disk"])
    finish()
    while counts["a kill"] < tries:
        reached, ended = steps(), start().wait(kill_after=random.uniform(0, seconds))
        expect((ended.killed or not ended.code) and steps() >= reached, "a killed run keeps its progress", ended)
        counts["a kill"] += ended.killed
        counts["of them in a write"] += any(folder.path.glob(".*.part"))
        if not ended.killed or counts["a kill"] == tries:
            finish()
    return counts


def converting(home: Path, random: Random, tries: int) -> Counter[str]:
    from wizardkit.narrator.backends.conversion import convert_once, converted_folder, read_manifest

    for module in ("wizardkit.narrator.backends.onnx_graph", "transformers.models.auto.tokenization_auto"):
        import_module(module)
    folder, counts = converted_folder(MODEL), Counter[str]()
    start = partial(Child, partial(convert_once, MODEL, print))

    def contents() -> dict[str, str]:
        return {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in folder.iterdir()}

    expect((first := start().wait()).code == 0, "the model converts", first)
    whole = contents()
    shutil.rmtree(folder)
    ended = start(room=50_000_000).wait()
    expect("Make room" in ended.err and not folder.exists(), "a full disk leaves nothing behind", ended)
    while counts["a kill"] < tries:
        counts["a kill"] += start().wait(kill_after=random.uniform(0, first.seconds)).killed
        if read_manifest(folder):
            expect(contents() == whole, "only a whole model has a manifest")
            shutil.rmtree(folder)
    both = [child.wait() for child in [start(), start()]]
    expect(not any(each.code for each in both) and contents() == whole, "it is converted as if never killed", *both)
    return counts + Counter(["a full disk", "a second process"])


def main() -> None:
    slow = {"server": serving, "train": training, "conversion": converting}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="*", default=[*PLAY, *slow], choices=[*PLAY, *slow])
    parser.add_argument("--kills", type=int, default=20, help="for each game")
    parser.add_argument("--slow-kills", type=int, default=5, help="for the server, training and conversion")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    with scratch_home() as home:
        for part in args.parts:
            random = Random(f"{args.seed}/{part}")
            check, kills = (slow[part], args.slow_kills) if part in slow else (partial(playing, part), args.kills)
            counts = check(home, random, kills)
            print(f"{part:11}", ", ".join(f"{what}: {count}" for what, count in counts.items()), flush=True)


if __name__ == "__main__":
    main()
