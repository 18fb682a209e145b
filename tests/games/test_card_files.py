"""What holds for the card files of all four games."""

import csv
import io
import re
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from wizardkit.core import WizardkitError
from wizardkit.core.grids import as_csv
from wizardkit.core.sheets import SheetError
from wizardkit.core.workbooks import as_workbook
from wizardkit.games import new_game
from wizardkit.games.catalog import game_spec

GAMES = ("bidding", "duel", "college", "slap")
FORMATS = {name: game_spec(name).card_format for name in GAMES}
PLAYERS = {"bidding": 2, "duel": 2, "college": 3, "slap": 4}
LISTS = {
    "college": ["Éclair Storm", "Sock Puppetry", "Unboil Egg"],
    "slap": ["a small, cross goose", "your café order", "turnip"],
    "duel": ["fire", "café", "barrier"],
}


def text_of(rows, delimiter=",", **options):
    csv.writer(text := io.StringIO(), delimiter=delimiter, lineterminator="\n", **options).writerows(rows)
    return text.getvalue()


def workbook_of(**sheets):
    book = Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def rows_of(game):
    return FORMATS[game].as_rows(FORMATS[game].own)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("cards") / "cards"

    def read_content(game, content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return FORMATS[game].read(path)

    return read_content


@st.composite
def untidy_files(draw, rows):
    order = draw(st.permutations(range(len(rows[0]))))
    case, pad = draw(st.sampled_from([str.lower, str.upper, str.title])), draw(st.sampled_from(["{}", " {}\xa0"]))
    header = [case(name).replace("_", draw(st.sampled_from("_ "))) for name in rows[0]]
    rows = [[pad.format(row[place]) for place in order] for row in [header, *rows[1:]]]
    if draw(st.booleans()):
        rows = [["Remarks", *rows[0]], *(['two\nlines, "said"', *row] for row in rows[1:])]
    rows.insert(draw(st.integers(0, len(rows))), [""] * draw(st.integers(0, 20)))
    rows = draw(st.sampled_from([[], [["My cards, draft 2"], []], [["Cards", "", "March"]]])) + rows
    if draw(st.integers(0, 5)) == 5:
        return workbook_of(Notes=[["Buy sleeves"]], Cards=rows)
    text = text_of(
        rows, draw(st.sampled_from(",;\t")), quoting=draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
    )
    encoding = draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]))
    return text.replace("\n", draw(st.sampled_from(["\n", "\r\n", "\r"]))).encode(encoding)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=10)
@given(data=st.data())
def test_a_file_gives_the_same_cards_however_it_was_saved(read, game, data):
    assert read(game, data.draw(untidy_files(rows_of(game)))).cards == FORMATS[game].own


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@given(data=st.data())
def test_a_file_with_any_cells_is_played_or_refused(read, game, data):
    rows = rows_of(game)
    known = sorted({str(cell) for row in rows for cell in row if len(str(cell)) < 20})
    cell = st.one_of(st.text(max_size=12), st.sampled_from(known), st.integers(-9, 99), st.just("9" * 5000))
    for row, column, value in data.draw(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 8), cell), max_size=3)):
        rows[row][column] = value
    try:
        cards = read(game, text_of(rows)).cards
    except WizardkitError as error:
        assert str(error).isprintable() and len(str(error)) < 900
    else:
        assert read(game, as_csv(FORMATS[game].as_rows(cards))).cards == cards


@pytest.mark.parametrize("game", GAMES)
@given(content=st.one_of(st.binary(max_size=60), st.text('ab ,;"\n\t:#-1.é', max_size=40).map(str.encode)))
def test_any_bytes_are_played_or_refused(read, game, content):
    try:
        assert len(read(game, content).cards) >= 40
    except WizardkitError as error:
        assert str(error).isprintable()


@pytest.mark.parametrize("game", LISTS)
@pytest.mark.parametrize(
    "saved",
    [
        lambda names: "\r\n\r\n".join(names).encode("cp1252"),
        lambda names: "".join(f"{number}. {name} \n" for number, name in enumerate(names, 1)).encode("utf-16"),
        lambda names: "Our cards\n\n" + "".join(f"- {name}\n" for name in names),
        lambda names: "# Mine\n```\n" + "\n".join([*names, names[0].upper()]) + "\n```",
        lambda names: text_of([["Name", ""], *([name, ""] for name in names)]),
        lambda names: text_of([["Card", "Remarks"], *([name, "fun"] for name in names)], ";"),
        lambda names: "My cards\n" + "".join(f"\uf0b7\t{name}\v" for name in names),
        lambda names: "Christmas\n=========\n" + "".join(f"{n} - **{name}**\n" for n, name in enumerate(names)),
        lambda names: "| Name | Remarks |\n|---|---|\n" + "".join(f"| {name} | fun |\n" for name in names),
        lambda names: workbook_of(List=[[None, name] for name in names]),
    ],
    ids=[
        "spaced",
        "numbered",
        "titled",
        "pasted",
        "column",
        "columns",
        "bulleted",
        "underlined",
        "markdown",
        "workbook",
    ],
)
def test_a_plain_list_is_the_same_however_it_was_typed(read, game, saved):
    plain = read(game, "\n".join(LISTS[game])).cards
    assert list(map(FORMATS[game].name_of, plain[:3])) == LISTS[game]
    assert read(game, saved(LISTS[game])).cards == plain


