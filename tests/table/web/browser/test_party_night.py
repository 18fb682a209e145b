import pytest
from playwright.sync_api import expect

TELEVISION = {"width": 1920, "height": 1080}
NAMES = ("Bartholomew", "Maximiliana", "Christopher", "Wilhelmina", "Anastasia")
CUT_OFF = """names => [...document.querySelectorAll('main strong')].filter((each) => {
  const words = document.createRange();
  words.selectNodeContents(each);
  const spills = getComputedStyle(each).display !== 'inline' && each.scrollWidth > each.clientWidth;
  return names.includes(each.textContent) && (words.getClientRects().length > 1 || spills);
}).map((each) => each.textContent)"""
SPILLS = """() => [document.documentElement, ...document.querySelectorAll('.on-stage, .troupe, .ring')]
  .filter((each) => each.scrollHeight > each.clientHeight + 2).map((each) => each.className)"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def television(evening, table):
    page = evening.open(f"{evening.link}&table={table}")
    page.set_viewport_size(TELEVISION)
    button(page, "Shared screen").click()
    expect(page.locator(".shared")).to_be_visible()
    return page


def watch(evening, page, name):
    evening.look(page, f"tv-{name}")
    assert page.evaluate(SPILLS) == [], name


def test_a_night_with_a_television_goes_from_game_to_game_and_ends_on_every_phone(evening, web, wait, tap):
    table = web.create("bidding", name="Ann", seats=3, start=False, options={"turn_limit": 1})
    tv = television(evening, table)
    button(tv, "Let phones join").click()
    ann = evening.open(f"http://{tv.locator('.join b').inner_text()}/", phone=True)
    ann.get_by_label("Code").fill(tv.locator(".code").inner_text().lower())
    button(ann, "Join").click()
    tap(button(ann, "I am Ann"))
    bob = web.join(**web.request(path=f"/api/join/{tv.locator('.code').inner_text().replace(' ', '')}").json)
    bob.do("sit", name="Bob")
    expect(tv.locator(".guests")).to_contain_text("Bob")
    watch(evening, tv, "lobby")
    button(tv, "Start the game").click()
    expect(tv.locator(".cue")).to_contain_text("Waiting for Ann and Bob")
    bob.play([2, 0, 1, 0, 3])
    wait(100)
    expect(tv.locator(".cue")).to_contain_text("The AI plays for Ann in")
    watch(evening, tv, "bidding-market")
    evening.look(ann, "still-there-phone")
    button(ann, "I am here").click()
    expect(tv.locator(".absence")).to_have_count(0)
    ann.get_by_role("spinbutton").last.fill("3")
    tap(button(ann, "Seal bids"))
    expect(tv.locator(".sales")).to_contain_text("A tie!")
    watch(evening, tv, "bidding-sales")
    while not bob.catch_up()["status"]["over"]:
        wait(12)
        if bob.catch_up()["ask"]:
            bob.play("pass")
        elif bob["status"]["waiting"] == [0]:
            tap(ann.locator(".dock .choice-button, .dock button:has-text('Done')").last)
    wait(12)
    expect(ann.get_by_text("you will be taken to it")).to_be_visible()
    watch(evening, tv, "bidding-end")

    button(tv, "Play again").click()
    expect(button(ann, "Seal bids")).to_be_visible()
    expect(tv.locator(".cue")).to_contain_text("Waiting for Ann and Bob")
    button(tv, "Seats").click()
    button(tv, "Another game").click()
    tv.get_by_role("button", name="Word Duel").click()
    evening.look(tv, "tv-another-game")
    button(tv, "Start").click()
    expect(ann.get_by_role("heading", name="Word Duel")).to_be_visible()
    expect(tv.locator(".troupe")).to_contain_text("Bob")
    tv.reload()
    button(tv, "Seats").click()
    button(tv, "Save and close").click()
    expect(ann.get_by_text("The host has saved and closed this table.")).to_be_visible()

    tv.get_by_role("link", name="Home").click()
    expect(tv.locator(".save").first).to_contain_text("Ann and Bob · Turn 1")
    evening.look(tv, "continue")
    tv.locator(".save").first.click()
    button(tv, "Let phones rejoin").click()
    expect(tv.locator(".reopening")).to_have_count(0)
    expect(ann.get_by_role("heading", name="Word Duel")).to_be_visible()


MOMENTS = {
    "slap": {
        "writing": (lambda state: state["board"]["duel"], ".unspoken"),
        "insults": (lambda state: state["board"]["duel"]["said"], "blockquote"),
        "result": (lambda state: state["result"] and state["result"]["duel"]["winner"] is not None, ".the-slap"),
    },
    "duel": {"spell": (lambda state: state["board"]["in_the_air"], ".flying")},
    "college": {"disc": (lambda state: any(each.get("part") == "resolution" for each in state["feed"]), ".aims")},
}


@pytest.mark.slow
@pytest.mark.parametrize(("game", "seats"), [("slap", 10), ("duel", 2), ("college", 8)])
def test_each_game_fits_a_television_with_every_seat_filled(evening, web, wait, game, seats):
    table = web.create(game, name="Ann", seats=seats)
    tv, watcher = television(evening, table), web.host(table, screen=True)
    button(tv, "Let phones join").click()
    button(tv, "Let the AI play").click()
    for name, (has_come, selector) in MOMENTS[game].items():
        while not has_come(web.when_held(watcher)):
            wait(14)
        expect(tv.locator(selector).first).to_be_visible()
        watch(evening, tv, f"{game}-{name}")
    expect(tv.locator("textarea, .hand, .tile, .prompt")).to_have_count(0)


def test_a_shared_device_shows_the_table_between_hands_and_no_hand_behind_the_qr_code(evening, web, tap):
    host = web.solo("bidding", name="Ann", start=False)
    host.do("sit", name="Bob")
    host.do("start")
    page = evening.open(f"{evening.link}&table={host.table}", phone=True)
    tap(button(page, "I am Ann"))
    expect(page.locator(".hand .card")).to_have_count(7)
    button(page, "Seats").click()
    expect(page.locator(".card")).to_have_count(0)
    evening.look(page, "seats-phone")
    button(page, "Close").click()
    tap(button(page, "Seal bids"))
    expect(page.locator(".market .card")).to_have_count(5)
    expect(page.locator(".hand")).to_have_count(0)
    evening.look(page, "passing-phone")


@pytest.mark.parametrize("game", ["bidding", "slap"])
def test_six_names_fit_a_phone_and_a_full_lobby_says_so(evening, web, game):
    host = web.solo(game, name="Evangeline", start=False)
    for name in NAMES:
        host.do("sit", name=name)
    page = evening.open(f"{evening.link}&table={host.table}", phone=True)
    expect(page.get_by_text(NAMES[-1])).to_be_visible()
    expect(page.get_by_text("This table is full")).to_have_count(1 if game == "bidding" else 0)
    evening.look(page, f"{game}-lobby-phone")
    host.do("start")
    expect(page.locator(".handover")).to_be_visible()
    evening.look(page, f"{game}-six-phone")
    assert page.evaluate(CUT_OFF, NAMES) == []
