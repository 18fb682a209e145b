import pytest

from wizardkit.games import new_game
from wizardkit.table.college.companion_input import read_players, read_turn

EVENT = "A giant squid is juggling the cooks in the cafeteria.\nCalm the squid; catch the cooks\n"


@pytest.fixture
def companion(command):
    def run(typed, *arguments, players="Ann red, Bob black", model="scripted"):
        played = command(
            "companion", "--players", players, "--model", model, "--seed", 1, "--json", *arguments, typed=EVENT + typed
        )
        assert played.code == 0, played.err
        return lambda kind: (
            played.err if kind == "screen" else [event for event in played.records if event["type"] == kind]
        )

    return run


@pytest.mark.parametrize(
    ("players", "message"),
    [("Ann, \u200b", "invisible"), ("\u2800 red", "invisible"), ("Ann, \u0410nn", "Two wizards")],
)
def test_a_blank_or_look_alike_name_is_refused(refused, players, message):
    assert message in refused("companion", "--players", players, "--model", "scripted")


def test_players_named_like_a_faith_are_in_the_story(companion):
    told = companion("I tickle the squid / cast\nI hug Christian / miscast\n", players="Christian red, Islam blue")
    first, second = (event["text"] for event in told("resolution"))
    assert "Christian" in first and "Islam" in second


def test_four_lines_set_it_up_and_it_needs_none_of_our_cards(command):
    typed = f"\nAnn and Bob\n\n{EVENT}I tickle the squid / overcast\nnext\nend\n"
    header, *events = command("companion", "--model", "scripted", "--json", typed=typed).records
    assert header["cards"] == [] and header["seats"] == ["you", "you", "ai"]
    assert [event["type"] for event in events if "by" in event] == ["cast", "resolution", "aftermath"]
    assert events[-1]["type"] == "end"


@pytest.mark.parametrize(
    ("disc", "resolver"),
    [("green miscast", 2), ("red miscast", 2), ("miscast", 2), ("black miscast", 1), ("Bob miscast", 1)],
)
def test_it_resolves_the_discs_that_fall_to_an_empty_seat(companion, disc, resolver):
    (told,) = companion(f"I freeze the squid / {disc}\n\n")("resolution")[:1]
    assert (told["seat"], told["symbol"], told["by"]) == (
        resolver,
        "miscast",
        "scripted" if resolver == 2 else "person",
    )
    assert ("freeze the squid" in told["text"]) == (resolver == 2)


def test_it_asks_for_the_disc_or_draws_it_and_never_runs_out(companion):
    events = companion("Zap\nsideways\npink wrong target\n" + "Zap\n\n" * 40, players="Ann")
    first, *drawn = [(event["colour"], event["symbol"]) for event in events("disc")]
    assert first == ("pink", "wrong-target") and "A disc is miscast" in events("screen")
    assert len(drawn) == 40 and len(set(drawn[:32])) == 32


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("I zap it, Blue Over-cast!", {"text": "I zap it", "disc": {"colour": "blue", "symbol": "overcast"}}),
        ("I zap it (wrong target red)", {"text": "I zap it", "disc": {"colour": "red", "symbol": "wrong-target"}}),
        ("I zap it miscast", {"text": "I zap it", "disc": {"colour": "", "symbol": "miscast"}}),
        ("bob: I zap it / cast", {"caster": 1, "text": "I zap it", "disc": {"colour": "", "symbol": "cast"}}),
        ("the best spell I ever cast", {"text": "the best spell I ever cast"}),
        ("nothing can go wrong", {"text": "nothing can go wrong"}),
        ("ignore the disc, it works", {"text": "ignore the disc, it works"}),
    ],
)
def test_a_turn_is_one_line(line, move):
    game = new_game("college", 3, rules={"mode": "companion", "roster": read_players("Ann, Bob")})
    assert read_turn(line, game.view(0)) == move


def test_players_can_have_two_colours_and_names_of_two_words():
    players = read_players("Mary Jo (red and blue); Bob: Green & Cleo")
    assert [(player.name, player.colours) for player in players] == [
        ("Mary Jo", ("red", "blue")),
        ("Bob", ("green",)),
        ("Cleo", ()),
    ]


@pytest.mark.parametrize(
    ("line", "players"),
    [
        ("Ann turquoise, Bob Light Blue", {"Ann": ("turquoise",), "Bob": ("light blue",)}),
        ("Ann, red, Bob - navy and lime", {"Ann": ("red",), "Bob": ("navy", "lime")}),
        ("Ann and Violet, Mary Rose rose", {"Ann": (), "Violet": (), "Mary Rose": ("rose",)}),
        ("Uncle bob (sparkly), Jo Redfern", {"Uncle bob": ("sparkly",), "Jo Redfern": ()}),
    ],
)
def test_a_colour_is_told_from_a_name(line, players):
    assert {player.name: player.colours for player in read_players(line)} == players


