import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wizardkit.core import WizardkitError
from wizardkit.core.grids import as_workbook
from wizardkit.core.records import read_records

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
