"""Running the head of a Ray cluster, which asks nothing of any computer outside it.

Whatever its flags, `ray start --head` also starts the dashboard's process. That asks the cloud metadata addresses where
it is, and tells Ray's makers that usage reports are off. Tasks do not need it, so here it is never started.
"""

import socket
from collections.abc import Sequence
from importlib import import_module
from ipaddress import ip_address
from unittest.mock import patch

from ..core.errors import WizardkitError
from .cluster import import_ray

# Ray asks Google's metadata address about any TPU that it finds.
_NO_TPU = '--resources={"TPU": 0}'


def run_head(host: str, port: int, ray_flags: Sequence[str] = ()) -> None:
    """It runs until it is stopped."""
    try:
        with socket.create_server((host, port)) as trial:
            address = trial.getsockname()[0]
    except OSError as error:
        raise WizardkitError(f"Cannot listen at {host:.80}:{port} ({error}). Try another --host or --port.") from error
    import_ray(on_loopback=ip_address(address).is_loopback)
    flags = ["--head", f"--node-ip-address={address}", f"--port={port}", "--block", "--disable-usage-stats", _NO_TPU]
    start = import_module("ray.scripts.scripts").start
    # If a later Ray renames this, the patch fails and nothing starts.
    with patch("ray._private.node.Node.start_api_server"):
        start.main([*flags, *ray_flags], "ray start")