@pytest.mark.parametrize("game", LISTS)
def test_a_plain_list_is_played_with_and_the_user_is_told_what_was_added(command, tmp_path, caplog, game):
    form, path = FORMATS[game], tmp_path / f"{game}.txt"
    names = [f"z{first}{second}z" for first in "bcdfghjklmn" for second in "aou"][:30]
    path.write_text("\n".join(names))
    seats = ",".join(["heuristic" if game == "duel" else "ai"] * PLAYERS[game])
    played = command("play", game, "--cards", path, "--seats", seats, "--model", "scripted", "--seed", 1, "--json")
    assert played.records[-1]["type"] == "end"
    assert len(set(re.findall(r"z\w\wz", str(played.records[1:])))) >= 5
    assert f"wizardkit's own set: {form.fewest_listed - 30} {form.listed_as} cards" in caplog.text
    assert (
        "zbaz, zboz" in caplog.text and "zbaz, zboz" in command("cards", "check", game, path, "--model", "scripted").out
    )


def test_autocorrection_and_number_formats_change_nothing(read):
    text = as_csv(rows_of("college")).replace("'", "’").replace(",3,", ",3E+00,")
    assert read("college", text).cards == FORMATS["college"].own


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("slap", ["a toad", "Name, rank and number", "a mop"]),
        ("slap", ["a shopping list", "", "a toad", "10 green bottles"]),
        ("slap", ["माल", "मेल", "かき", "かぎ"]),
        ("college", ["Scry far lands, people, things, or times", "1.5 Gust"]),
        ("college", ["Stack the Deck", "Zap", "", "Poof"]),
    ],
)
def test_a_card_is_not_taken_for_a_header_or_a_title(read, game, lines):
    names = list(filter(None, lines))
    assert [card.name for card in read(game, "\n".join(lines)).cards[: len(names)]] == names


def test_a_list_that_is_long_enough_replaces_ours(read):
    cards = read("college", "\n".join(f"Spell {number}: does thing {number}" for number in range(50))).cards
    spells = [(card.name, card.text) for card in cards if card.kind == "spell"]
    assert spells == [(f"Spell {number}", f"does thing {number}") for number in range(50)]


def test_a_table_of_one_kind_borrows_the_others(read):
    header, *rows = rows_of("slap")
    found = read("slap", as_csv([header, *(row for row in rows if row[0] == "item")][:3]))
    assert len(found.cards) == 2 + 14 + 222 and "14 wizard cards and 222 prompt cards" in found.notes[0]


