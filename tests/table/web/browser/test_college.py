from pathlib import Path

from playwright.sync_api import expect

TO_DO = (".desk:not([data-asks=nothing], [data-asks=play-on]) button", ".desk button")
# Headless Chromium has no voices, so the page is given one that writes down what it is asked to say.
VOICE = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [{ localService: false, lang: "en-US" }, { localService: true, lang: "en-GB" }];
speechSynthesis.speak = (line) => spoken.push([line.voice.lang, line.text]);
"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def assert_in_view(parts):
    for part in parts.all():
        expect(part).to_be_in_viewport(ratio=0.99)


def take_a_turn(page, tap):
    """Whatever is asked, in the plainest way."""
    desk = page.locator(".desk")
    if desk.locator(".pick[aria-pressed]").count():
        for pick in desk.locator(".pick").all()[:3]:
            pick.click()
        tap(desk.get_by_role("button", name="Keep"))
    elif desk.locator(".spell-chip").count():
        assert_in_view(desk.locator(".spell-chip, textarea, [type=submit]"))
        desk.locator(".spell-chip").first.click()
        desk.locator(".chip").first.click()
        tap(button(page, "Cast it"))
    elif desk.locator("textarea").count():
        desk.locator("textarea").clear()
        tap(button(page, "Idea"))
        expect(desk.get_by_text("Suggested")).to_be_visible()
        tap(desk.locator("[type=submit]"))
    elif button(page, "End the story").count():
        button(page, "End the story").click()
        tap(button(page, "End it"))
    else:
        tap(desk.locator(".pick").first if desk.locator(".pick").count() else desk.locator(".actions button").last)


def test_two_browsers_tell_a_whole_story_through_a_reload_and_a_killed_server(stormy_evening, tap):
    evening = stormy_evening
    ann, bob = evening.gather("Wizard Community College")
    tap(button(ann, "Start the game"))
    for page in (ann, bob):
        expect(page.locator(".pick").first).to_be_visible()
        evening.look(page, f"college-characters-{'phone' if page is bob else 'desktop'}")
        button(page, "No more tips").click()
        take_a_turn(page, tap)
    while not (page := evening.whoever_has(*TO_DO)).locator("textarea").count():
        take_a_turn(page, tap)

    assert page is bob
    detail = "A <b>goose</b> in a waistcoat is taking notes."
    bob.locator("textarea").fill(detail)
    bob.reload()
    expect(bob.locator("textarea")).to_have_value(detail)
    ann.evaluate(f"() => {{ {VOICE} }}")
    button(ann, "Read aloud").click()
    tap(button(bob, "Say it"))
    expect(ann.locator(".line", has_text=detail)).to_be_visible()
    expect(ann.locator(".line b")).to_have_count(0)
    assert [lang for lang, text in ann.evaluate("spoken") if detail in text] == ["en-GB"]

    ai_line = ann.locator(".line", has_text="(scripted)").last
    expect(button(ann, "Retell")).to_be_visible()
    first_try = ai_line.inner_text()
    ann.locator("textarea").fill("A half-written thought")
    tap(button(bob, "Retell"))
    expect(ai_line).not_to_have_text(first_try, use_inner_text=True)
    expect(ann.locator("textarea")).to_have_value("A half-written thought")
    second_try = ai_line.inner_text()
    tap(button(ann, "Edit"))
    ann.locator("textarea").fill("No, that was better.")
    tap(button(ann, "Cancel"))
    expect(ai_line).to_have_text(second_try, use_inner_text=True)
    tap(button(ann, "Edit"))
    expect(ann.get_by_text("Suggested")).to_be_visible()
    ann.locator("textarea").fill("The ceiling is dripping custard.")
    evening.restart()
    tap(button(ann, "Say it"))
    expect(bob.locator(".line").last).to_contain_text("dripping custard")
    expect(bob.locator(".line").last).not_to_contain_text("scripted")
    expect(ann.locator("textarea")).to_have_value("A half-written thought")
    expect(ann.locator(".unsent")).to_have_count(0)

    looked = set()
    while not button(page := evening.whoever_has(*TO_DO), "Keep the story").count():
        if page not in looked and page.locator(".disc").count() > 1 and page.locator(".spell-chip").count():
            looked.add(page)
            evening.look(page, f"college-{'phone' if page is bob else 'desktop'}")
        take_a_turn(page, tap)
    assert len(looked) == 2
    expect(bob.locator(".heading").last).to_have_text("The End")
    with bob.expect_download() as download:
        button(bob, "Keep the story").click()
    assert "A &lt;b&gt;goose&lt;/b&gt; in a waistcoat" in Path(download.value.path()).read_text()


