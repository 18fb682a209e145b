"""Lists and other people's sheets as they are really typed, and how a short list is dealt."""

import io
import json
import re

import pytest
from openpyxl import load_workbook

from wizardkit.core.grids import as_csv
from wizardkit.core.workbooks import as_workbook
from wizardkit.games import Setup, new_game
from wizardkit.games.catalog import game_for_cards, game_spec
from wizardkit.table.table import Table

THREE = ["otter", "kettle", "pudding"]
LISTED = ("college", "slap", "duel")


@pytest.fixture
def save(tmp_path):
    def saved(content, name="mine.txt"):
        (path := tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return saved


@pytest.fixture
def own(save):
    """The file's own cards: each one's name, with its text if it has any."""

    def read(game, content):
        form = game_spec(game).card_format
        cards = [card for card in form.read(save(content)).cards if form.kind_of(card) == form.listed_as]
        texts = [(form.name_of(card), getattr(card, "text", "")) for card in cards if not card.padding]
        return [(name, text) if text else name for name, text in texts]

    return read


@pytest.mark.parametrize("game", LISTED)
@pytest.mark.parametrize(
    "content",
    [
        "otter,kettle,pudding",
        "otter, kettle, and pudding\n",
        "My cards:\notter; kettle; pudding",
        '"otter","kettle","pudding"',
        "otter\tkettle\tpudding",
        "- [ ] otter\n- [x] [kettle](https://example.com/kettle)\n- [pudding]",
        "10 - otter\n20 - kettle\n30 - pudding",
        "Title\notter\n&nbsp;\nkettle_x000D_\npudding&#32;",
        "Title,Type,Price\notter,Cantrip,1\nkettle,Major,2\npudding,Ritual,3",
        "Title,Card\nMr,otter\nMs,kettle\nDr,pudding",
        "Name,Level\n\x1b[32motter\x1b[0m,1\nkettle,2\npudding,3\nTotal,6",
        json.dumps(THREE),
        f"// Mine\n```json\n{json.dumps({'words': THREE})}\n```",
        json.dumps({"name": "Mine", "tags": ["fun"], "cards": THREE}, indent=2),
        json.dumps({"pack": {"title": "Mine", "white": [{"text": name, "set": 1} for name in THREE]}}),
        "\n".join(json.dumps({"Name": name, "author": {"id": 1}}) for name in THREE),
        json.dumps([{"name": "Base", "cards": THREE[:2]}, {"name": "Extra", "cards": THREE[2:]}]),
        as_workbook([THREE]),
    ],
    ids=lambda content: content[:30] if isinstance(content, str) else "workbook",
)
def test_three_cards_however_they_were_written(own, game, content):
    assert own(game, content) == THREE


@pytest.mark.parametrize("game", ["college", "slap"])
@pytest.mark.parametrize(
    ("content", "cards"),
    [
        ("100 - proof tea\notter\n7: league boots", ["100 - proof tea", "otter", "7: league boots"]),
        ("99 - red balloons\n100 - proof tea", ["99 - red balloons", "100 - proof tea"]),
        ("1. 100 - proof tea\n2. otter", ["100 - proof tea", "otter"]),
        ("1 - otter\n2 - kettle - it sings", ["otter", ("kettle", "it sings")]),
        ("otter - it bites\n[kettle] – it sings\npudding", [("otter", "it bites"), ("kettle", "it sings"), "pudding"]),
        (
            "otter: it bites, kicks, and spits\nkettle: V,S,M",
            [("otter", "it bites, kicks, and spits"), ("kettle", "V, S, M")],
        ),
        ("Lesser Hex: Sneeze\nLesser Hex: Wobble\nlesser hex: wobble", ["Lesser Hex: Sneeze", "Lesser Hex: Wobble"]),
        ("Hex: Sneeze - achoo\nHex: Wobble: oops", [("Hex: Sneeze", "achoo"), ("Hex: Wobble", "oops")]),
        ("Salt &amp; Vinegar\nBob&#39;s R&amp;amp;D\ncut&copy", ["Salt & Vinegar", "Bob's R&D", "cut&copy"]),
        ("{braces} of doom\n[very] odd socks", ["{braces} of doom", "[very] odd socks"]),
        ("a small, cross goose", ["a small, cross goose"]),
        ("mop\notter,kettle,pudding\nnewt", ["mop", *THREE, "newt"]),
        ('[{"name": "otter", "description": ["It bites.", "Hard."]}]', [("otter", "It bites. Hard.")]),
        (as_workbook([["name", "text"], ["otter", "It bites._x000D_\nHard."]]), [("otter", "It bites. Hard.")]),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_names_and_texts(own, game, content, cards):
    assert own(game, content) == cards


def test_a_lone_colon_is_part_of_a_prompt(own):
    assert own("slap", "Warning: wet floor\notter") == ["Warning: wet floor", "otter"]


def test_words_may_share_any_line(own):
    assert own("duel", "otter, kettle\npudding - a dessert") == own("duel", "otter kettle pudding") == THREE


def test_a_role_playing_sheet_gives_spells(own, save):
    story = "A bead of light drifts off, then bursts. " * 9
    rows = 'Title,Level,Type,Color,"Casting\nTime",Description\n'
    rows += (
        f'Glowburst,3,Evocation,dark red,1 action,"{story}\n{story}It costs 1,000 gp."\nMend,0,Spell,,1 minute,Mends.'
    )
    assert own("college", rows) == [("Glowburst", story.strip()), ("Mend", "Mends.")]
    assert "cut to 400 characters: Glowburst" in str(game_spec("college").card_format.read(save(rows)).notes)


def test_a_type_column_may_still_hold_our_kinds(save):
    form = game_spec("slap").card_format
    assert form.read(save(as_csv(form.as_rows(form.own)).replace("kind", "Type", 1))).cards == form.own


@pytest.mark.parametrize(
    ("game", "content"),
    [
        ("duel", "otter\nrubber duck\nkettle\npudding"),
        ("slap", "otter\nthe\nkettle\npudding"),
        ("slap", "otter\nmop,damp\nkettle\npudding"),
        ("college", f"otter\n{'very ' * 20}long\nkettle\npudding"),
        ("college", "name,notes\nmop,wet, limp\notter\nkettle\npudding"),
    ],
)
def test_a_bad_line_is_skipped_aloud(own, save, command, caplog, game, content):
    assert own(game, content) == THREE
    path = save(content, f"{len(content)}.txt")
    new_game(game, 4 if game == "slap" else 2, cards=path)
    code, out, _ = command("cards", "check", game, path, "--model", "scripted")
    assert code == 0 and "no problems" not in out
    assert "Skipped row 2" in out and "Skipped row 2" in caplog.text


def test_an_export_opens_whatever_the_cards_hold(command, save, tmp_path):
    form = game_spec("college").card_format
    text = as_csv(form.as_rows(form.own)).replace("Jellify", "Jelli\ufffffy", 1)
    text, count = re.subn(",earned,(.*),(overcast|cast|miscast)", lambda row: row[0] + "; cast" * 9000, text, count=1)
    out = tmp_path / "out.xlsx"
    assert count and command("cards", "export", "college", "--cards", save(text), "--out", out).code == 0
    assert "Jellify" in [row[1] for row in load_workbook(io.BytesIO(out.read_bytes())).active.values]
    assert form.read(out).cards == form.read(save(text)).cards


def test_a_pack_says_which_game_it_is_for(save):
    assert game_for_cards(save(json.dumps({"tags": ["fun"], "spells": THREE}))) == "college"


def first_hands(game):
    events = list(game.opening)
    while (decision := game.pending()[0]).kind in ("wizard", "character", "spells"):
        events += game.play(decision.seat, decision.options[0])
    dealt = [event for event in events if event["type"] in ("draw", "deal", "learns")][: game.setup.players]
    return [event.get("words") or event["cards"] + event.get("discarded", []) for event in dealt]


@pytest.mark.parametrize(("game", "players"), [("college", 3), ("slap", 4), ("duel", 2)])
@pytest.mark.parametrize("exported", [False, True])
def test_a_short_list_is_dealt_first_and_shared(save, game, players, exported):
    form = game_spec(game).card_format
    names = [f"z{letter}z" for letter in "bcdfghjk"][: 2 * players]
    path = save("\n".join(names))
    path = save(as_csv(form.as_rows(form.read(path).cards))) if exported else path
    deals = [first_hands(new_game(game, players, seed=seed, cards=path)) for seed in range(4)]
    for hands in deals:
        counts = [len(set(hand) & set(names)) for hand in hands]
        assert sum(counts) == len(names) and min(counts) >= 1
    assert len(set(map(str, deals))) == len(deals)


def test_cards_saved_with_no_padding_mark_are_dealt_alike(save):
    setup = new_game("duel", 2, cards=save("zbz\nzcz")).setup
    cards = [{name: value for name, value in card.items() if name != "padding"} for card in setup.cards]
    deals = [str(first_hands(game_spec("duel").game_class(Setup(2, seed, {}, cards)))) for seed in range(12)]
    assert 0 < sum("zbz" in deal for deal in deals) < len(deals)


@pytest.mark.parametrize("count", [1, 7, 25, 39])
def test_a_duel_draws_no_padding_while_its_own_words_last(save, command, count):
    names = [f"z{first}{second}z" for first in "bcdfghjklmnpq" for second in "aou"][:count]
    rules = ("--rule", "judge=grammar", "--seed", count, "--model", "scripted", "--json")
    played = command("play", "duel", "--cards", save("\n".join(names)), "--seats", "random,random", *rules)
    drawn = [word for event in played.records if event["type"] == "draw" for word in event["words"]]
    assert played.records[-1]["type"] == "end" and len(set(drawn) & set(names)) == min(count, len(drawn))


@pytest.mark.parametrize("seed", range(3))
def test_college_ai_seats_keep_a_short_lists_own_spells(save, seed):
    names = {f"z{letter}z" for letter in "bcdfgh"}
    table = Table.start(
        new_game("college", 3, seed=seed, cards=save("\n".join(sorted(names)))), ["ai"] * 3, None, "scripted"
    )
    while len(learnt := [event["cards"] for event in table.events if event["type"] == "learns"]) < 3:
        table.play_ai(table.next_decision())
    assert names <= {name for hand in learnt for name in hand}
