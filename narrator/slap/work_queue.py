"""One background worker for a table. It does what is being waited for first, and then what will be wanted soonest."""

import threading
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from ..background import in_background, stop_if_exiting

Order = TypeVar("Order", bound=Hashable)
Product = TypeVar("Product")


@dataclass(frozen=True)
class Errand:
    """An order that brings its own work. The key holds all that the result depends on."""

    key: Hashable
    work: Callable[[], Any] = field(compare=False)


class WorkQueue(Generic[Order, Product]):
    """`make` must depend on the order alone. Then working ahead changes how long a game takes, and nothing else."""

    def __init__(self, make: Callable[[Order], Product]) -> None:
        self._make = make
        self._changed = threading.Condition()
        self._made: dict[Order, Product | Exception] = {}
        self._awaited: list[Order] = []
        self._expected: dict[Hashable, Sequence[tuple[float, Order]]] = {}
        self._working = self._hurried = False

    def expect(self, customer: Hashable, orders: Sequence[tuple[float, Order]]) -> None:
        """Replace what `customer` is likely to want. Each order comes with how far off that is."""
        with self._changed:
            self._expected[customer] = orders
            self._start()

    def forget(self) -> None:
        with self._changed:
            self._expected.clear()

    def hurry(self, hurried: bool) -> None:
        """In a hurry, nobody waits, and play outruns any work done ahead. Any thread may call this."""
        with self._changed:
            self._hurried = hurried
            self._changed.notify_all()
            self._start()

    def collect(self, orders: Sequence[Order]) -> list[Product]:
        """All of `orders`, or in a hurry those that are ready."""
        with self._changed:
            self._awaited = [] if self._hurried else list(orders)
            try:
                self._start()
                self._changed.wait_for(lambda: self._hurried or all(order in self._made for order in orders))
            finally:
                self._awaited = []
            return self.ready(orders)

    def ready(self, orders: Sequence[Order]) -> list[Product]:
        with self._changed:
            products = []
            for product in (self._made[order] for order in orders if order in self._made):
                if isinstance(product, Exception):
                    raise product
                products.append(product)
            return products

    def _start(self) -> None:
        if not self._working and self._next() is not None:
            self._working = True
            in_background(self._work)

    def _next(self) -> Order | None:
        expected = sorted((each for orders in self._expected.values() for each in orders), key=lambda each: each[0])
        orders = [*self._awaited, *(order for _, order in expected if not self._hurried)]
        return next((order for order in orders if order not in self._made), None)

    def _work(self) -> None:
        while True:
            stop_if_exiting()
            with self._changed:
                if (order := self._next()) is None:
                    self._working = False
                    return
            product: Product | Exception
            try:
                product = self._make(order)
            except Exception as error:  # It belongs to whoever collects the order.
                product = error
            with self._changed:
                self._made[order] = product
                self._changed.notify_all()
