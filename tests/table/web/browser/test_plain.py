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
