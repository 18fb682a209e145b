"""The web server under many tables of four, on loopback with the scripted narrator: latency, lost moves and memory.

A move's latency runs from sending it to its acknowledgement, which follows the save's fsync and the new state.
"""

import argparse
import asyncio
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import psutil
from websockets import ConnectionClosed
from websockets.asyncio.client import ClientConnection, connect

from wizardkit.core.paths import cache_folder
from wizardkit.table.saves import read_save
from wizardkit.table.web.limits import Limits
from wizardkit.table.web.seating import table_id

GAMES = ("bidding", "college", "slap")
PLAYERS = 4
# Just within the limit on one browser's messages.
FASTEST = 0.06
LONGEST_WAVE = 600


class Server:
    def __init__(self, home: Path) -> None:
        program = "from wizardkit.cli.main import main; main()"
        options = ["--port", "0", "--model", "scripted", "--phones", "127.0.0.1"]
        self.process = subprocess.Popen(
            [sys.executable, "-c", program, "serve", *options],
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"WIZARDKIT_HOME": str(home)},
        )
        link = urlsplit(self.process.stdout.readline().strip())
        self.address, self.key = f"{link.netloc}/api/tables", link.fragment.removeprefix("host=")
        self._saves = home / "data" / "saves"
        self.acknowledged: Counter[tuple[str, int, str]] = Counter()

    def create(self, game: str) -> str:
        wanted = json.dumps({"game": game, "seats": PLAYERS, "start": False}).encode()
        request = Request(f"http://{self.address}", wanted, {"authorization": self.key})
        with build_opener(ProxyHandler({})).open(request) as reply:
            return json.load(reply)["id"]

    def cpu_seconds(self) -> float:
        return sum(psutil.Process(self.process.pid).cpu_times()[:2])

    def lost_moves(self) -> int:
        saved = Counter(
            (table_id(str(path.resolve())), event["seat"], json.dumps(event["move"]))
            for path in self._saves.glob("*.jsonl")
            for event in read_save(path).events
            if event["type"] == "move"
        )
        return (self.acknowledged - saved).total()


class Player:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.state, self._sent = socket, {"board": {}}, 0
        self._answer: asyncio.Future[dict[str, Any]] | None = None
        self._changed = asyncio.Event()

    async def listen(self) -> None:
        with suppress(ConnectionClosed):
            async for text in self.socket:
                message = json.loads(text)
                if changes := message.get("state"):
                    self.state |= changes | {"board": self.state["board"] | changes.get("board", {})}
                    self._changed.set()
                elif self._answer and not self._answer.cancelled():
                    self._answer.set_result(message)

    async def say(self, action: str, **details: Any) -> None:
        self._sent, self._answer = self._sent + 1, asyncio.get_running_loop().create_future()
        await self.socket.send(json.dumps({"id": self._sent, "do": action, **details}))
        if (answer := await self._answer).keys() != {"id"}:
            raise RuntimeError(f"{action} {details}: {answer}")

    async def question(self) -> dict[str, Any] | None:
        """None once the game is over."""
        while not (self.state.get("ask") or self.state.get("status", {}).get("over")):
            self._changed.clear()
            await self._changed.wait()
        return self.state["ask"]

    def move(self, ask: dict[str, Any]) -> Any:
        hand, kind = self.state["hand"], ask["kind"]
        if "choices" in ask:
            return (
                [each["move"] for each in ask["choices"][: ask["keep"]]]
                if ask.get("keep")
                else ask["choices"][-1]["move"]
            )
        if kind == "bid":
            spread = Counter(random.choices(range(5), k=ask["lore"]))
            return [spread[slot] * bool(card) for slot, card in enumerate(self.state["board"]["market"])]
        if "obstacles" in ask:
            return next((card for card, obstacle in ask["obstacles"].items() if not obstacle), "pass")
        match kind:
            case "discard":
                return hand["cards"][-1]["id"]
            case "wizard":
                return ask["wizards"][0]["name"]
            case "items":
                return []
            case "vote":
                return self.state["board"]["duel"]["seats"][0]
            case "insult":
                return {"text": f"You remind me of {', and of '.join(hand['prompts'][: ask['needs']])}."}
        return {"text": "The geese have found the trombone, and the Dean is pretending not to notice."}


