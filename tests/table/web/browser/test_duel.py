from playwright.sync_api import expect

TO_DO = ".desk .actions"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def answer(page, tap):
    """Takes the first way out that the table knows of, and otherwise casts whatever the hint lays out."""
    if page.locator(".verdicts, .choice-button").count():
        return tap(page.locator(".verdicts .primary, .choice-button").last)
    if page.locator(".ways").count():
        if not (ways := page.locator(".way.possible:enabled")).count():
            return tap(page.get_by_role("button", name="Take the hit"))
        ways.first.click()
        for tile in page.get_by_role("group", name="Your words").get_by_role("button").all():
            if page.locator(".spell-line button").is_disabled():
                tile.click()
        return tap(page.locator(".spell-line button"))
    if button(page, "End your turn").count():
        return tap(button(page, "End your turn"))
    tap(button(page, "Hint"))
    casts = "Cast" in page.locator(".hint", has_text="Use it").inner_text()
    tap(button(page, "Use it"))
    return casts and tap(button(page, "Cast"))


def test_two_browsers_duel_to_the_end_through_an_overrule_a_reload_and_a_killed_server(stormy_evening, tap):
    evening = stormy_evening
    ann, bob = evening.gather("Word Duel")
    tap(button(ann, "Start the game"))
    first = evening.whoever_has(TO_DO)
    second = ann if first is bob else bob
    button(first, "No more tips").click()
    words = first.locator(".tile strong").all_inner_texts()
    assert len(words) == 10
    assert not set(words) & set(second.locator(".tile strong").all_inner_texts())

    for place in (1, 0):
        first.locator("button.tile").nth(place).click()
    first.reload()
    expect(first.locator(".spell-line output")).to_have_text(f"{words[1]} {words[0]}")
    tap(button(first, "Cast"))
    expect(second.locator(".shout")).to_contain_text(words[1])
    expect(second.locator(".ruling")).to_contain_text("Grammar")
    tap(button(first, "Overrule"))
    expect(second.locator(".question")).to_contain_text("What is")

    evening.restart()
    evening.look(second, "duel-ruling")
    tap(second.get_by_role("button", name="attack"))
    expect(first.locator(".ruling").last).to_have_text("The table: It is an Attack.")
    tap(button(first, "End your turn"))
    expect(second.locator(".question")).to_contain_text("Incoming")
    button(second, "No more tips").click()

    looked = set()
    while not ann.get_by_role("link", name="Play again").count():
        page = evening.whoever_has(TO_DO)
        if page not in looked and page.locator(".ways").count():
            looked.add(page)
            page.locator(".way.possible").first.click()
            evening.look(page, f"duel-{'phone' if page is bob else 'desktop'}")
        if not page.get_by_role("link", name="Play again").count():
            answer(page, tap)
    assert len(looked) == 2
    expect(bob.locator(".question")).to_have_text(ann.locator(".question").inner_text())
    expect(bob.locator(".narration").last).to_contain_text("(scripted)")
