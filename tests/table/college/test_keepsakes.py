from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

NASTY = "<script>alert(1)</script> [x](http://a.example) ![y](z) **b** `c` &amp; # | \uffff"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


def export(command, save, path):
    assert command("story", save, "--out", path).code == 0
    text = path.read_text(encoding="utf-8")
    return Page(MarkdownIt().render(text) if path.suffix == ".md" else text)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["story.md", "story.html"])
@pytest.mark.parametrize("mode", ["standard", "epic"])
def test_a_story_has_every_line_that_stands_and_says_who_wrote_it(sit, command, tmp_path, name, mode):
    with sit(mode=mode, save=tmp_path / "game.jsonl").until("resolve") as table:
        table.play_ai(table.next_decision())
        table.take_back()
        table.until()
    page = export(command, tmp_path / "game.jsonl", tmp_path / name)
    taken_back = table.of("resolution")[0]
    lines = [event["text"] for event in table.events if "by" in event and event is not taken_back]
    assert all(f"{line} (scripted)" in page.text for line in lines) and taken_back["text"] not in page.text
    assert not {"src", "href"} & page.attributes


@pytest.mark.parametrize("name", ["story.md", "story.html"])
def test_a_campaign_is_its_chronicle_with_a_drawn_map(campaign, command, tmp_path, name):
    page = export(command, campaign.writer.path, tmp_path / name)
    chronicle = campaign.game.view(0).chronicle
    assert all(note.text in page.text for note in chronicle.notes)
    drawing = page if name == "story.html" else Page((tmp_path / "story-map.svg").read_text(encoding="utf-8"))
    assert {"svg", "path"} <= drawing.tags and all(place.name in drawing.text for place in chronicle.places)


def test_what_players_typed_stays_text(sit, command, tmp_path):
    with sit(mode="campaign", years=1, save=(save := tmp_path / "game.jsonl")) as table:
        for kind, line in (("cast", NASTY), ("note", NASTY), ("map", "<script>Pond</script>: <img src=x> \uffff")):
            table.play(table.until(kind).next_decision().seat, line)
    for name in ("story.md", "story.html"):
        page = export(command, save, tmp_path / name)
        assert page.text.count(NASTY.removesuffix(" \uffff")) >= 2 and "not yet finished" in page.text
        assert not {"script", "a", "code"} & page.tags
    labels = [element.text for element in ElementTree.parse(tmp_path / "story-map.svg").iter()]
    assert "<script>Pond</script>" in labels


def test_a_bad_request_gets_one_clear_line_and_overwrites_nothing(sit, refused, command, tmp_path):
    with sit(save=(save := tmp_path / "game.jsonl")) as table:
        table.until()
    (kept := tmp_path / "mine.md").write_text("precious")
    assert "already exists" in refused("story", save, "--out", kept) and kept.read_text() == "precious"
    assert "Only a campaign" in refused("story", save, "--out", tmp_path / "map.svg")
    assert ".md, .html or .svg" in refused("story", save, "--out", tmp_path / "story.pdf")
    command("story", save, "--out", kept, "--force")
    assert kept.read_text(encoding="utf-8") == command("story", save).out
