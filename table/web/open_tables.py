"""The open tables. Each has a thread of its own, so that a slow disk or a first compile holds up no other."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from secrets import compare_digest
from typing import TypeVar

from ...core.errors import WizardkitError
from .browser import Browser
from .limits import Limits
from .menu import HOST
from .messages import NewTable
from .party import is_ready, next_seating
from .phones import Phones
from .room import NOT_ADMITTED, Room
from .seating import CardFiles, Seating, digest
from .storage import Storage
from .storyteller import Storyteller

Outcome = TypeVar("Outcome")


class OpenTable:
    def __init__(self, seating: Seating, tables: "OpenTables") -> None:
        self.id = seating.id
        self.room = Room(seating, tables.storage, tables.storyteller, tables.phones, tables.cards, self.wake)
        self._wake_due = False
        self.visitors = 0
        self.closing: asyncio.TimerHandle | None = None
        self._thread = ThreadPoolExecutor(1, "wizardkit-table")

    async def call(self, job: Callable[[], Outcome]) -> Outcome:
        return await asyncio.wrap_future(self._thread.submit(job))

    def post(self, job: Callable[[], object]) -> None:
        """Without waiting, from any thread. A table that has closed ignores it."""
        with suppress(RuntimeError):
            self._thread.submit(job).add_done_callback(_log_failure)

    def wake(self) -> None:
        """A streamed line asks after every word, and one refresh will do for all that come while it waits."""
        if not self._wake_due:
            self._wake_due = True
            self.post(self._refresh)

    def _refresh(self) -> None:
        self._wake_due = False
        self.room.refresh()

    def close(self) -> "asyncio.Future[None]":
        closed = self._thread.submit(self.room.close)
        self._thread.shutdown(wait=False)
        return asyncio.wrap_future(closed)


class OpenTables:
    """Used only on the server's event loop."""

    def __init__(
        self, storage: Storage, storyteller: Storyteller, phones: Phones, limits: Limits, cards: CardFiles
    ) -> None:
        self.cards = cards
        self.storage, self.storyteller, self.phones, self.limits = storage, storyteller, phones, limits
        self.host_key = storage.host_key()
        self.tables: dict[str, OpenTable] = {}
        self._closing: dict[str, asyncio.Future[None]] = {}
        self._hosts: set[Browser] = set()
        storyteller.listeners.append(self._pass_on)

    def owner_of(self, token: str) -> str:
        return HOST if compare_digest(digest(token), digest(self.host_key)) else digest(token)

    async def create(self, wanted: NewTable) -> str:
        save = self.storage.new_save(wanted.game)
        if not wanted.after:
            return await self._lay(await asyncio.to_thread(Seating.new, wanted, save), start=wanted.start)
        async with self._holding(await self._find(wanted.after, Browser(HOST, "", lambda _: None))) as earlier:
            seating = await earlier.call(lambda: next_seating(earlier.room.seating, wanted, save))
            start = wanted.start and is_ready(seating, earlier.room.seating)
            table = await self._lay(seating, start=start, phones=earlier.room.invitation is not None)
            await earlier.call(lambda: earlier.room.move_on(table))
        return table

    def invitation_for(self, code: str) -> dict[str, str]:
        """The table and invitation that a typed code stands for."""
        letters = "".join(filter(str.isalnum, code.upper()))
        for room in (table.room for table in self.tables.values() if table.room.invitation):
            if compare_digest(digest(letters), digest(room.seating.code)):
                return {"table": room.seating.id, "invite": room.seating.invite}
        raise WizardkitError("No table has that code. Check it against the host's screen.")

    @asynccontextmanager
    async def visit(self, table_id: str, browser: Browser) -> AsyncIterator[OpenTable]:
        async with self._holding(await self._find(table_id, browser)) as table:
            if table.visitors > self.limits.browsers_per_table and not browser.is_host:
                raise WizardkitError(f"A table takes {self.limits.browsers_per_table} browsers, and this one is full.")
            try:
                self._hosts |= {browser} if browser.is_host else set()
                await table.call(lambda: table.room.enter(browser))
                yield table
            finally:
                self._hosts = self._hosts - {browser}
                table.post(lambda: table.room.leave(browser))

    async def close(self) -> None:
        for table in list(self.tables.values()):
            self._close(table)
        await asyncio.gather(*self._closing.values())

    async def _lay(self, seating: Seating, *, start: bool, phones: bool = False) -> str:
        async with self._holding(self._open(seating)) as table:
            try:
                await table.call(table.room.start if start else lambda: self.storage.keep(seating))
                if phones:
                    await table.call(lambda: table.room.let_phones_join(True))
            except BaseException:
                table.room.closed = True
                raise
        return table.id

    async def _find(self, table_id: str, browser: Browser) -> OpenTable:
        if (table := self.tables.get(table_id)) and table.room.closed:
            self._close(table)
        if table_id not in self.tables:
            if closing := self._closing.get(table_id):
                await asyncio.shield(closing)
            seating = await asyncio.to_thread(self.storage.find, table_id, adopt=browser.is_host)
            if seating is None or not seating.admits(browser.owner, browser.invite):
                raise WizardkitError("There is no such table any more." if browser.is_host else NOT_ADMITTED)
            if table_id not in self.tables:
                self._open(seating)
        return self.tables[table_id]

    def _open(self, seating: Seating) -> OpenTable:
        if len(self.tables) >= self.limits.tables:
            idle = next((table for table in self.tables.values() if not table.visitors), None)
            if idle is None:
                raise WizardkitError(f"{self.limits.tables} tables are in use, which is the limit. Close one first.")
            self._close(idle)
        table = self.tables[seating.id] = OpenTable(seating, self)
        return table

    @asynccontextmanager
    async def _holding(self, table: OpenTable) -> AsyncIterator[OpenTable]:
        """A table that nobody holds is closed after a while, which frees its save for the terminal."""
        table.visitors += 1
        if table.closing:
            table.closing.cancel()
        try:
            yield table
        finally:
            table.visitors -= 1
            if not table.visitors:
                # A phone that reloads at the end of a game needs the server to be still listening for it.
                linger = self.limits.linger_seconds if table.room.match and table.room.seating.phones else 0
                wait = linger if table.room.is_over else self.limits.idle_seconds
                table.closing = asyncio.get_running_loop().call_later(wait, self._close, table)

    def _close(self, table: OpenTable) -> None:
        if self.tables.get(table.id) is table:
            del self.tables[table.id]
            if table.closing:
                table.closing.cancel()
            self._closing[table.id] = table.close()
            self._closing[table.id].add_done_callback(lambda _: self._closing.pop(table.id, None))

    def _pass_on(self, message: str) -> None:
        """From any thread. A model's notices can name files and addresses, so only the host sees them."""
        for table in tuple(self.tables.values()):
            table.wake()  # Its model may have gone, or come back.
        for browser in tuple(self._hosts):
            browser.send({"notice": message})


def _log_failure(job: "Future[object]") -> None:
    if error := job.exception():
        logging.getLogger(__name__).error("A table failed", exc_info=error)
