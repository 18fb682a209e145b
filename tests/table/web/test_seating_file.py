import json
import shutil
from pathlib import Path

from wizardkit.table.web.seating import table_id
from wizardkit.table.web.storage import Storage

SAMPLE = Path(__file__).parents[2] / "samples" / "web-table-v1.json"


def test_a_version_1_seating_opens_whole(tmp_path):
    stored = json.loads(SAMPLE.read_text(encoding="utf-8"))
    table = table_id(stored["save"])
    (tmp_path / "tables").mkdir()
    shutil.copy(SAMPLE, tmp_path / "tables" / f"{table}.json")
    opened = Storage(tmp_path).find(table, adopt=False).model_dump()
    assert {name: opened[name] for name in stored} == stored
