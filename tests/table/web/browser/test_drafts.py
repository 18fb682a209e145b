"""A draft belongs to its seat and its question."""

from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def play_until(clients, kind):
    """In the plainest way, until the first of them is asked that."""
    while (clients[0].catch_up()["ask"] or {}).get("kind") != kind:
        for client in clients:
            if (ask := client.catch_up()["ask"]) and ask["kind"] != kind:
                picks = [choice["move"] for choice in ask.get("choices", [])]
                client.play(picks[:1] if ask.get("keep") else picks[0] if picks else {"text": "Something happens."})


def test_a_note_that_came_second_is_not_lost(evening, web, tap):
    ann, bob = web.party("college", "Bob", seats=2, options={"mode": "campaign"})
    play_until([ann, bob], "note")
    page = evening.open(link := f"{evening.link}&table={ann.table}", phone=True)
    page.locator("textarea").fill("We blame the goose.")
    another_tab = page.context.new_page()
    another_tab.goto(link)
    expect(another_tab.locator("textarea")).to_have_value("We blame the goose.")
    another_tab.close()

    page.locator("textarea").focus()
    bob.catch_up().play({"text": "Nobody was hurt."})
    expect(page.locator(".unsent")).to_contain_text("We blame the goose.")
    expect(page.locator("textarea")).not_to_have_value("We blame the goose.")
    expect(page.locator("textarea")).not_to_be_focused()
    tap(button(page, "Add mine to it"))
    expect(page.locator(".unsent")).to_have_count(0)
    button(page, "Overrule").click()
    expect(page.get_by_label("Rewrite the note")).to_have_value("Nobody was hurt. We blame the goose.")


def test_two_people_at_one_device_each_keep_their_own_words(evening, web, tap):
    host = web.solo("slap", name="Ann", seats=4, start=False)
    for name in ("Bob", "Cleo", "Dev"):
        host.do("sit", name=name)
    host.do("start")
    while True:
        if host.catch_up()["me"]["pass_to"] is not None:
            host.do("look", seat=host["me"]["pass_to"])
        if (ask := host.asked())["kind"] == "insult":
            break
        host.play(ask["wizards"][0]["name"] if ask["kind"] == "wizard" else [])
    host.do("look", seat=host["status"]["waiting"][0])
    page = evening.open(f"{evening.link}&table={host.table}")

    def box():
        tap(page.get_by_role("button", name="I am"))
        return page.locator("textarea")

    box().fill("The first duellist's words")
    host.idea()
    host.answer("accept")
    expect(box()).to_have_value("")
    page.locator("textarea").fill("The second duellist's words")
    page.reload()
    expect(box()).to_have_value("The second duellist's words")
