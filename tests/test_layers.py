import ast
import re
import subprocess
import sys
import tomllib
from graphlib import TopologicalSorter
from importlib.metadata import packages_distributions
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parent.parent
ROWS = [["core"], ["games", "prompts"], ["narrator"], ["agents"], ["envs"], ["table", "testing", "training"], ["cli"]]
ROW = {folder: number for number, row in enumerate(ROWS) for folder in row}
SOURCES = [path for folder in ROW for path in (ROOT / folder).rglob("*.py")]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def imports(folder):
    """(file, the full name of something that it imports)"""
    for path in (ROOT / folder).rglob("*.py"):
        package = ".".join(("wizardkit", *path.relative_to(ROOT).parent.parts))
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((path, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                yield from ((path, f"{module}.{alias.name}") for alias in node.names)


def test_a_folder_imports_only_from_the_rows_below_it():
    ours = [
        (folder, path, name.split(".")[1])
        for folder in ROW
        for path, name in imports(folder)
        if name.startswith("wizardkit.")
    ]
    assert ours
    assert not [(path, other) for folder, path, other in ours if other != folder and ROW[other] >= ROW[folder]]


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside functions, and those only for types, count too."""

    def file_of(name):
        parts = name.split(".")[1:]
        stems = (ROOT.joinpath(*parts[:count]) for count in range(len(parts), 0, -1))
        return next(path for stem in stems for path in (stem.with_suffix(".py"), stem / "__init__.py") if is_file(path))

    is_file, graph = set(SOURCES).__contains__, TopologicalSorter()
    for path, name in (each for folder in ROW for each in imports(folder) if each[1].startswith("wizardkit.")):
        graph.add(path, file_of(name))
    graph.prepare()  # Raises CycleError, with the circle.


def test_no_shared_file_names_a_game():
    """In its code or its messages. A docstring or a comment may give one as an example."""
    games = PYPROJECT["project"]["entry-points"]["wizardkit.games"]
    a_game = re.compile("|".join([*games, "wizards game"]), re.IGNORECASE)
    # These measure or fit the narrator for one game.
    own = {"planted_facts.py", "word_piles.py"}
    shared = [path for path in SOURCES if not a_game.search(str(path.relative_to(ROOT))) and path.name not in own]
    named = []
    for path in shared:
        tree = ast.parse(path.read_text(encoding="utf-8"))
        for node in ast.walk(tree):
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                node.value.value = ""
        named += [(path, line.strip()) for line in ast.unparse(tree).splitlines() if a_game.search(line)]
    assert len(shared) > 100 and not named


def test_the_rules_use_no_torch_and_no_terminal():
    assert not [(path, name) for path, name in imports("games") if name.split(".")[0] in ("torch", "rich", "typer")]


def test_every_package_is_listed_for_installing():
    listed = PYPROJECT["tool"]["setuptools"]["packages"]
    found = {path.parent.relative_to(ROOT) for folder in ROW for path in (ROOT / folder).rglob("*.py")}
    assert set(listed) == {"wizardkit", *(".".join(("wizardkit", *path.parts)) for path in found)}


def test_the_dependencies_are_the_libraries_that_are_imported():
    def plain(requirement):
        return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")

    modules = {name.split(".")[0] for folder in ROW for _, name in imports(folder)}
    optional = {"wizardkit", "ray", "pyarrow", "pyspiel"}
    owners = packages_distributions()
    imported = {plain(owners.get(name, [name])[0]) for name in modules - sys.stdlib_module_names - optional}
    # For users' own training scripts, and for uvicorn.
    indirect = {"sb3-contrib", "websockets"}
    assert imported | indirect == set(map(plain, PYPROJECT["project"]["dependencies"]))


def test_nothing_imports_what_windows_lacks():
    posix_only = {"fcntl", "termios", "tty", "pty", "pwd", "grp", "resource", "curses", "readline", "os.fork"}
    assert not [(path, name) for each in ROW for path, name in imports(each) if {name, name.split(".")[0]} & posix_only]


def test_help_loads_nothing_heavy():
    program = "import sys; from wizardkit.cli.main import main; main(['--help']); print(*sys.modules)"
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert "arena" in printed
    assert not {"torch", "transformers", "numba", "openai"} & set(printed.splitlines()[-1].split())
