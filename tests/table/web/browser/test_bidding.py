from playwright.sync_api import expect

TO_DO = ".dock, .ending"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def short_game(page):
    page.get_by_text("More options").click()
    page.get_by_role("spinbutton", name="Fate to win").fill("20")
    page.get_by_role("spinbutton", name="Seats").fill("3")


def test_two_browsers_play_a_whole_game_through_a_reload_and_a_killed_server(stormy_evening, tap):
    evening = stormy_evening
    ann, bob = evening.gather("Wizards Game", short_game)
    evening.look(ann, "lobby")
    tap(button(ann, "Start the game"))
    expect(bob.locator(".hand .card")).to_have_count(7)
    hands = [set(page.locator(".hand .card strong").all_inner_texts()) for page in (ann, bob)]
    assert not [card for card in hands[0] if f">{card}<" in bob.content()]

    trays = bob.locator(".tray input")
    for place in (0, 0, 0, 3):
        bob.locator(".tray").nth(place).get_by_role("button", name="More").click()
    expect(bob.locator(".purse")).to_contain_text("3 of 7")
    evening.look(bob, "bidding-phone-first")
    bob.reload()
    expect(trays.first).to_have_value("3")
    assert set(bob.locator(".hand .card strong").all_inner_texts()) == hands[1]
    tap(button(bob, "Seal bids"))

    evening.restart()
    expect(bob.locator(".question")).to_have_text("Waiting for Ann…")
    expect(bob.locator(".tray").first).to_have_text("3, sealed")
    ann.locator(".tray input").first.fill("2")
    tap(button(ann, "Seal bids"))
    for page in (ann, bob):
        expect(page.locator(".reveal > li").first.locator(".bid", has_text="Bob")).to_contain_text("3")

    looked = set()
    while not (page := evening.whoever_has(TO_DO)).locator(".ending").count():
        question = page.locator(".question").inner_text()
        name = f"bidding-{'phone' if page is bob else 'desktop'}-{'bid' if 'bids' in question else 'cast'}"
        if name not in looked and page.get_by_text("Turn 2", exact=True).count():
            looked.add(name)
            if button(page, "No more tips").count():
                button(page, "No more tips").click()
            if "bids" in question:
                page.locator(".tray input").nth(1).fill("3")
            evening.look(page, name)
        if "bids" in question:
            page.locator(".tray input").nth(int(page is bob)).fill("3")
            page.locator(".tray input").nth(2 + int(page is bob)).fill("4")
        tap(page.locator(".choice-button, .dock .primary").first)
    expect(bob.locator(".ending .question")).to_have_text(ann.locator(".ending .question").inner_text())
    assert max(map(int, ann.locator(".score b").all_inner_texts())) >= 20
    evening.look(bob, "bidding-phone-end")
    tap(button(bob, "Review my game"))
    expect(bob.locator(".review svg")).to_be_visible(timeout=120_000)
    assert bob.locator(".review svg circle").count() == bob.locator(".review li").count() > 0
    evening.look(bob, "bidding-phone-review")


