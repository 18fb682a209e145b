import json
import re
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from numpy.random import default_rng

from wizardkit.agents.bots import BotAgent
from wizardkit.agents.duel.player import DuelPlayer
from wizardkit.games import new_game
from wizardkit.table.duel.typed_spells import as_typed, read_move
from wizardkit.table.duel.ways_out import ways_out

HERE = Path(__file__).parent
BOTS = ("play", "duel", "--seats", "heuristic,heuristic", "--model", "scripted", "--seed", 2)
ATTACKED = {"before": ["flame bolt", "pass"], "seats": ("heuristic", "you")}


def test_a_spell_is_typed_as_it_is_said_and_a_missing_word_costs_nothing(sit_down):
    duel, screen = sit_down("flame wall bee", typed=["flaming wall of wasps", "", "Flaming wall of bees!"])
    assert "'wasps' is not in your hand" in screen and "Type a spell, or hint" in screen
    assert "You cast “Flaming wall of bees!”" in screen
    assert duel.last("cast")["words"] == ["flame", "wall", "bee"] and len(duel.hand(0)) == 7


def test_under_attack_the_screen_shows_each_way_out_and_its_cost(sit_down):
    _, screen = sit_down("flame bolt", "rain cannon wall homesick", typed=[""], **ATTACKED)
    assert "Incoming: flame bolt (Attack, 2 words, fire)" in screen
    for row in (
        r"Block +a Defence of 2 words +> .*wall",
        r"Counter +rain answers flame; strikes back +> a rain cannon",
        r"Deflect +1 word; sends it back +> swap flame for homesick",
        r"Dodge +drop 4 words +> dodge",
        r"Take it +lose the duel +> take",
    ):
        assert re.search(row, screen)
    assert "take to be hit and lose" in screen and "offer a breather first" in screen


def test_a_counter_by_elements_says_which_it_takes(sit_down):
    _, screen = sit_down("flame bolt", "shark wall.", typed=[], **ATTACKED)
    assert re.search(r"Counter +a Defence with water or stone +> a (shark wall|wall of sharks)", screen)


def test_a_jinx_is_spelled_out_before_it_is_taken(sit_down):
    _, screen = sit_down("flammable rope", typed=[], before=["flammable rope", "pass"], seats=("heuristic", "you"))
    assert "your spells with fire, ice or beast will backfire" in screen


def test_the_hand_reads_from_left_to_right_as_a_spell(sit_down):
    _, screen = sit_down("bee ball furious hurl wall.", typed=[])
    assert re.search(
        r"Verb +Adjective +Thing +Stuff *\nAttack +hurl +furious +ball +bee \(beast\) *\nDefence +wall", screen
    )


def test_a_spell_may_name_the_rival_and_a_trick_may_be_used_by_name(duel):
    game = duel("pelt bee clockwork badger")
    view = game.game.view(0)
    game.play(read_move(f"Pelt {view.talk.names[1]} with bees", view), "clockwork badger", "pass")
    assert game.last("aimed")["spell"]["words"] == ["pelt", "bee"]
    game.dodge(4)
    game.play("pass")
    assert read_move("use the badgers", game.game.view(0)) == {"spend": 0}


def test_only_the_dodger_is_told_which_words_were_dropped(sit_down):
    duel, screen = sit_down("flame bolt", typed=["dodge"], **ATTACKED)
    assert set(re.search(r"Dropped: (.*)\.", screen)[1].split(", ")) == duel.discards - {"flame", "bolt"}
    duel, screen = sit_down("flame bolt", "hurl fling launch unleash.", typed=["flame bolt", "", "no"])
    assert duel.last("dodge") and "Dropped" not in screen


@pytest.mark.parametrize(("hand", "then"), [("cheese wall tiny dome.", "block"), ("cheese wall hurl fling.", "dodge")])
def test_a_bot_does_not_try_a_rejected_spell_again(duel, hand, then):
    game, bot, rng = duel("giant bolt", hand, judge="people", breather_words=0), DuelPlayer("heuristic"), default_rng(0)
    game.play("giant bolt")
    game.play(game.asked.options[0], "pass")
    tried = []
    while game.waiting == (1, "answer"):
        tried.append(bot.move(game.game.view(1), game.asked, rng))
        game.play(tried[-1])
        if game.asked.kind == "ruling":
            game.play({"sense": False} if then == "dodge" or len(tried) == 1 else game.asked.options[0])
    assert len({str(move) for move in tried}) == len(tried) > 1 and game.last(then)["seat"] == 1


@pytest.mark.parametrize(
    ("line", "event"),
    [
        ("block with a giant wall", "block"),
        ("counter: rain cannon", "counter"),
        ("swap homesick for flaming", "deflect"),
        ("Deflect bolt with wall", "deflect"),
        ("dodge", "dodge"),
        ("dodge rain, cannon, wall and homesick", "dodge"),
        ("Frantically dodge it!", "dodge"),
        ("breather 2", "offer"),
        ("offer a breather", "offer"),
        ("propose a breather of 3 words", "offer"),
        ("take", "landed"),
        ("resign", "resigned"),
    ],
)
def test_each_way_out_can_be_typed(sit_down, line, event):
    duel, _ = sit_down("flame bolt", "rain cannon wall homesick giant", typed=[line], **ATTACKED)
    assert next(each for each in duel.events if each["type"] == event)["seat"] == 1


def test_a_counter_is_applauded_and_every_exchange_and_the_fate_are_narrated(sit_down):
    duel, screen = sit_down("flame bolt.", "rain cannon", typed=["rain cannon"], breather_words=0, **ATTACKED)
    told = [event for event in duel.events if event["type"] == "narration"]
    assert "polite applause" in screen and "You win the duel!" in screen
    assert len(told) == screen.count("(scripted)") == 2 and all("a rain cannon" in line["text"] for line in told)


