"""Whatever a thumb does by mistake can be taken back, and a draft's question keeps its name."""

from wizardkit.games.college.turns import INCANTATION


def story(client):
    return [entry["text"] for entry in client["feed"]]


def play_until(client, done):
    """In the plainest way, with no pause."""
    while not done(ask := client.asked()):
        picks = [choice["move"] for choice in ask.get("choices", [])]
        client.play({"text": "Something happens."} if not picks else picks[:3] if ask["keep"] else picks[0])
    return ask


def solo(web, **options):
    ann = web.solo("college", options=options)
    ann.do("pauses", on=False)
    return ann


def after_an_ai_line(ann):
    """With a spell of her own behind her."""
    play_until(ann, lambda ask: ask["kind"] == "cast")
    ann.play({"text": "I tickle the ceiling"})
    return play_until(ann, lambda ask: ann["me"]["line"])


def test_cancel_and_undo_both_leave_an_edited_line_as_it_was(web):
    ann = solo(web)
    question, before = after_an_ai_line(ann)["key"], story(ann)
    for leave in (lambda: ann.answer("cancel"), lambda: ann.do("undo", ticket=ann["me"]["ticket"])):
        ann.do("edit", ticket=ann["me"]["line"])
        assert ann["ask"]["editing"] and story(ann) != before
        leave()
        assert story(ann) == before and ann.asked()["key"] == question
    assert "No line is being edited" in ann.refusal("cancel", ticket=ann["ask"]["ticket"])

    ann.do("edit", ticket=ann["me"]["line"])
    ann.play({"text": "It rains spoons."})
    assert "It rains spoons." in story(ann)
    ann.do("undo", ticket=ann.until(lambda: ann["ask"])["me"]["ticket"])
    assert story(ann) == before and ann.asked()["key"] == question


def test_an_edit_waits_for_anyone_rather_than_for_the_ai_whose_line_it_is(web):
    ann = solo(web)
    after_an_ai_line(ann)
    ann.do("edit", ticket=ann["me"]["line"])
    assert (ann["status"]["anyone"], ann["status"]["waiting"]) == (True, [])


def test_an_idea_left_in_the_box_through_a_retell_keeps_its_authors_mark(web):
    ann = solo(web)
    play_until(ann, lambda ask: ann["me"]["line"] and ask["ideas"] and not ask["open"])
    question, idea = ann["ask"]["key"], ann.idea()
    ann.do("retell", ticket=ann["me"]["line"])
    assert (ann.asked()["key"], ann["ask"]["idea"]) == (question, None)
    ann.play({"text": idea["text"]})
    assert [entry["by"] for entry in ann["feed"] if entry["text"] == idea["text"]][-1] == idea["by"] != ""


def test_an_edit_is_still_open_after_a_restart(serve):
    ann = solo(web := serve())
    after_an_ai_line(ann)
    before = story(ann)
    ann.do("edit", ticket=ann["me"]["line"])
    editing = ann["ask"]
    web.stop()
    again = serve().host(ann.table)
    assert again.asked() == editing and editing["idea"]["text"] in before
    again.answer("cancel")
    assert story(again) == before and again["me"]["line"]


def test_a_question_keeps_its_name_through_a_retelling_a_detour_and_an_undo(web):
    ann = solo(web)
    first = play_until(ann, lambda ask: ask["kind"] == "cast")
    ann.do("retell", ticket=ann["me"]["line"])
    assert ann.asked()["key"] == first["key"] and ann["ask"]["ticket"] != first["ticket"]
    ann.play(INCANTATION)
    assert ann.asked()["key"] == first["key"]
    ann.play({"text": "I tickle the ceiling"})
    assert ann.asked()["key"] != first["key"]
    ann.do("undo", ticket=ann["me"]["ticket"])
    assert ann.asked()["key"] == first["key"]
    assert play_until(ann, lambda ask: ask["kind"] == "cast" and ask["key"] != first["key"])


def test_the_companion_reads_a_whole_turn_and_can_take_back_each_slip(web):
    table = web.solo("companion", options={"players": "Ann turquoise, Bob blue"})
    assert "Describe the event" in table.refusal("move", ticket=table.asked()["ticket"], move={"text": " "})
    for text in ("A squid is loose.", "Catch it", "I freeze the squid / blue miscast"):
        table.play({"text": text})
    assert story(table)[-2:] == ["I freeze the squid", "Miscast!"] and table["ask"]["seat"] == 1

    def spells():
        return [card["name"] for card in table["board"]["wizards"][0]["cards"]]

    for text in ("Firebal, Gust", "Fireball, Gust"):
        table.do("overrule", ticket=table["me"]["ticket"], move={"overrule": "spells", "seat": 0, "text": text})
    assert spells() == ["Fireball", "Gust"]
    for left in (["Firebal", "Gust"], [], []):
        table.do("undo", ticket=table["me"]["ticket"])
        assert spells() == left
    assert table["ask"]["kind"] == "cast" and "Miscast!" not in story(table)
