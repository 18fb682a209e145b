import re
from pathlib import Path

import pytest
import torch

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These pages' examples need a model or a server, and the narrator's own tests cover them.
NEEDS_A_MODEL = ("narrator.md", "servers.md", "judges.md")
EXAMPLES = [
    pytest.param(code, id=f"{page.name}-{number}")
    for page in PAGES
    if page.name not in NEEDS_A_MODEL
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL))
]


@pytest.fixture
def one_thread():
    """On a busy machine, torch is many times slower with more."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(before)


@pytest.mark.parametrize("code", EXAMPLES)
def test_each_example_runs(code, tmp_path, monkeypatch, one_thread):
    monkeypatch.chdir(tmp_path)
    exec(code, {})
    if "MaskablePPO" in code:
        from wizardkit.training import arena

        assert arena("bidding", ["mine.safetensors", "random"], games=500).results[0].low > 0.6


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_somewhere(page):
    for target, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if heading:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