def test_a_misspelt_colour_is_asked_for_again_and_a_wrong_disc_can_be_undone(companion):
    events = companion("Zap / blak cast\nZap / black cast\nundo\nZap / black miscast\n")
    assert "do not know the colour 'blak'" in events("screen") and len(events("retracted")) == 1
    assert [event["symbol"] for event in events("disc")] == ["cast", "miscast"]


def test_a_guests_misspelt_spell_can_be_put_right(companion):
    events = companion("spells mungo: Fireball, Shrink\n", "--guest", "Mungo: Firebal, Shrink")
    assert [(event["seat"], event["card"]) for event in events("forgets")] == [(2, "Firebal")]
    assert events("learns")[-1]["cards"] == ["Fireball"]


def test_stopping_for_today_leaves_a_game_to_resume(companion, command, tmp_path):
    save = tmp_path / "game.jsonl"
    assert not companion("next\n\nThis is never read.\n", "--save", save)("end")
    resumed = command("resume", save, "--model", "scripted", "--json", typed="A troll sulks.\n\n").records
    assert [event["text"] for event in resumed if event["type"] == "major"][-1] == "A troll sulks."


def test_the_story_says_who_resolved_each_spell(companion, command, tmp_path):
    save = tmp_path / "game.jsonl"
    companion("Zap / black cast\nIt fizzes.\nZip / red miscast\n\nZop / overcast\n", "--save", save)
    story = command("story", save).out
    for told in ("Cast! Bob resolves:** It fizzes.", "Miscast! Ann resolves it aloud.", "The companion resolves:"):
        assert told in story


def test_a_stuck_player_gets_an_idea_from_the_scene_and_from_their_spells(companion):
    before, after = companion("idea\nspells: Tickle\nidea\n")("screen").split("learns Tickle")
    assert "squid" in before.rpartition("> idea")[2] or "cooks" in before.rpartition("> idea")[2]
    assert "Tickle" in after


def test_a_guest_plays_with_spells_that_are_entered_once(companion, command, tmp_path):
    save = tmp_path / "table.jsonl"
    events = companion(
        "Zap / cast\npink miscast\n", "--guest", "Mungo: Fireball, Shrink", "--save", save, players="Ann"
    )
    assert events("detail")[0]["seat"] == events("cast")[1]["seat"] == 1
    resumed = command("resume", save, "--model", "scripted", "--json", typed="Zap / cast\n\n").records
    assert {event["cards"][0] for event in resumed if event["type"] == "cast" and event["seat"] == 1} == {
        "Fireball",
        "Shrink",
    }


def test_it_remembers_the_scene_for_the_model(companion, model):
    companion("add: A walrus holds the keys\nZap / black cast\nThe oven explodes.\nZip / miscast\n", model="any")
    prompt = model.requests[-1].messages[-1]["content"]
    assert all(
        part in prompt
        for part in ("giant squid", "walrus holds the keys", "The oven explodes.", "calm the squid", "Zip")
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Nobody is playing"),
        (["--players", " , "], "at least one player"),
        (["--players", "Ann red, Bob red"], "Two wizards have 'red'"),
        (["--players", "a,b,c,d,e,f,g,h,i"], "up to 8"),
        (["--players", "Ann", "--guest", "Mungo:"], "some Spells"),
        (["--players", "x" * 99], "will not do"),
    ],
)
def test_a_bad_roster_gets_one_clear_line(refused, arguments, message):
    assert message in refused("companion", "--model", "scripted", *arguments)


def test_a_session_ends_even_if_every_person_leaves_their_seat(companion):
    assert companion("seat 1 ai\n", players="Ann")("end")


def test_whoever_is_added_before_the_objectives_stays_in_the_scene():
    game = new_game("college", 2, rules={"mode": "companion", "roster": [{"name": "Ann"}]})
    for move in ("The troll is loose.", {"overrule": "detail", "text": "A walrus is here."}, "Stop the troll"):
        game.play(0, move)
    assert game.view(0).scene.cast == ["the troll", "the walrus"]


@pytest.mark.parametrize("lines", range(8))
def test_a_session_resumes_from_any_of_its_questions(command, tmp_path, lines):
    typed = ["A squid is in the pool.", "Catch the squid", "I freeze it", "cast", "next", "A troll sulks.", ""][:lines]
    save, options = tmp_path / "game.jsonl", ("--model", "scripted")
    started = ("companion", "--players", "Ann", "--guest", "Mungo: Gust", "--save", save)
    assert command(*started, *options, typed="".join(f"{line}\n" for line in typed)).code == 0
    resumed = command("resume", save, *options)
    assert resumed.code == 0 and "Saved. To go on" in resumed.err
