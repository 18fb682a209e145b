import re
from importlib import import_module
from pathlib import Path

import pytest
import torch

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = {page: re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL) for page in PAGES}


@pytest.fixture
def one_thread():
    """On a busy machine, torch is many times slower with more."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(before)


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if EXAMPLES[page]], ids=lambda page: page.name)
def test_each_example_runs(page, tmp_path, monkeypatch, one_thread):
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text(encoding="utf-8"), {}
    for name, content in re.findall(r"```(?:toml|jinja)\n(?:\{?# )(\S+\.\w+)( .*?|\n.*?)```", text, re.DOTALL):
        (tmp_path / "my-prompts").mkdir(exist_ok=True)
        (tmp_path / "my-prompts" / name).write_text(content.partition("\n")[2], encoding="utf-8")
    for code in EXAMPLES[page]:
        exec(code, names)
    if "MaskablePPO" in names:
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


def test_the_listed_public_names_are_each_modules_own():
    rows = re.findall(r"^\| `(wizardkit[\w.]+)` \| (.*) \|$", (ROOT / "docs/architecture.md").read_text("utf-8"), re.M)
    assert len(rows) >= 7
    for name, listed in rows:
        module = import_module(name)
        assert sorted(re.findall(r"`(\w+)`", listed)) == sorted(module.__all__)
        assert all(hasattr(module, each) for each in module.__all__)
