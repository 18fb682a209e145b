"""Where keys and traffic go. Every request here is to a mock on loopback."""

import pytest

from wizardkit.core.settings import Settings
from wizardkit.narrator import ModelError
from wizardkit.narrator.backends import Request, addresses
from wizardkit.narrator.backends.server_link import Link

ASKING = Request([{"role": "user", "content": "Hello"}])
OPENAI_SECRETS = {
    "OPENAI_API_KEY": "sk-secret-1",
    "OPENAI_ADMIN_KEY": "sk-secret-2",
    "OPENAI_ORG_ID": "org-secret",
    "OPENAI_PROJECT_ID": "proj-secret",
    "OPENAI_CUSTOM_HEADERS": "X-Token: secret",
}


@pytest.fixture(autouse=True)
def environment(monkeypatch):
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    for name, value in OPENAI_SECRETS.items():
        monkeypatch.setenv(name, value)


def sent(server, header):
    return {headers[header] for _, headers in server.visits}


@pytest.mark.parametrize("own_key", [None, "wk-123"])
def test_another_server_gets_nothing_of_openais(server, other_server, monkeypatch, own_key):
    monkeypatch.setenv("OPENAI_BASE_URL", other_server.url)
    monkeypatch.setenv("WIZARDKIT_API_KEY", own_key or "")
    list(server.model().write(ASKING))
    assert sent(server, "Authorization") == {own_key and f"Bearer {own_key}"}
    assert not [headers for _, headers in server.visits if "secret" in str(headers)]
    assert not other_server.visits


def test_the_server_in_openais_own_variable_gets_its_key(server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", f"{server.url}/")
    monkeypatch.setenv("WIZARDKIT_API_KEY", "wk-123")
    list(server.model().write(ASKING))
    assert sent(server, "Authorization") == {"Bearer sk-secret-1"}
    assert sent(server, "OpenAI-Project") == {"proj-secret"}


@pytest.mark.parametrize(
    ("url", "is_openais"),
    [
        ("https://API.openai.com:443/v1/", True),
        ("https://eu.api.openai.com/v1", True),
        ("https://gateway.example/mine/v1", True),
        ("https://gateway.example/theirs/v1", False),
        ("http://gateway.example/mine/v1", False),
        ("http://api.openai.com/v1", False),
        ("https://api.openai.com.example/v1", False),
        ("https://example.org/api.openai.com/v1", False),
    ],
)
def test_which_key_an_address_is_owed(monkeypatch, url, is_openais):
    monkeypatch.setenv("OPENAI_BASE_URL", "https://gateway.example/mine/v1")
    assert addresses.key_variable(url) == ("OPENAI_API_KEY" if is_openais else "WIZARDKIT_API_KEY")


def test_a_401_names_the_variable_that_this_server_gets(server):
    with pytest.raises(ModelError, match=r"Put its key in WIZARDKIT_API_KEY\. OPENAI_API_KEY goes only to OpenAI"):
        list(server.model({"status": 401, "error": {"message": "No key"}}).write(ASKING))


def test_a_redirect_is_followed_only_within_the_server(server, other_server):
    def moved(url):
        return {"status": 307, "raw": " ", "headers": {"Location": f"{url}/moved/chat/completions"}}

    assert list(server.model(moved(server.url), "Pop.").write(ASKING)) == ["Pop."]
    server.routes["/v1/models"] = lambda: moved(other_server.url)
    with pytest.raises(ModelError, match=f"redirects to {other_server.url.removesuffix('/v1')}"):
        list(server.model(moved(other_server.url)).write(ASKING))
    with pytest.raises(ModelError, match="redirects to"):
        Link(Settings(base_url=server.url)).listing()
    assert not other_server.visits


@pytest.mark.parametrize(("variable", "scheme"), [("http_proxy", "http"), ("ALL_PROXY", "socks"), ("ALL_PROXY", "odd")])
def test_a_server_on_this_computer_is_never_reached_by_proxy(server, other_server, monkeypatch, variable, scheme):
    monkeypatch.setenv(variable, f"{scheme}://127.0.0.1:{other_server.server_port}")
    assert list(server.model("Pop.").write(ASKING)) == ["Pop."]
    assert not other_server.visits


def test_a_distant_server_is_reached_by_proxy(server, other_server, monkeypatch):
    monkeypatch.setattr(addresses, "is_on_this_computer", lambda _: False)
    monkeypatch.setenv("ALL_PROXY", "socks://127.0.0.1:1")
    assert addresses.proxy_for(server.url) == "socks5://127.0.0.1:1"
    Link(Settings(base_url=server.url))
    monkeypatch.setenv("http_proxy", f"127.0.0.1:{other_server.server_port}")
    list(server.model().write(ASKING))
    assert (len(server.requests), len(other_server.requests)) == (0, 1)
    monkeypatch.setenv("http_proxy", "socks4://me:hunter2@127.0.0.1:1")
    with pytest.raises(ModelError, match=r"The proxy in .* cannot be used") as caught:
        server.model()
    assert "hunter2" not in str(caught.value)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    assert addresses.proxy_for(server.url) is None


@pytest.mark.parametrize(
    ("hosts", "here", "private"),
    [
        ("localhost LOCALHOST. a.localhost 127.0.0.2 127.1 0.0.0.0 [::1] [::ffff:127.0.0.1]", True, True),
        ("192.168.1.5 10.0.0.2 100.100.1.2 [fd00::1] attic attic.local host.docker.internal", False, True),
        ("api.openai.com 8.8.8.8 localhost.example.org 127.0.0.1.example.org", False, False),
    ],
)
def test_where_an_address_is(hosts, here, private):
    for url in (f"http://{host}:8080/v1" for host in hosts.split()):
        assert (addresses.is_on_this_computer(url), addresses.is_private(url)) == (here, private), url
