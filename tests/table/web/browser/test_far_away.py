from playwright.sync_api import expect

from wizardkit.table.host import Host

DOWN = "The storyteller is not answering, so lines are scripted until it is back."


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def choose_pasted_cards(page):
    button(page, "Use your own").click()
    page.get_by_label("Paste a list").fill("Café\n<b>Unboil</b> Egg")
    button(page, "Check and use").click()
    expect(page.get_by_role("dialog")).to_contain_text("Café")
    button(page, "Close").click()


def test_a_friend_joins_through_a_proxy_to_the_hosts_own_cards_and_sees_what_is_down(far_evening, tap, monkeypatch):
    evening, web = far_evening, far_evening.web
    ann, bob = evening.gather("Wizard Community College", choose_pasted_cards)
    assert bob.url.startswith(f"{web.proxy.origin}/wizards/#table=")
    expect(ann.locator(".invitation")).to_contain_text("from anywhere")
    expect(ann.locator(".own-cards")).to_contain_text("your pasted list")
    expect(bob.locator(".own-cards")).to_have_count(0)

    button(ann, "Change").click()
    for content, said in ((b"%PDF", "spells.txt is a PDF"), ("Crêpe Escape".encode("utf-16"), "Crêpe Escape")):
        ann.get_by_label("Upload a file").set_input_files(
            {"name": "spells.txt", "mimeType": "text/plain", "buffer": content}
        )
        expect(ann.get_by_role("dialog")).to_contain_text(said)
    evening.look(ann, "own-cards-desktop")
    button(ann, "Close").click()
    tap(button(ann, "Start the game"))
    (table,) = web.server.open_tables.tables.values()
    assert table.room.match.table.header.cards[0]["name"] == "Crêpe Escape"

    with monkeypatch.context() as patch:
        patch.setattr(Host, "trouble", DOWN)
        table.wake()
        for page in (ann, bob):
            expect(page.get_by_text(DOWN)).to_be_in_viewport()
        evening.look(bob, "model-down-phone")
    table.wake()
    expect(bob.get_by_text(DOWN)).to_be_hidden()

    tap(ann.locator(".pick").first)
    expect(bob.locator(".pick").first).to_be_visible()
    web.proxy.stop()
    expect(bob.get_by_text("Reconnecting")).to_be_visible()
    bob.locator(".pick").first.click()
    expect(bob.get_by_text("Not connected just now")).to_be_visible()
    web.proxy.start(web.port)
    expect(bob.locator(".toast")).to_have_count(0)
