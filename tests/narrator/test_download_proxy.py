"""Downloading a model through a proxy. The proxy and the hub's address are both on loopback."""

import os
import socket
from concurrent.futures import ThreadPoolExecutor

import huggingface_hub
import pytest

from wizardkit.core import WizardkitError
from wizardkit.narrator.downloads import fetch_model


def greeting_at(proxy):
    with proxy, proxy.accept()[0] as connection:
        return connection.recv(16)


def test_a_desktops_socks_proxy_is_used_and_named_when_it_fails(monkeypatch, request):
    for variable in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(variable)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", False)
    huggingface_hub.close_session()
    request.addfinalizer(huggingface_hub.close_session)
    with socket.create_server(("127.0.0.1", 0)) as proxy, ThreadPoolExecutor() as pool:
        proxy.settimeout(10)
        address = f"127.0.0.1:{proxy.getsockname()[1]}"
        monkeypatch.setenv("ALL_PROXY", f"socks://{address}/")
        monkeypatch.setattr("huggingface_hub.model_info", huggingface_hub.HfApi(f"http://{address}").model_info)
        greeting = pool.submit(greeting_at, proxy)
        with pytest.raises(WizardkitError, match="the proxy in"):
            fetch_model("nobody/nothing", print)
        assert greeting.result().startswith(b"\x05")
