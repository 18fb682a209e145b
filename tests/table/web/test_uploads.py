"""Cards pasted or uploaded by the host."""

import json
import shutil
from urllib.parse import urlencode

import pytest

from wizardkit.core.paths import data_folder
from wizardkit.games.catalog import load_cards

SPELLS = "Crème Brûlée Blast - torches a pudding\nUnboil Egg\nSock Puppetry\nUnboil  egg\n"


def upload(web, game, content, name="mine.txt", **headers):
    return web.request(content, f"/api/cards/{game}?{urlencode({'name': name})}", **headers)


def saved_cards():
    (save,) = (data_folder() / "saves").glob("*.jsonl")
    return json.loads(save.read_text(encoding="utf-8").splitlines()[0])["cards"]


@pytest.mark.parametrize("kind", ["utf-8", "utf-16", "cp1252", "xlsx"])
def test_an_upload_is_read_and_reported_as_the_command_does_it(web, command, tmp_path, kind):
    (file := tmp_path / "mine.txt").write_bytes(SPELLS.encode("utf-8" if kind == "xlsx" else kind))
    if kind == "xlsx":
        command("cards", "export", "college", "--cards", file, "--out", file := tmp_path / "mine.xlsx")
    reply = upload(web, "college", file.read_bytes()).json
    assert reply["report"] == command("cards", "check", "college", file).out.splitlines()
    web.create("college", cards=reply["id"])
    assert saved_cards() == load_cards("college", file)
    assert saved_cards()[0]["name"] == "Crème Brûlée Blast"


def test_cards_chosen_in_the_lobby_outlast_a_restart_and_the_game_outlasts_the_upload(serve):
    web = serve()
    ann, cards = web.solo("college", start=False), upload(web, "college", SPELLS.encode()).json
    bob = web.invited(ann)
    assert bob.refusal("cards", cards=cards["id"]) == "Only the host can do that."
    ann.do("cards", cards=cards["id"])
    web.stop()

    web = serve()
    ann = web.host(ann.table)
    assert web.request(path=f"/api/cards/college?chosen={ann['table']['cards']}").json == cards
    ann.do("start")
    assert "already started" in ann.refusal("cards", cards="")
    web.stop()

    shutil.rmtree(data_folder() / "tables" / "cards")
    web = serve()
    ann = web.host(ann.table)
    assert ann.asked("character") and saved_cards()[1]["name"] == "Unboil Egg"
    assert "upload them again" in web.request({"game": "college", "cards": cards["id"], "start": False}).json["refused"]


def test_play_again_keeps_the_cards_even_after_another_game(web):
    table = web.create("college", cards=upload(web, "college", SPELLS.encode()).json["id"])
    for game, has_them in (("college", True), ("slap", False), ("college", True)):
        table = web.create(game, after=table)
        cards = web.server.open_tables.tables[table].room.match.table.header.cards
        assert ("Sock Puppetry" in str(cards)) == has_them


def test_going_back_to_the_usual_cards(web):
    ann = web.solo("college", start=False, cards=upload(web, "college", SPELLS.encode()).json["id"])
    ann.do("cards", cards="")
    ann.do("start")
    assert "Sock Puppetry" not in [card["name"] for card in saved_cards()]


@pytest.mark.parametrize(
    ("game", "content", "said"),
    [
        ("college", b"", "../\\1.txt has no cards"),
        ("college", b"%PDF-1.7", "../\\1.txt is a PDF"),
        ("bidding", b"Unboil Egg\n", "no header row"),
        ("bidding", b"name,traits,cost,heka,fate\n" + b"Hat,object,lots,1,1\n" * 300, "row 2, column cost (C)"),
    ],
    ids=["empty", "pdf", "list", "rows"],
)
def test_cards_that_cannot_be_played_get_the_reason_and_are_not_kept(web, game, content, said):
    reply = upload(web, game, content, "../\\1.txt").json
    assert reply["id"] is None and said in reply["report"][0] and len(reply["report"]) < 203
    assert str(data_folder()) not in str(reply) and not list((data_folder() / "tables" / "cards").iterdir())


def test_a_duels_new_words_are_judged_and_no_file_is_spoken_of(web, monkeypatch):
    monkeypatch.setattr("wizardkit.narrator.Narrator.answers_among", lambda *_: [("corkscrew", "bottle")])
    reply = upload(web, "duel", b"corkscrew\nbottle\n").json
    assert "corkscrew answers bottle" in str(reply) and "answers.csv" not in str(reply)
    words = web.server.open_tables.storage.uploads.find("duel", reply["id"]).cards
    assert (words[0]["word"], words[0]["answers"]) == ("corkscrew", ["bottle"])


def test_only_the_host_uploads_and_only_for_the_game_named(serve):
    web = serve(card_bytes=100)
    cards = upload(web, "college", b"Unboil Egg").json["id"]
    assert upload(web, "college", b"Unboil Egg", authorization="").status == 403
    assert web.request(path=f"/api/cards/college?chosen={cards}", authorization="").status == 403
    assert upload(web, "college", b"x" * 101).status == 413
    assert [upload(web, game, b"Unboil Egg").status for game in ("companion", "chess")] == [400, 400]
    for game, chosen in (("slap", cards), ("college", f"../cards/{cards}")):
        assert web.request({"game": game, "cards": chosen}).status == 400