async def play_table(server: Server, game: str, think: float, latencies: list[float]) -> None:
    table = await asyncio.to_thread(server.create, game)

    async def play(player: Player, seat: int) -> None:
        while ask := await player.question():
            # Anyone may answer a question for the whole table, so it is left to the seat that it is put to.
            if ask["seat"] != seat:
                player.state["ask"] = None
                continue
            await asyncio.sleep(max(FASTEST, think * random.uniform(0.5, 1.5)))
            move, start = player.move(ask), time.perf_counter()
            await player.say("move", ticket=ask["ticket"], move=move)
            latencies.append(time.perf_counter() - start)
            server.acknowledged[table, seat, json.dumps(move)] += 1

    async with asyncio.TaskGroup() as group, AsyncExitStack() as stack:
        players, invite = [], ""
        for seat in range(PLAYERS):
            player = Player(await stack.enter_async_context(connect(f"ws://{server.address}/{table}", proxy=None)))
            await player.socket.send(
                json.dumps({"token": os.urandom(16).hex() if seat else server.key, "invite": invite})
            )
            group.create_task(player.listen())
            await (player.say("sit", name=f"Player {seat}") if seat else player.say("phones", on=True))
            players.append(player)
            invite = players[0].state["table"]["invitation"]["link"].rpartition("=")[2]
        await players[0].say("start")
        await asyncio.gather(*(play(player, seat) for seat, player in enumerate(players)))


async def measure(server: Server, game: str, tables: int, think: float, seconds: float) -> list[float]:
    """The latencies over `seconds`, once every table has been dealt. A table that finishes is replaced."""
    latencies: list[float] = []
    settling = 2 + tables / 10

    async def keep_playing(number: int) -> None:
        await asyncio.sleep(number / 10)
        while True:
            await play_table(server, game, think, latencies)

    with suppress(TimeoutError):
        async with asyncio.timeout(settling + seconds), asyncio.TaskGroup() as group:
            for number in range(tables):
                group.create_task(keep_playing(number))
            await asyncio.sleep(settling)
            latencies.clear()
    return latencies


async def wave(server: Server, tables: int) -> None:
    async with asyncio.timeout(LONGEST_WAVE), asyncio.TaskGroup() as group:
        for number in range(tables):
            group.create_task(play_table(server, GAMES[number % len(GAMES)], 0, []))
            await asyncio.sleep(0.1)


@contextmanager
def fresh_server() -> Iterator[Server]:
    """It ends by being killed, and its saves are then checked for every move that it acknowledged."""
    with tempfile.TemporaryDirectory() as home:
        cache_folder().mkdir(parents=True, exist_ok=True)
        Path(home, "cache").symlink_to(cache_folder(), target_is_directory=True)
        server = Server(Path(home))
        try:
            asyncio.run(wave(server, len(GAMES)))  # Loads the compiled rules.
            yield server
        finally:
            server.process.kill()
            server.process.communicate()
        print(f"{server.lost_moves()} of {server.acknowledged.total():,} acknowledged moves lost after a kill")


def p95(latencies: list[float]) -> float:
    return 1000 * statistics.quantiles(latencies, n=20)[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--think", type=float, default=1, help="a player's mean seconds over each move")
    parser.add_argument("--seconds", type=float, default=30, help="for many tables; one table gets three times as long")
    parser.add_argument("--waves", type=int, default=5, help="rounds of whole games, for the memory")
    parser.add_argument("--games", nargs="*", default=GAMES, choices=GAMES)
    args = parser.parse_args()
    random.seed(0)
    for game in args.games:
        with fresh_server() as server:
            one = asyncio.run(measure(server, game, 1, args.think, 3 * args.seconds))
            cpu, moves = server.cpu_seconds(), server.acknowledged.total()
            many = asyncio.run(measure(server, game, args.tables, args.think, args.seconds))
            cost = 1000 * (server.cpu_seconds() - cpu) / (server.acknowledged.total() - moves)
            for tables, each in ((1, one), (args.tables, many)):
                median = 1000 * statistics.median(each)
                print(
                    f"{game:8} {tables:3} tables {len(each):6,} moves  median {median:6.1f} ms  p95 {p95(each):6.1f} ms"
                )
            print(f"{game:8} p95 ratio {p95(many) / p95(one):.1f}x at {len(many) / args.seconds:.0f} moves a second")
            print(f"{game:8} {cost:.1f} ms of the server's CPU for each move, dealing included")
    if args.waves:
        with fresh_server() as server:
            process = psutil.Process(server.process.pid)
            for number in range(1, args.waves + 1):
                asyncio.run(wave(server, args.tables))
                time.sleep(Limits().linger_seconds + 1)
                memory = process.memory_info().rss / 2**20
                print(f"{number * args.tables:4} tables finished: {memory:.1f} MB, {process.num_threads()} threads")


if __name__ == "__main__":
    main()