def test_a_hint_is_a_line_that_can_be_typed(sit_down):
    hands = ("flame bolt cheese wall", "")
    hint = re.search("Try: (.*)", sit_down(*hands, typed=["hint"])[1])[1]
    assert sit_down(*hands, typed=[hint])[0].last("move")


def test_a_hint_offers_a_spell_even_if_the_champion_would_pass(sit_down, monkeypatch):
    monkeypatch.setattr(DuelPlayer, "move", lambda *_: "pass")
    screen = sit_down("homesick wall hurl cheese.", typed=["hint"])[1]
    assert "Try: pass" in screen and "this works: hurl " in screen
    assert "Try: pass" in sit_down("hurl giant.", typed=["hint"])[1]


def test_people_overrule_the_judge_and_can_be_the_judge(sit_down):
    duel, screen = sit_down("bolt giant", typed=["overrule", "bolt giant", "overrule", "banana", "counter", "attack"])
    assert "no new ruling since" in screen and "Type one of attack" in screen and "cannot be a Counter" in screen
    assert duel.last("ruling")["by"] == "people" and duel.last("aimed")["spell"]["words"] == ["bolt", "giant"]
    typed = ["giant bolt", "", "", "", "cheese wall", "counter"]  # One Enter passes the keyboard.
    duel, screen = sit_down("giant bolt", "cheese wall", typed=["", *typed], judge="people", seats=("you", "you"))
    assert "Enter rules it an Attack" in screen and duel.last("counter")["seat"] == 1


def test_an_earlier_ruling_is_named_by_its_number_or_its_words_and_an_appeal_can_be_dropped(sit_down):
    typed = ["giant bolt", "flame ball", "overrule cheese", "overrule 1", "cancel", "overrule the bolt", "trick"]
    duel, screen = sit_down("giant bolt flame ball", typed=typed)
    assert "Type overrule 1 for “giant bolt” or overrule 2 for “flame ball”." in screen
    assert "Or type cancel" in screen and "The appeal is dropped" in screen
    assert duel.last("trick")["spell"]["words"] == ["giant", "bolt"] and len(duel.game.view(0).queue) == 1


def test_every_way_out_and_every_bots_move_survives_being_typed():
    bot, rng, tried = BotAgent("duel", "heuristic"), default_rng(0), set()
    for seed in range(10):
        game = new_game("duel", 2, seed=seed, rules={"judge": "grammar"})
        while pending := game.pending():
            decision, move = pending[0], ""
            view, before = game.view(decision.seat), game.snapshot()
            for way in ways_out(view) if decision.kind == "answer" else ():
                if way.move not in (None, "dodge"):
                    told = {event["type"] for event in game.play(view.seat, read_move(as_typed(way.move, view), view))}
                    assert told & {"Block": {"block", "counter"}, "Take it": {"landed"}}.get(
                        way.name, {way.name.lower()}
                    )
                    tried.add(way.name)
                    game.restore(before)
            if not decision.prose:
                move = read_move(as_typed(bot.move(game.view(view.seat), decision, rng), view), view)
            game.play(decision.seat, move)
    assert tried == {"Block", "Counter", "Deflect", "Take it"}


LINES = st.sampled_from(
    [
        "",
        "use",
        "use 9",
        "use 1",
        "breather x",
        "breather 3",
        "swap",
        "dodge",
        "yes",
        "overrule",
        "attack",
        "look",
        "pass",
    ]
)


@settings(max_examples=10, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(LINES | st.sampled_from(["giant golem", "flame bolt", "wall tiny"]) | st.text(max_size=20), max_size=25)
)
def test_no_typed_line_breaks_the_duel_or_drives_the_terminal(sit_down, lines):
    typed = [line.encode(errors="replace").decode() for line in lines]
    duel, screen = sit_down("giant golem flame bolt wall tiny", "hurl cheese net bee", typed=typed)
    duel.game.restore(json.loads(json.dumps(duel.game.snapshot())))
    assert "\x1b" not in screen


def test_play_replay_and_a_resumed_save_print_the_same_events(tmp_path, command):
    path = tmp_path / "duel.jsonl"
    lines = command(*BOTS, "--save", path, "--json").out.splitlines()
    assert json.loads(lines[-1])["type"] == "end" and command(*BOTS, "--json").out.splitlines()[1:] == lines[1:]
    assert command("replay", path, "--json").out.splitlines() == lines
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    resumed = command("resume", path, "--model", "scripted", "--json").out.splitlines()
    assert [line for line in resumed if "narration" not in line] == [line for line in lines if "narration" not in line]


def test_a_version_1_save_replays_and_resumes(tmp_path, command):
    path = Path(shutil.copy(HERE.parents[1] / "samples" / "duel-save-v1.jsonl", tmp_path))
    stored = command("replay", path, "--json").records
    resumed = command("resume", path, "--model", "scripted", "--json").records
    assert "ruling" in {event["type"] for event in stored}
    assert resumed[: len(stored)] == stored and resumed[-1]["type"] == "end"


def test_the_playthrough_is_unchanged(command, monkeypatch):
    """A rules change shows up as a diff of playthrough.txt. To accept one, delete the file and run this test."""
    monkeypatch.setattr("wizardkit.cli.output.results.width", 100)
    text, path = "".join(line.rstrip() + "\n" for line in command(*BOTS).out.splitlines()), HERE / "playthrough.txt"
    expected = path.read_text(encoding="utf-8") if path.exists() else None
    if expected is None:
        path.write_text(text, encoding="utf-8")
    assert text == expected
