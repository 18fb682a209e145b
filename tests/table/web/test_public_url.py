"""Behind the host's own proxy: first with its headers written by the test, and then through a real one."""

import json
import socket
import ssl
from http.client import HTTPConnection

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from wizardkit.core.errors import warn_once
from wizardkit.table.web.public_url import PublicUrl, visitor_in

NAME = "games.example.org"
ORIGIN = f"https://{NAME}"


@pytest.mark.parametrize(
    ("given", "link"),
    [
        (f" {NAME} ", f"{ORIGIN}/"),
        ("HTTPS://Games.Example.ORG:443/", f"{ORIGIN}/"),
        (f"{ORIGIN}:8443/game night", f"{ORIGIN}:8443/game%20night/"),
        ("https://zauberbücher.example", "https://xn--zauberbcher-zhb.example/"),
        ("https://[2001:DB8:0::1]:8443", "https://[2001:db8::1]:8443/"),
        ("http://192.168.1.9:8080", "http://192.168.1.9:8080/"),
    ],
)
def test_the_url_is_spelt_as_a_browser_will_spell_it(given, link):
    assert PublicUrl(given).link == link


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        *(([url], "not a web address") for url in ("", "ftp://x.org", "https://", "https://x.org:0", "https://a;b")),
        ([f"http://{NAME}"], "must start with https://"),
        *(([url], "cannot hold") for url in (f"https://me:hunter2@{NAME}", f"{ORIGIN}/?a", f"{ORIGIN}/#host=hunter2")),
        ([f"{ORIGIN}/api"], "another path"),
        ([ORIGIN, "--proxy", "nginx"], "address or a network"),
    ],
)
def test_a_url_that_cannot_work_is_refused_without_repeating_it(refused, options, reason):
    message = refused("serve", "--model", "scripted", "--port", "0", "--public-url", *options)
    assert reason in message and "hunter2" not in message


def test_only_the_last_forwarded_address_counts_and_an_ipv6_household_is_one():
    assert visitor_in(["10.0.0.1, 10.0.0.2", "10.0.0.3,203.0.113.9:4711"]) == "203.0.113.9"
    assert visitor_in(["::ffff:203.0.113.9"]) == "203.0.113.9"
    assert visitor_in(["2001:db8::1"]) == visitor_in(["[2001:db8::2]:443"]) != visitor_in(["2001:db8:0:1::1"])
    assert visitor_in(["203.0.113.9, unknown"]) == ""


def test_only_this_computer_and_the_named_proxies_are_believed():
    public = PublicUrl(ORIGIN, ["172.17.0.0/16"])
    believed = {"::1": True, "192.168.1.9": True, "172.17.0.2": True, "192.168.1.10": False, "": False}
    assert {peer: public.is_proxy(peer, "192.168.1.9") for peer in believed} == believed


def test_the_public_name_takes_only_the_public_pages_requests(serve):
    web = serve(public=PublicUrl(ORIGIN))
    ours = f"127.0.0.1:{web.port}"
    for host, origin in ((NAME, ORIGIN), (f"{NAME}:443", ORIGIN), (ours, ORIGIN), (ours, f"http://{ours}")):
        assert web.request(host=host, origin=origin).status == 200
    for origin in (f"http://{NAME}", f"{ORIGIN}:8443", f"{ORIGIN}.other.test", f"http://{ours}", "null"):
        assert web.request(host=NAME, origin=origin).status == 403
    assert web.request(host="other.test", origin=ORIGIN, **{"x-forwarded-host": NAME}).status == 403
    assert f"connect-src 'self' wss://{NAME};" in web.request(path="/", host=NAME).getheader("content-security-policy")
    assert "--public-url" in serve().request(host=NAME).json["refused"]


def test_forwarded_addresses_count_only_with_a_public_url_and_never_as_the_host(serve, caplog):
    def statuses(web, *visitors):
        return [web.request(**{"x-forwarded-for": visitor}).status for visitor in visitors]

    warn_once.cache_clear()
    limits = {"requests_per_second": 0, "request_burst": 1}
    assert statuses(serve(**limits), "203.0.113.1", "203.0.113.2") == [200, 429]
    web = serve(public=PublicUrl(ORIGIN), **limits)
    assert statuses(web, "203.0.113.1", "203.0.113.2", "203.0.113.3, 203.0.113.1", "127.0.0.1") == [200, 200, 429, 200]
    assert [web.request(host=NAME).status for _ in range(2)] == [200, 429]
    assert "no X-Forwarded-For" in caplog.text
    assert web.request().status == 200


def test_a_path_works_whether_or_not_the_proxy_takes_it_off(serve):
    web = serve(public=PublicUrl(f"{ORIGIN}/game night"))
    for path in ("/", "/static/main.js", "/api/tables"):
        assert [web.request(path=each, host=NAME).status for each in (path, f"/game%20night{path}")] == [200, 200]
    assert web.request(path="/game%20night", host=NAME).getheader("location") == f"{ORIGIN}/game%20night/"
    assert web.request(path="/game%20night/api/tables", host=NAME).getheader("cache-control") == "no-store"


def test_friends_play_through_caddy_and_each_has_a_limit_of_their_own(behind_caddy):
    web = behind_caddy(requests_per_second=0, request_burst=4)
    proxy, ann = web.proxy, web.solo("college", name="Ann", start=False)
    trusting = ssl.create_default_context(cafile=proxy.certificate)

    def line_from(address):
        return socket.create_connection(("127.0.0.1", proxy.port), source_address=(address, 0))

    def status(address, **headers):
        connection = HTTPConnection(proxy.NAME, proxy.port)
        with trusting.wrap_socket(line_from(address), server_hostname=proxy.NAME) as connection.sock:
            connection.request("GET", "/api/tables", headers=headers)
            return connection.getresponse().status

    def visit(origin):
        address = f"wss://{proxy.NAME}:{proxy.port}/api/tables/{ann.table}"
        return connect(address, sock=line_from("127.0.0.3"), ssl=trusting, origin=origin)

    ann.do("phones", on=True)
    link = ann["table"]["invitation"]["link"]
    assert link.startswith(f"{proxy.origin}/#table={ann.table}&invite=")
    with socket.socket() as probe:
        assert probe.connect_ex(("127.0.0.2", web.port)), "The local network is not opened."
    with pytest.raises(InvalidStatus):
        visit("https://other.test")
    with visit(proxy.origin) as line:
        bob = type(ann)(line, "a-browser-far-far-away", link.rpartition("=")[2])
        bob.do("sit", name="Bob")
        assert bob.refusal("start") == "Only the host can do that."
        ann.do("start")
        ann.play(ann.asked("character")["choices"][0]["move"])
        assert bob.asked("character") and web.key not in json.dumps(bob.heard)

    forged = [status("127.0.0.1", **{"X-Forwarded-For": f"203.0.113.{number}"}) for number in range(5)]
    assert forged == [403, 403, 403, 403, 429]
    assert (status("127.0.0.4", authorization=web.key), web.request().status) == (200, 200)
