import re
from pathlib import Path

import pytest
from playwright.sync_api import expect


@pytest.fixture
def toads(plug_in):
    plug_in()


def test_a_game_with_no_page_of_its_own_is_played_to_its_end(toads, evening, tap):
    ann, bob = evening.gather("Toads")
    tap(ann.get_by_role("button", name="Start the game"))
    expect(ann.locator(".view")).to_contain_text("10")
    for turn, (page, count) in enumerate([(ann, "3"), (bob, "3"), (ann, "3"), (bob, "1")]):
        expect(button := page.get_by_role("button", name=count, exact=True)).to_be_visible()
        if turn in (1, 2):
            evening.look(page, f"plain-{turn}")
        tap(button)
    expect(bob.locator(".ending")).to_contain_text("Ann won!")


@pytest.fixture
def toads_with_a_page(plug_in, tmp_path, monkeypatch):
    manual = (Path(__file__).parents[4] / "docs" / "screens.md").read_text(encoding="utf-8")
    (page := tmp_path / "toads_files" / "page").mkdir(parents=True)
    (page.parent / "__init__.py").touch()
    (page / "screen.css").touch()
    (page / "screen.js").write_text(re.search(r"```js\n(.*?)```", manual, re.DOTALL)[1], encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    spec = "from wizardkit.games import GameSpec\n"
    spec += "S = GameSpec(name='toads', game=ToadsGame, web=ToadsFace, page='toads_files:page')"
    plug_in("".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)) + spec, toads="S")


def test_the_manuals_page_is_played_to_its_end(toads_with_a_page, evening, tap):
    ann, bob = evening.gather("Toads")
    tap(ann.get_by_role("button", name="Start the game"))
    screen = evening.open(f"{evening.link}&{ann.url.partition('#')[2]}&screen")
    for page, left in [(ann, 10), (bob, 7), (ann, 4), (bob, 1)]:
        expect(page.locator(".log-of-toads .icon")).to_have_count(left)
        expect(screen.locator(".log-of-toads .icon")).to_have_count(left)
        expect(screen.locator(".cue")).to_have_text(f"Waiting for {'Ann' if page is ann else 'Bob'}")
        if left == 4:
            evening.look(screen, "tv-plug-in")
        tap(page.get_by_role("button", name=str(min(left, 3)), exact=True))
    expect(bob.locator(".ending")).to_contain_text("Ann won!")
