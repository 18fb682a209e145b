from playwright.sync_api import expect

TO_DO = ".desk .actions"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap_tiles(page, tap):
    """As few as will do."""
    for tile in page.get_by_role("group", name="Your words").get_by_role("button").all():
        if page.locator(".spell-line button").is_enabled():
            break
        tile.click()
    tap(page.locator(".spell-line button"))


def attack(page, rival, tap):
    """Any two words, which the table then rules an Attack whatever the judge has said."""
    if not page.locator(".spell-line").count():
        return tap(page.locator(".passing button").last)
    tap_tiles(page, tap)
    tap(button(page, "Overrule"))
    expect(rival.locator(".verdicts")).to_be_visible()
    tap(page.get_by_role("button", name="attack"))
    expect(rival.locator(".verdicts")).to_be_hidden()
    return tap(button(page, "End your turn"))


def defend(page, tap):
    """The last way out that the table knows of is a Dodge while there are words for one."""
    if not (ways := page.locator(".way.possible:enabled")).count():
        return tap(page.get_by_role("button", name="Take the hit"))
    ways.last.click()
    return tap_tiles(page, tap)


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

    second.locator(".way.possible").first.click()
    evening.look(second, "duel-answer")
    while not (page := evening.whoever_has(TO_DO)).get_by_role("link", name="Play again").count():
        if page.locator(".ways").count():
            defend(page, tap)
        else:
            attack(page, ann if page is bob else bob, tap)
    evening.look(ann, "duel-end")
    expect(bob.locator(".question")).to_have_text(ann.locator(".question").inner_text())
    expect(bob.locator(".narration").last).to_contain_text("(scripted)")
