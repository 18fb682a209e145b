from playwright.sync_api import expect

TO_DO = ".dock, .corner button, .composer, .pick, .items, .ending"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def four_seats(page):
    page.get_by_role("spinbutton", name="Seats").fill("4")


def test_two_browsers_fight_to_the_last_wizard_through_a_reload_and_a_killed_server(stormy_evening, tap):
    evening = stormy_evening
    ann, bob = evening.gather("Wizard Slap Fight", four_seats)
    tap(button(ann, "Start the game"))
    for page in (ann, bob):
        button(page, "No more tips").click()
        tap(page.locator(".pick").first)

    seen = set()

    def first_time(page, moment):
        name = f"slap-{moment}-{'phone' if page is bob else 'desktop'}"
        return name not in seen and not seen.add(name) and name

    while not (page := evening.whoever_has(TO_DO)).locator(".ending").count():
        if page.locator(".dock").count():
            if name := first_time(page, "result"):
                expect(page.locator(".ballot")).to_have_count(4)
                expect(page.locator(".corner blockquote")).to_have_count(2)
                evening.look(page, name)
            button(page, "Next duel").click()
        elif page.locator(".corner button").count():
            if page is bob and (name := first_time(page, "vote")):
                evening.look(page, name)
                evening.restart()
            tap(page.locator(".corner button").first)
        elif page.locator(".items").count():
            for item in page.locator(".pick").all()[:1]:
                item.click()
            tap(button(page, "Play them").or_(button(page, "Ready")))
        elif page is bob and (name := first_time(page, "insult")):
            page.locator("textarea").fill("You are <i>nothing</i> but")
            page.locator("button.prompt").first.click()
            tap(button(page, "Hurl it"))
            expect(page.get_by_role("alert")).to_contain_text("Use exactly")
            page.reload()
            for place in range(1, int(page.locator(".question").inner_text().split()[-2])):
                page.locator("button.prompt").nth(place).click()
            evening.look(page, name)
            tap(button(page, "Hurl it"))
        else:
            tap(button(page, "Idea"))
            expect(page.get_by_text("Suggested")).to_be_visible()
            tap(button(page, "Hurl it"))
    assert len(seen) == 4
    expect(bob.locator(".ending .question")).to_contain_text("is the last wizard standing")
    expect(bob.locator(".ending .question")).to_contain_text(bob.locator(".bench li:not(.out) strong").inner_text())
    expect(ann.locator(".bench .out")).to_have_count(3)
    expect(ann.locator(".log")).to_contain_text("You are <i>nothing</i> but")


def test_the_timer_hurls_what_has_been_typed(evening, web, wait, tap):
    page = evening.open()
    page.get_by_role("link", name="Wizard Slap Fight").click()
    four_seats(page)
    page.get_by_text("More options").click()
    page.get_by_label("A minute for each insult").check()
    button(page, "Play solo").click()
    tap(page.locator(".pick").first)
    while not evening.whoever_has(TO_DO).locator(".composer").count():
        tap(page.locator(".dock button, .corner button, .items button").first)
    page.locator("textarea").fill("Your mother was")
    expect(page.get_by_role("timer")).to_contain_text("seconds")
    (table,) = web.server.open_tables.tables.values()
    web.wait_for(lambda: [each.typed for each in table.room.match.timers._timed.values()] == ["Your mother was"])
    wait(62)
    expect(page.locator(".log")).to_contain_text("Your mother was… er…")


def test_at_a_table_of_ten_a_phone_shows_the_prompts_and_the_box(evening, web, tap):
    page = evening.sit_at(web.create("slap", seats=10, name="Wilhelmina Featherstone"))
    while not evening.whoever_has(TO_DO).locator(".composer").count():
        tap(page.locator(".dock button, .corner button, .items button, .pick").first)
    expect(page.locator(".composer")).to_be_in_viewport(ratio=1)
    tap(button(page, "Idea"))
    expect(page.get_by_text("Suggested")).to_be_visible()
    expect(page.locator(".composer")).to_be_in_viewport(ratio=1)
    assert page.locator(".bench strong").evaluate_all("all => all.every(name => name.scrollWidth <= name.clientWidth)")
