"""One browser's WebSocket: a hello, then commands in and changes of state out."""

import asyncio
from contextlib import suppress
from functools import partial

from fastapi import WebSocket, WebSocketDisconnect

from ...core.errors import WizardkitError
from ...narrator.background import future_of
from .browser import Browser
from .commands import handle
from .limits import Allowance
from .messages import COMMAND, HELLO, Sit, id_of, parse, typed_text
from .open_tables import OpenTable, OpenTables


class SocketSession:
    def __init__(self, socket: WebSocket, open_tables: OpenTables) -> None:
        self._socket, self._open_tables, self._loop = socket, open_tables, asyncio.get_running_loop()
        self._outbox: asyncio.Queue[str | None] = asyncio.Queue()
        self._allowance = Allowance(open_tables.limits.messages_per_second, open_tables.limits.message_burst)
        self._browser = Browser("", "", self._deliver)
        self._tasks: list[asyncio.Task[None]] = []

    async def run(self, table_id: str) -> None:
        await self._socket.accept()
        self._tasks = [asyncio.create_task(self._listen(table_id)), asyncio.create_task(self._speak())]
        try:
            done, _ = await asyncio.wait(self._tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks)
        for task in done:
            with suppress(WebSocketDisconnect, asyncio.CancelledError, TimeoutError):
                task.result()

    async def _listen(self, table_id: str) -> None:
        browser = self._browser
        try:
            hello = parse(HELLO, await asyncio.wait_for(self._receive(), self._open_tables.limits.hello_seconds))
            browser.owner, browser.invite = self._open_tables.owner_of(hello.token), hello.invite
            browser.is_screen = hello.screen
            async with self._open_tables.visit(table_id, browser) as table:
                while True:
                    await self._pass_on(await self._receive(), table)
        except WizardkitError as error:
            browser.dismiss(str(error))
            await self._tasks[1]

    async def _pass_on(self, text: str | bytes, table: OpenTable) -> None:
        try:
            if not self._allowance.spend():
                raise WizardkitError("That is too fast. Wait a moment, then try again.")
            command = parse(COMMAND, text)
            if table.room.seating.screened and (typed := typed_text(command)):
                names = typed if isinstance(command, Sit) else [place.name for place in table.room.seating.places]
                # Here, so that only the person who typed it waits for the screen's model.
                await asyncio.wrap_future(future_of(partial(self._open_tables.storyteller.check_typed, typed, names)))
        except WizardkitError as error:
            self._browser.send({"id": id_of(text), "refused": str(error)})
        else:
            await table.call(partial(handle, table.room, self._browser, command))

    async def _receive(self) -> str | bytes:
        message = await self._socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        text: str | bytes = message.get("text") or message.get("bytes") or ""
        return text

    async def _speak(self) -> None:
        # Starlette raises RuntimeError for a socket that the other end has already closed.
        with suppress(RuntimeError):
            while (text := await self._outbox.get()) is not None:
                await self._socket.send_text(text)
            await self._socket.close()

    def _deliver(self, text: str | None) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(self._enqueue, text)

    def _enqueue(self, text: str | None) -> None:
        if self._outbox.qsize() < self._open_tables.limits.backlog:
            self._outbox.put_nowait(text)
        else:
            self._tasks[1].cancel()
