import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wizardkit.core import WizardkitError
from wizardkit.core.grids import as_csv
from wizardkit.core.records import read_records
from wizardkit.core.workbooks import as_workbook

ROWS = [{"spell": "café, au lait", "disc": "cast"}, {"spell": "ice wall", "disc": "miscast"}]
LINES = "\n".join(json.dumps(row, ensure_ascii=False) for row in ROWS)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("records")

    def read_content(content, name="rows.jsonl", check=dict):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_records(folder / name, check, ("spell", "disc"))

    return read_content


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (LINES.replace("\n", "\r\r").encode("cp1252"), "rows.jsonl"),
        (LINES.replace('"spell"', '" Spell"').encode("utf-16"), "rows.jsonl"),
        (f"```json\n// mine\n{LINES},\n```", "rows.jsonl"),
        (json.dumps(ROWS, indent=2), "rows.json"),
        (LINES, "misnamed.csv"),
        ("My spells\n\nDisc;Notes;Spell\ncast;;café, au lait\n;;\nmiscast;x; ice wall", "rows.CSV"),
        (as_workbook([list(ROWS[0]), *(list(row.values()) for row in ROWS)]), "rows.xlsx"),
    ],
    ids=["old", "utf-16", "pasted", "array", "misnamed", "csv", "workbook"],
)
def test_records_are_the_same_however_they_were_saved(read, content, name):
    assert read(content, name) == ROWS


def test_one_column_needs_its_header(read):
    assert read("Mine\nSpell\nspell, 1,5 litres;hot", "rows.csv") == [{"spell": "spell, 1,5 litres;hot"}]
    with pytest.raises(WizardkitError, match="no header row"):
        read("hot tea", "rows.csv")


def test_the_first_bad_line_is_explained_and_the_others_named(read):
    def refuse(_):
        raise WizardkitError("No good.")

    with pytest.raises(WizardkitError, match=r"line 2: No good\. Also see line 3, line 4, line 5 and 2 more"):
        read("\n" + "{}\n" * 6, check=refuse)


@given(st.text('{}[]",:a1 \n#\\', max_size=30))
def test_any_text_is_read_or_refused(read, text):
    try:
        assert read(f"{LINES}\n{text}")[:2] == ROWS
    except WizardkitError as error:
        assert "not a JSON object" in str(error)


@pytest.mark.parametrize("as_file", [as_csv, as_workbook])
def test_every_row_below_the_header_is_a_record(read, as_file):
    spells = ["---", "Spell", "===", "```", "spell", "# one", "|-|", "a &amp; b", "1. zap"]
    assert read(as_file([["spell"], *([spell] for spell in spells)]), "rows.csv") == [
        {"spell": each} for each in spells
    ]


def test_a_pasted_table_loses_only_its_markdown_and_says_what_was_above_it(read, caplog):
    text = "Here it is\n```\n| spell | disc |\n|---|:-:|\n| --- | --- |\n```"
    assert read(text, "pasted.csv") == [{"spell": "---", "disc": "---"}]
    assert "passed over: 'Here it is'" in caplog.text


def workbook_with(rows):
    """Sheet XML of our own, as no library would write it quickly."""
    source = zipfile.ZipFile(io.BytesIO(as_workbook([["spell"], ["zap"]])))
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(b"</sheetData>", rows.encode() + b"</sheetData>"))
    return file.getvalue()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: workbook_with('<row r="200000"><c r="A200000"><v>1</v></c></row>'), "a cell at A200000"),
        (lambda: workbook_with('<row r="2000000000"><c r="A2000000000"><v>1</v></c></row>'), "over 100,000 rows"),
        (lambda: workbook_with('<row r="3"><c r="XFD3"><v>1</v></c></row>'), "a cell at XFD3"),
        (lambda: workbook_with("<row><c><v>1</v></c></row>" * 10**6), "too many rows or columns"),
        (lambda: workbook_with(f"<row>{'<c><v>1</v></c>' * 10**6}</row>"), "too many rows or columns"),
        (lambda: "spell\n" + "zap\n" * 10**6, "over 100,000 rows"),
        (lambda: "spell" + ",a" * 10**6 + "\nzap", "over 5,000 columns in row 1"),
        (lambda: "spell,disc\nzap" + ",a" * 10**6, "over 5,000 columns in row 2"),
        (lambda: "spell\n" + "a" * 10**6, "row 2: a cell has over 131,072 characters"),
    ],
)
def test_a_sheet_past_the_limits_is_refused(read, make, message):
    with pytest.raises(WizardkitError, match=message):
        read(make(), "rows.xlsx")


def test_a_far_cell_that_is_only_formatted_does_no_harm(read):
    assert read(workbook_with('<row r="200000"><c r="XFD200000" s="1"/></row>'), "rows.xlsx") == [{"spell": "zap"}]


def test_a_cell_too_long_for_a_workbook_is_never_cut_short():
    with pytest.raises(WizardkitError, match="Row 2 has a cell of over 32,767"):
        as_workbook([["text"], ["a" * 40_000]])
