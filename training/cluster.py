"""Running tasks on a Ray cluster that is already there."""

import logging
import os
import pickle
import socket
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from ipaddress import ip_address
from types import ModuleType
from typing import Any, TypeVar
from urllib.parse import urlsplit

from ..core.cores import one_torch_thread
from ..core.errors import WizardkitError

Result = TypeVar("Result")

_RETRIES = 10
_TASKS_AHEAD = 4  # for each of the cluster's cores
_SHARE_OF_GPU = 0.25
_SECONDS_TO_CONNECT = 5


class Cluster:
    def __init__(self, ray: Any) -> None:
        self._ray = ray
        self._remote = ray.remote(num_cpus=1, max_retries=_RETRIES)(_carry_out)

    def run(self, tasks: Sequence[Callable[[], Result]], gpu: bool) -> Iterator[Result]:
        """Ray runs a task again if its worker dies."""
        resources = self._ray.cluster_resources()
        remote = self._remote.options(num_gpus=_SHARE_OF_GPU) if gpu and resources.get("GPU") else self._remote
        running: deque[Any] = deque()
        for task in tasks:
            # As bytes, because Ray would hand the worker read-only arrays.
            running.append(remote.remote(self._pack(task)))
            if len(running) >= _TASKS_AHEAD * max(1, resources.get("CPU", 1)):
                yield self._result(running.popleft())
        while running:
            yield self._result(running.popleft())

    def _pack(self, task: object) -> bytes:
        try:
            return bytes(self._ray.cloudpickle.dumps(task))
        except (TypeError, pickle.PicklingError) as error:
            raise WizardkitError(f"A bot cannot be sent to the cluster ({error}). Leave out --ray.") from error

    def _result(self, reference: Any) -> Any:
        errors = self._ray.exceptions
        try:
            return self._ray.cloudpickle.loads(self._ray.get(reference))
        except errors.RayTaskError as error:
            if isinstance(error.cause, ModuleNotFoundError):
                raise WizardkitError(f"A Ray worker has {error.cause}. Install it on every node.") from error
            raise (error.cause if isinstance(error.cause, WizardkitError) else error) from None
        except errors.RayError as error:
            raise WizardkitError(f"The Ray cluster lost a task for good: {str(error).splitlines()[0]}") from error


def _carry_out(packed: bytes) -> bytes:
    from ray import cloudpickle

    task = cloudpickle.loads(packed)
    with one_torch_thread():
        return bytes(cloudpickle.dumps(task()))  # type: ignore[no-untyped-call]


@contextmanager
def connected(address: str, users_code: Sequence[object] = ()) -> Iterator[Cluster]:
    """The modules that define `users_code` travel with the tasks, so the workers need not have them."""
    ray = import_ray(on_loopback=_check_reachable(address))
    joined_already = ray.is_initialized()
    try:
        if not joined_already:
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except (ConnectionError, RuntimeError, ValueError, ImportError, ray.exceptions.RayError) as error:
        raise WizardkitError(f"Cannot join the Ray cluster at {address:.80}: {error}") from error
    try:
        for module in _loose_modules(users_code):
            ray.cloudpickle.register_pickle_by_value(module)
        yield Cluster(ray)
    finally:
        if not joined_already:
            ray.shutdown()


def import_ray(on_loopback: bool) -> Any:
    """Ray reads its settings as it is imported."""
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    if on_loopback:
        # Otherwise Ray swaps 127.0.0.1 for this computer's network address, and listens there.
        os.environ.setdefault("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    try:
        import ray
    except ImportError:
        raise WizardkitError("A cluster needs Ray. Install it with: pip install ray") from None
    return ray


def _check_reachable(address: str) -> bool:
    """Returns whether it is a loopback address. Left to itself, Ray would keep trying a dead one for many minutes."""
    if address == "auto":
        # Ray puts this variable in its place, and takes "local" there as an order to start a cluster.
        address = os.environ.get("RAY_ADDRESS") or address
    if address == "auto":
        return False
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
        if not (parts.hostname and parts.port):
            raise ValueError(address)
        with socket.create_connection((parts.hostname, parts.port), _SECONDS_TO_CONNECT) as connection:
            return ip_address(connection.getpeername()[0]).is_loopback
    except ValueError:
        raise WizardkitError(f"{address!r:.80} is not a Ray address. Give HOST:PORT, or auto.") from None
    except OSError as error:
        raise WizardkitError(
            f"No Ray cluster answers at {address:.80} ({error}). Start one with `wizardkit cluster`."
        ) from error


def _loose_modules(objects: Sequence[object]) -> set[ModuleType]:
    """Those that are not part of an installed package."""
    modules = {sys.modules.get(getattr(each, "__module__", None) or "") for each in objects}
    return {
        module
        for module in modules
        if module
        and not module.__name__.startswith("wizardkit.")
        and "-packages" not in getattr(module, "__file__", "")
    }