@pytest.mark.parametrize(
    ("game", "content", "message"),
    [
        ("bidding", "Oak Wand\nYew Wand", "no header row with the columns name, traits"),
        ("college", "name,term,objectives\nFlood,1,Bail", "the column kind"),
        ("college", "Zap,hurts\nPoof,hides", "row 1: this row has 2 cells"),
        ("college", "name,text\nZap,hurts, a lot", r"row 2, column C: this cell has no heading"),
        ("college", 'name,text\nZap,"hurts\nPoof,hides', "row 2: a cell starts with a quotation mark"),
        ("college", 'name,text\nZap,"hurts\nPoof,hides\nGrow,by 3"', "row 2: a cell starts with a quotation mark"),
        ("college", 'Zap,"hurts, a lot"', "row 1: this row has 2 cells"),
        ("college", "spell,Zap\nspell,Poof\nspell,Gust", "no header row"),
        ("slap", "Name,Prompt\nAnn,a toad", "both a name and a prompt column"),
        ("college", "name,text,Text\nZap,a,b", "row 1, column C: there is already a text column"),
        ("duel", "fire\n\nrubber duck\nice wall", "row 3, column word: 'rubber duck' must be one word"),
        ("duel", "word,role\n", "has no cards"),
        ("duel", "\n".join(["fire"] * 5000), "5,000 rows. Keep it to 4,096"),
        ("duel", "fire,noun\nhurl,verb", "row 1: this row has 2 cells"),
        ("college", "Zap,hurts,1\nPoof,hides,2", "row 1: this row has 3 cells"),
        ("college", "name,tetx\nZap,hurts", "'tetx' looks like a slip for 'text'"),
        ("college", '{"title": "Mine", "author": "Ann"}', "no array of cards"),
        ("college", '{"white": ["Zap"], "black": ["Poof"]}', "several arrays.*'white' and 'black'"),
        ("college", '{"spells": [\n"Zap"\n"Poof"]}', "line 3: this is not valid JSON"),
        ("college", '[{"id": 1, "label": "Zap"}]', 'no "name"'),
        ("college", '{"a":' * 50_000, "too deep"),
        ("college", "{\n  name: 'Mine',\n  spells: ['Zap']\n}", "line 2: this is not valid JSON"),
        ("college", '[["Zap", "hurts"], ["Poof", "hides"]]', 'no "name"'),
        ("college", "<!DOCTYPE html>\n<li>Zap</li>", "is a web page"),
        ("slap", "Prompts:", "only headings"),
        ("slap", "a caf\N{REPLACEMENT CHARACTER}", "lost in saving"),
        ("slap", "{\\rtf1 a toad}", "is rich text"),
        ("slap", bytes(range(1, 256)), "is not text"),
        ("slap", b"PK\x03\x04 and no more", "not an .xlsx workbook"),
        ("slap", workbook_of(Old=[["a toad"]], New=[["a newt"]]), "several sheets.*'Old' and 'New'"),
        ("slap", workbook_of(One=[["a toad"], ["=A1"]]), "row 2, column A: this formula has never been worked out"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 60 else "",
)
def test_an_unclear_file_is_refused_with_the_cause(read, game, content, message):
    with pytest.raises(WizardkitError, match=message):
        read(game, content)


def test_a_workbook_that_unpacks_to_too_much_is_refused(read):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(65 * 2**20))
    with pytest.raises(WizardkitError, match="unpacks to over 64 MB"):
        read("duel", file.getvalue())


def test_check_lists_every_problem_and_play_the_first_few(command, refused, tmp_path):
    rows = rows_of("bidding")
    for row in rows[1:21]:
        row[4], row[10] = "lots", "hat"
    rows[240][7:10] = 3, 0, 2
    (path := tmp_path / "cards.csv").write_text(text_of([["Title"], [], *rows]))
    code, out, err = command("cards", "check", "bidding", path)
    places = [f"row {row}, column {column}" for row in range(4, 24) for column in ("cost (E)", "slot (K)")]
    places += ["row 243, column worth (H)", "row 243, column uses (J)"]
    assert [line.partition(":")[0] for line in out.splitlines()] == places
    assert code == 2 and "42 problems" in err and len(err.splitlines()) == 1
    assert "There are 39 more" in refused("play", "bidding", "--cards", path)
    with pytest.raises(SheetError):
        new_game("bidding", 2, cards=path)


@pytest.mark.parametrize("name", ["cards.csv", "cards.XLSX"])
def test_exported_text_is_no_formula_and_reads_back(command, refused, read, tmp_path, name):
    texts = ["=1+1", "+cmd|x", "-2", "@SUM(A1)", "'=quoted", "so;=2", "Café"]
    rows = [["name", "text"], *([f"Spell {number}", text] for number, text in enumerate(texts))]
    (source := tmp_path / "mine.csv").write_text(as_csv(rows), encoding="utf-8")
    export = ("cards", "export", "college", "--cards", source, "--out", out := tmp_path / name)
    assert command(*export).code == 0
    if name.endswith("csv"):
        lines = out.read_text(encoding="utf-8-sig").splitlines()
        cells = [cell for delimiter in ",;" for row in csv.reader(lines, delimiter=delimiter) for cell in row]
    else:
        cells = [str(cell) for row in load_workbook(io.BytesIO(out.read_bytes())).active.values for cell in row]
    assert "'=1+1" in cells and not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    assert [card.text for card in read("college", out.read_bytes()).cards[: len(texts)]] == texts
    assert "already exists" in refused(*export)


@pytest.mark.parametrize("game", GAMES)
def test_our_own_cards_need_no_inference(read, game):
    found = read(game, as_workbook(rows_of(game)))
    assert (found.cards, found.notes) == (FORMATS[game].own, ())


@pytest.mark.parametrize("game", GAMES)
def test_a_version_1_card_file_is_still_read_whole(game):
    path, form = Path(__file__).parents[1] / "samples" / f"{game}-cards-v1.csv", FORMATS[game]
    written = list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))
    read_back = csv.DictReader(as_csv(form.as_rows(form.read(path).cards[: len(written)])).splitlines())
    assert all(row.items() <= again.items() for row, again in zip(written, read_back, strict=True))
    assert new_game(game, PLAYERS[game], cards=path).pending()
