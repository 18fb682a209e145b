"""A real browser, and `wizardkit serve` in a process that can be killed.

TEST_BROWSER is chromium, the default, or firefox. SCREENSHOTS names a folder for pictures.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Locator, expect, sync_playwright

PATIENCE = int(os.environ.get("PATIENCE_MS", 240_000))
QUIET = (
    "--disable-background-networking --disable-component-update --disable-sync --disable-quic --disable-gpu "
    "--disable-breakpad --disable-crash-reporter --disable-domain-reliability --no-pings --no-proxy-server"
)
ONLY_LOOPBACK = "--host-resolver-rules=MAP *.localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE 127.0.0.2"
# Playwright itself switches off its telemetry, updates and safe browsing.
QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "browser.region.update.enabled": False,
    "browser.region.network.url": "",
    "browser.topsites.contile.enabled": False,
    "app.normandy.enabled": False,
    "toolkit.telemetry.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "security.OCSP.enabled": 0,
    "ui.prefersReducedMotion": 1,
}
FIREFOXS_OWN = "(?:connection to the server at|The connection to) wss?://"
PROGRAMS = {"chromium": ("chromium", "chromium-browser"), "firefox": ("firefox-esr", "firefox")}
BROWSER = os.environ.get("TEST_BROWSER", "chromium")
SEEDED = (
    "import sys; from wizardkit.games import catalog; from wizardkit.cli.main import main; "
    "catalog.randbelow = lambda _: 3; sys.exit(main(sys.argv[1:]))"
)
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": BROWSER == "chromium", "has_touch": True}


@pytest.fixture(scope="package")
def browser():
    program = next(filter(None, map(shutil.which, PROGRAMS[BROWSER])), None)
    if not program:
        pytest.skip(f"The browser tests need {BROWSER}, such as from: apt-get install {PROGRAMS[BROWSER][0]}")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        if BROWSER == "firefox":  # This channel drives an ordinary Firefox, over WebDriver BiDi.
            options = {"channel": "moz-firefox", "firefox_user_prefs": QUIET_FIREFOX}
            options["env"] = os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}  # Or it keeps its own settings server.
        else:
            options = {"args": [*QUIET.split(), ONLY_LOOPBACK]}
        browser = getattr(playwright, BROWSER).launch(executable_path=program, **options)
        yield browser
        browser.close()


@pytest.fixture(autouse=BROWSER == "firefox")
def typing_numbers(monkeypatch):
    """Over BiDi, Playwright adds to what a number box holds, where it should replace it."""
    fill = Locator.fill

    def fill_or_type(box, text):
        is_number = box.get_attribute("type") == "number"
        fill(box, "" if is_number else text)
        if is_number:
            box.press_sequentially(text)

    monkeypatch.setattr(Locator, "fill", fill_or_type)


class Process:
    """`wizardkit serve`, on the same port each time."""

    def __init__(self, log):
        self._log, self.port = log, 0
        self.start()

    def start(self):
        options = ["--port", str(self.port), "--model", "scripted", "--phones", "127.0.0.2"]
        command = [sys.executable, "-c", SEEDED, "serve", *options]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=self._log, text=True)
        self.host_link = self._process.stdout.readline().strip()
        self.port = urlsplit(self.host_link).port

    def kill(self):
        self._process.kill()
        self._process.communicate()


class Evening:
    """The browsers that visit one server."""

    def __init__(self, browser, server, proxy=None):
        self._browser, self._server, self.link = browser, server, server.host_link
        self._ports = {server.port, proxy and proxy.port} - {None}
        self.pages, self._problems = [], []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        problems = list(self._problems)
        for page in self.pages:
            page.context.close()
        assert not problems

    def restart(self):
        """Every page must notice, and find its own way back."""
        self._server.kill()
        for page in self.pages:
            expect(page.get_by_text("Reconnecting")).to_be_visible()
        self._server.start()
        for page in self.pages:
            expect(page.get_by_text("Reconnecting")).to_be_hidden()

    def open(self, link=None, *, phone=False):
        scale = 2 if phone and os.environ.get("SCREENSHOTS") else 1
        size = PHONE if phone else DESKTOP
        # The proxy's certificate is the test's own.
        options = {"reduced_motion": "reduce", "device_scale_factor": scale, "ignore_https_errors": True}
        page = self._browser.new_context(**options, **size).new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", self._threw)
        page.on("console", self._heard)
        page.on("request", lambda request: self._asked_for(request.url))
        page.goto(link or self.link)
        self.pages.append(page)
        return page

    def sit_at(self, table):
        """The host, on a phone."""
        page = self.open(phone=True)
        page.wait_for_url(lambda address: "host=" not in address)
        page.goto(f"{self.link.partition('#')[0]}#table={table}")
        return page

    def gather(self, title, choose=None):
        """Ann hosts at a desktop and Bob joins from a phone, by the link in the QR code."""
        ann = self.open()
        ann.get_by_role("link", name=title).click()
        ann.get_by_label("Your name").fill("Ann")
        if choose:
            choose(ann)
        ann.get_by_role("button", name="Play with friends").click()
        bob = self.invite(ann)
        bob.get_by_label("Your name").fill("Bob")
        bob.get_by_role("button", name="Take a seat").click()
        expect(ann.get_by_role("listitem").filter(has_text="Bob")).to_contain_text("connected")
        return ann, bob

    def invite(self, host):
        host.get_by_label("Let phones join").click()
        return self.open(host.locator(".invitation code").inner_text(), phone=True)

    def whoever_has(self, selector, host_only=":not(*)"):
        """The first page on which there is something to do. What anyone may do is left to the host, to avoid a race."""
        for _ in range(PATIENCE // 50):
            for page in self.pages:
                if page.locator(f"{selector}, {host_only}" if page is self.pages[0] else selector).count():
                    return page
            self.pages[0].wait_for_timeout(50)
        raise AssertionError(f"No page shows {selector}")

    def look(self, page, name):
        """Nothing runs off the side, and axe finds nothing that a screen reader or poor eyesight would trip on."""
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder) / f"{name}.png")
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], name
        findings = Axe().run(page)
        assert not findings.violations_count, findings.generate_report()

    def _heard(self, line):
        """The browser itself reports a killed server and a refused request. Anything else is the page's fault."""
        if line.type == "error" and not re.search("WebSocket connection|net::ERR_CONN|status of 40[03]", line.text):
            self._problems.append(line.text)

    def _threw(self, error):
        """Firefox reports a killed server in this way."""
        if not re.search(FIREFOXS_OWN, str(error)):
            self._problems.append(str(error))

    def _asked_for(self, address):
        if urlsplit(address).scheme not in ("data", "blob") and urlsplit(address).port not in self._ports:
            self._problems.append(f"Loaded from elsewhere: {address}")


@pytest.fixture
def evening(browser, web):
    """With the server in this process, which is quicker."""
    with Evening(browser, web.server) as evening:
        yield evening


@pytest.fixture
def far_evening(browser, behind_caddy):
    """Guests come through a real proxy, at an address with a path. Its `web` is the server."""
    web = behind_caddy("/wizards")
    with Evening(browser, web.server, web.proxy) as evening:
        evening.web = web
        yield evening


@pytest.fixture
def stormy_evening(browser, tmp_path):
    """With a server that can be killed."""
    with (tmp_path / "server.log").open("w+") as log:
        server = Process(log)
        try:
            with Evening(browser, server) as evening:
                yield evening
        finally:
            server.kill()
        log.seek(0)
        assert "Traceback" not in (printed := log.read()), printed


@pytest.fixture
def tap():
    """Clicks, and waits for the table's answer."""

    def click(target):
        target.click()
        expect(target.page.locator(".table[aria-busy=true]")).to_have_count(0)

    return click