def test_a_campaign_has_a_map_that_the_table_can_change(evening, tap):
    page = evening.open()
    page.get_by_role("link", name="Wizard Community College").click()
    page.get_by_role("radio", name="Campaign").check()
    button(page, "Play solo").click()
    button(page, "Overrule").click()
    page.get_by_label("Change the map").fill("Duck Pond east of Main Building: frozen solid")
    tap(button(page, "Apply"))
    button(page, "Campus").click()
    campus = page.get_by_role("img", name="Duck Pond")
    expect(campus).to_have_js_property("complete", True)
    assert campus.evaluate("image => image.naturalWidth") > 0
    expect(page.get_by_role("dialog")).to_contain_text("frozen solid")
    evening.look(page, "campus")
    button(page, "Remove").click()
    tap(page.get_by_role("alertdialog").get_by_role("button", name="Remove"))
    expect(campus).to_have_count(0)
    button(page, "Close").click()

    button(page, "Overrule").click()
    standing = page.get_by_role("dialog").get_by_role("combobox").first
    expect(standing.locator("option")).to_have_text(["enrolled", "expelled", "dead"])
    standing.select_option("expelled")
    expect(page.get_by_role("log")).to_contain_text("is now expelled")


def test_the_companion_is_one_page_on_a_phone(evening, tap):
    laptop = evening.open()
    laptop.get_by_role("link", name="College companion").click()
    button(laptop, "Start").click()
    expect(laptop.get_by_role("alert")).to_contain_text("Name at least one player")
    laptop.get_by_label("Who is playing").fill("Ann red, Bob turquoise, Cleopatra, Dmitri, Eve, Fitzwilliam")
    button(laptop, "Start").click()
    button(laptop, "Seats").click()
    phone = evening.invite(laptop)
    button(phone, "No more tips").click()

    def say(text):
        phone.locator("textarea").fill(text)
        tap(phone.locator(".composer [type=submit]"))

    say("A giant squid has moved into the library.")
    say("Rescue the librarian; dry the books")
    say("I freeze the squid")
    phone.get_by_label("any other").check()
    evening.look(phone, "companion-disc")
    assert_in_view(phone.locator(".desk :is(button, input)"))
    tap(button(phone, "Overcast"))
    tap(button(phone, "Undo"))
    tap(button(phone, "Miscast"))
    expect(phone.locator(".line").last).to_contain_text("The companion resolves")
    expect(phone.locator(".line").last).to_contain_text("(scripted)")
    evening.look(phone, "companion")
    expect(phone.locator(".disc")).to_have_text(["Miscast!"])
    say("I raed the squid a story / turquoise cast")
    tap(button(phone, "Undo"))
    expect(phone.locator("textarea")).to_have_value("I raed the squid a story / turquoise cast")
    say("I read the squid a bedtime story")
    phone.get_by_label("red (Ann)").check()
    tap(button(phone, "Cast"))
    expect(phone.locator(".question")).to_have_text("Ann, say what happens.")
    tap(button(phone, "Told aloud"))
    tap(phone.get_by_label("Rescue the librarian"))
    expect(laptop.get_by_label("Rescue the librarian")).to_be_checked()
    tap(button(phone, "End this event"))
    button(phone, "Stop for today").click()
    expect(phone.locator(".question")).to_have_text("Stopped for today.")
    expect(laptop.locator(".question")).to_have_text("What is the event in front of you?")
    take_a_turn(phone, tap)
    expect(phone.locator(".heading").last).to_have_text("The End")


def test_a_host_types_notes_about_their_world(evening):
    page = evening.open(phone=True)
    page.get_by_role("link", name="Wizard Community College").click()
    page.get_by_text("Your own world").click()
    page.get_by_label("Notes for the storyteller").fill("Dean Wobble: fears geese\n<b>Mungo</b>: is tall")
    evening.look(page, "college-lore")
    button(page, "Play solo").click()
    expect(page.get_by_text("The storyteller has 2 notes about this world.")).to_be_visible()
