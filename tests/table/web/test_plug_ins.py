from wizardkit.core.paths import data_folder
from wizardkit.games import catalog
from wizardkit.table.web.menu import offers


def test_toads_is_on_the_menu_and_is_played_to_its_end(plug_in, serve):
    plug_in()
    web = serve()
    assert web.request().json["games"]["toads"]["title"] == "Toads"
    ann, bob = web.party("toads", "Bob")
    assert (bob["board"], bob["ask"]) == ({"names": ["Ann", "Bob"]}, None)
    assert "not a move" in ann.refusal("move", ticket=ann.asked()["ticket"], move={"option": 3})
    for player in (ann, bob, ann, bob):
        player.play(player.catch_up().asked()["choices"][-1]["move"])
    assert [entry["text"] for entry in bob["feed"]][-2:] == ["Bob: take (count: 1).", "Ann won!"]


def test_a_save_whose_game_has_gone_is_listed_and_explained(plug_in, serve, monkeypatch):
    plug_in()
    first = serve()
    toads, college = first.create("toads"), first.create("college")
    first.stop()
    kept = (data_folder() / "tables" / f"{toads}.json").read_text()
    monkeypatch.delitem(catalog._registered(), "toads")
    offers.cache_clear()
    web = serve()
    assert {row["id"]: row["stage"] for row in web.request().json["tables"]} == {toads: "missing", college: "playing"}
    assert "'toads', which is not installed" in web.host(toads).closed
    assert (data_folder() / "tables" / f"{toads}.json").read_text() == kept
