import json

import numpy as np
import pytest

from wizardkit.agents import load_agent
from wizardkit.core import WizardkitError
from wizardkit.training import arena

parquet = pytest.importorskip("pyarrow.parquet")


def first_legal(observations, masks):
    return masks.argmax(axis=1)


@pytest.mark.parametrize(
    ("game", "bots"),
    [("bidding", ["heuristic", "random", "champion"]), ("duel", ["heuristic", "random", "champion"]), ("duel", None)],
)
def test_a_recording_holds_the_very_games_that_the_arena_rates(game, bots, tmp_path):
    bots = bots or [load_agent(game, "heuristic"), first_legal]
    result = arena(game, bots, games=12, record=tmp_path / "games.parquet")
    assert result == arena(game, bots, games=12)
    table = parquet.read_table(tmp_path / "games.parquet")
    assert table.column_names == ["game", "step", "seat", "bot", "observation", "mask", "action", "outcome"]
    assert json.loads(table.schema.metadata[b"wizardkit"])["game"] == game
    games, steps, names, actions, outcomes = (
        table[key].to_numpy() for key in ("game", "step", "bot", "action", "outcome")
    )
    masks = np.stack(table["mask"].to_numpy())
    assert masks[np.arange(len(masks)), actions].all() and (masks.sum(axis=1) > 1).all()
    assert games[steps == 0].tolist() == list(range(12)) and (np.diff(steps)[steps[1:] > 0] == 1).all()
    for each in result.results:
        its_own = names == each.bot
        assert len({*games[its_own & (outcomes == 1)]}) / len({*games[its_own]}) == each.win_rate
    assert (actions == first_legal(None, masks))[names == "first_legal"].all()


def test_a_game_of_words_is_recorded_as_text_and_nothing_is_overwritten(tmp_path, command):
    path = tmp_path / "new" / "games.parquet"
    command("arena", "slap", *["random"] * 4, "--games", "1", "--record", path)
    rows = parquet.read_table(path).to_pylist()
    insult = next(row for row in rows if row["kind"] == "insult")
    assert json.loads(insult["action"]).removeprefix("You are ").split(";")[0] in insult["observation"]
    assert sorted({row["seat"]: row["outcome"] for row in rows}.values()) == [-1, -1, -1, 1]
    with pytest.raises(WizardkitError, match="already exists"):
        arena("duel", ["random"] * 2, games=2, record=path)


def test_an_arena_that_fails_leaves_no_file(tmp_path):
    def stop(done, games):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        arena("duel", ["random"] * 2, games=2, record=tmp_path / "games.parquet", progress=stop)
    assert not list(tmp_path.glob("*games*"))
