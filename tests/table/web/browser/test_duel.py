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


def give_way(page, tap):
    tap(page.locator(".passing"))
    if page.get_by_role("alertdialog").count():
        tap(page.locator(".confirm .danger"))


def attack(page, rival, tap):
    """Any two words, which the table then rules an Attack whatever the judge has said."""
    if not page.locator(".spell-line").count():
        return give_way(page, tap)
    tap_tiles(page, tap)
    tap(button(page, "Overrule"))
    if page.locator(".appeal").count():
        tap(page.locator(".appeal").last)
    expect(rival.locator(".verdicts")).to_be_visible()
    tap(page.get_by_role("button", name="attack"))
    expect(rival.locator(".verdicts")).to_be_hidden()
    return tap(button(page, "End your turn"))


def defend(page, tap):
    """The last way out that the table knows of is a Dodge while there are words for one."""
    if not (ways := page.locator(".way.possible:enabled")).count():
        return give_way(page, tap)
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
    expect(first.get_by_label("Your spell")).to_have_value(f"{words[1]} {words[0]}")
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
    while not (page := evening.whoever_has(TO_DO)).get_by_role("button", name="Play again").count():
        if page.locator(".ways").count():
            defend(page, tap)
        else:
            attack(page, ann if page is bob else bob, tap)
    evening.look(ann, "duel-end")
    expect(bob.locator(".question")).to_have_text(ann.locator(".question").inner_text())
    expect(bob.locator(".narration").last).to_contain_text("(scripted)")


def test_on_a_phone_spells_are_typed_any_ruling_is_overruled_and_no_slip_ends_the_duel(evening, web, tap):
    page = evening.sit_at(web.create("duel", name="Ann", options={"judge": "grammar"}))
    spell, tiles = page.get_by_label("Your spell"), page.get_by_role("group", name="Your words")
    expect(tiles.locator(".role")).to_have_text(["verb"] * 2 + ["adjective"] * 3 + ["thing"] * 4 + ["stuff"])
    spell.fill("I catapult flaming")
    tiles.get_by_text("toaster").click()
    spell.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("'flaming' is not in your hand")
    expect(spell).to_have_value("I catapult flaming toaster")
    spell.fill("I catapult toasters at your head")
    expect(tiles.locator("[aria-pressed=true] strong")).to_have_text(["catapult", "toaster"])
    button(page, "Breather").click()
    tap(button(page, "5 words each"))
    expect(tiles.locator(".tile")).to_have_count(15)
    for needed in (spell, tiles, button(page, "Pass")):
        expect(needed).to_be_in_viewport(ratio=1)
    evening.look(page, "duel-phone-typed")
    tap(button(page, "Cast"))
    spell.fill("spiky net")
    tap(button(page, "Cast"))

    for verdict in ("Cancel", "trick"):
        button(page, "Overrule").click()
        expect(page.locator(".appeal")).to_have_count(2)
        if verdict == "Cancel":
            evening.look(page, "duel-phone-overrule")
        tap(page.locator(".appeal", has_text="toasters"))
        tap(button(page, verdict))
        expect(page.locator(".flying")).to_have_count(2 if verdict == "Cancel" else 1)
    for _ in range(2):
        tap(button(page, "Undo"))
    expect(page.locator(".flying")).to_have_count(2)

    button(page, "More").click()
    button(page, "Resign").click()
    evening.look(page, "duel-phone-resign")
    button(page, "Keep playing").click()
    button(page, "Close").click()
    tap(button(page, "End your turn"))
    while not button(evening.whoever_has(".moves"), "Take the hit and lose").count():
        tap(page.locator(".passing").or_(button(page, "Refuse")))
    button(page, "Take the hit and lose").dblclick()
    tap(button(page, "Keep playing"))
    button(page, "Take the hit and lose").click()
    tap(page.get_by_role("alertdialog").get_by_role("button", name="Take the hit and lose"))
    expect(page.locator(".question")).to_have_text("Jocasta wins the duel!")