def test_solo_takes_two_clicks_and_can_be_played_by_keyboard_with_tips_hints_and_undo(evening, tap):
    page = evening.open()
    expect(page.get_by_role("heading", name="Continue")).to_be_visible()
    assert "host=" not in page.url
    page.goto(evening.link.partition("#")[0] + "#host=a-key-from-some-other-site")
    page.wait_for_url(lambda address: "host=" not in address)
    expect(page.get_by_role("heading", name="Continue")).to_be_visible()
    evening.look(page, "home")
    page.get_by_role("link", name="Wizards Game").click()
    expect(page.get_by_label("Beginner")).to_be_checked()
    evening.look(page, "setup")
    button(page, "Play solo").click()

    expect(page.locator(".question")).to_be_focused()
    expect(page.locator(".guide")).to_contain_text("five trays")
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".guide")).to_be_hidden()
    page.keyboard.press("Tab")
    expect(page.locator(".tray input").first).to_be_focused()
    for key in ("3", "Enter", "4", "Backspace", "Enter", "Enter", "Shift+Tab", "Shift+Tab", "Shift+Tab", "9", "9"):
        page.keyboard.press(key)
    for _ in range(5):
        page.keyboard.press("Enter")
    expect(button(page, "Seal bids")).to_be_focused()
    assert [tray.input_value() for tray in page.locator(".tray input").all()] == ["7", "0", "0", "0", "0"]
    page.keyboard.press("Enter")
    expect(page.locator(".reveal .bid.top").first).to_contain_text("7")

    tap(button(page, "Undo"))
    expect(page.locator(".question")).to_have_text("Place your secret bids")
    tap(button(page, "Seal bids"))
    # The second half of a double click, landing on the button that has taken the first one's place.
    if page.context.browser.browser_type.name == "firefox":  # BiDi cannot say which click it is.
        button(page, "Play my hand").dispatch_event("click", {"detail": 2})
    else:
        button(page, "Play my hand").hover()
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)
    tap(button(page, "Undo"))
    expect(page.locator(".question")).to_have_text("Place your secret bids")
    expect(button(page, "Undo")).to_be_hidden()
    tap(button(page, "Hint"))
    button(page, "Use it").click()
    advised = page.locator(".hint > span").inner_text()
    for lot in page.locator(".lot").all():
        bid, card = lot.locator("input").input_value(), lot.locator("strong").inner_text()
        assert (f"{bid} on {card}" in advised) == (bid != "0")

    button(page, "Rules").click()
    expect(page.get_by_role("dialog").get_by_role("heading", name="A turn")).to_be_visible()
    evening.look(page, "rules")
    page.keyboard.press("Escape")
    expect(button(page, "Rules")).to_be_focused()
    page.get_by_role("link", name="Home").click()
    page.get_by_role("link", name="In progress").click()
    expect(page.locator(".question")).to_have_text("Place your secret bids")


def test_a_shared_phone_hides_each_hand_and_names_stay_text(evening, tap):
    page, name = evening.open(phone=True), "<img src=x onerror=a()>"
    expect(page.get_by_role("heading", name="Continue")).to_be_visible()
    evening.look(page, "home-phone")
    page.get_by_role("link", name="Wizards Game").click()
    button(page, "Play with friends").click()
    page.get_by_label("Somebody else on this device").fill(name)
    tap(button(page, "Add"))
    evening.look(page, "lobby-phone")
    tap(button(page, "Start the game"))
    expect(page.locator(".card:not(.market .card)")).to_have_count(0)
    tap(page.get_by_role("button", name="I am"))
    first_hand = page.locator(".hand strong").all_inner_texts()
    tap(button(page, "Seal bids"))
    expect(page.get_by_role("heading", name=f"Pass this device to {name}")).to_be_visible()
    expect(page.locator(".card:not(.market .card)")).to_have_count(0)
    tap(button(page, f"I am {name}"))
    assert len(first_hand) == 7
    assert not set(first_hand) & set(page.locator(".hand strong").all_inner_texts())
    expect(page.locator(".wizard").nth(1)).to_contain_text(name)
    expect(page.locator("img")).to_have_count(0)


def test_at_a_table_of_six_a_phone_shows_what_is_needed_and_undo_returns_to_the_bids(evening, web, tap):
    page = evening.sit_at(web.create("bidding", seats=6, name="Wilhelmina Featherstone"))
    button(page, "No more tips").click()
    assert page.locator(".wizard .who").evaluate_all("all => all.every(name => name.scrollWidth <= name.clientWidth)")
    for turn in (1, 2):
        expect(page.locator(".market")).to_have_attribute("aria-label", f"Turn {turn}’s market")
        expect(page.locator(".market")).to_be_in_viewport(ratio=1)
        page.locator(".tray input").last.fill("2")
        page.locator(".tray input").last.press("Backspace")
        tap(button(page, "Seal bids"))
        expect(page.locator(".reveal")).not_to_contain_text("Wilhelmina")
        expect(page.locator(".hand")).to_be_in_viewport(ratio=1)
        tap(button(page, "Play my hand" if turn == 1 else "Undo"))
    expect(page.locator(".question")).to_have_text("Place your secret bids")
    button(page, "Hand").click()
    expect(page.get_by_role("dialog").locator(".card").first).to_be_in_viewport()
    evening.look(page, "bidding-phone-hand")
