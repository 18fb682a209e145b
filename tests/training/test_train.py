import json
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import gymnasium
import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecNormalize
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from wizardkit.agents import load_bot
from wizardkit.agents.bot_file import read_tensors, write_tensors
from wizardkit.core import WizardkitError
from wizardkit.envs import sb3_vec_env
from wizardkit.training import arena, save_bot, train, trainer, workers
from wizardkit.training.run_folder import Run, RunFolder

pytestmark = pytest.mark.slow

SMALL = {"games_at_once": 16, "rollout_steps": 16, "minibatch": 128, "width": 8, "opponents": ["self"]}
NARROW = ("--set", "width=48", "--set", "games_at_once=256")


def test_a_short_run_learns_and_leaves_a_bot_a_curve_and_logs(tmp_path, command):
    done = command("train", "bidding", "--out", tmp_path, "--steps", 150_000, "--opponents", "random", *NARROW)
    assert done.code == 0 and f"--seats you,{tmp_path}" in done.out
    assert arena("bidding", [tmp_path, "random"], games=300).results[0].win_rate > 0.8
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")
    assert EventAccumulator(str(tmp_path / "tensorboard")).Reload().Scalars("main/win_rate/random")


def test_a_seed_and_a_number_of_steps_give_the_same_bot_on_any_number_of_cores(tmp_path, monkeypatch):
    for name, seed, cores in (("a", 1, 1), ("b", 1, 3), ("c", 2, 1)):
        monkeypatch.setattr(workers, "usable_cores", lambda cores=cores: cores)
        train("bidding", tmp_path / name, steps=512, seed=seed, players=[2, 4], **SMALL)
    a, b, c = (read_tensors(tmp_path / name / "bot.safetensors", "bot")[0]["bidder.outputs.weight"] for name in "abc")
    assert torch.equal(a, b) and not torch.equal(a, c)


def test_ctrl_c_saves_and_resume_finishes_the_budget_with_the_optimizer_intact(tmp_path):
    def interrupt(run):
        if run.steps == 512:
            raise KeyboardInterrupt

    def updates():
        return read_tensors(tmp_path / "checkpoint.safetensors", "checkpoint")[0]["main/optimizer.0.step"]

    with pytest.raises(KeyboardInterrupt):
        train("bidding", tmp_path, steps=1024, progress=interrupt, imitation=0, **SMALL)
    seen, before = [], updates()
    train("bidding", tmp_path, resume=True, progress=lambda run: seen.append(run.steps))
    assert seen == [768, 1024] and updates() == 2 * before > 0
    assert train("bidding", tmp_path, resume=True).steps == 1024
    assert train("bidding", tmp_path, resume=True, steps=256).steps == 1280


def test_a_killed_run_resumes_from_its_last_checkpoint(tmp_path):
    folder = RunFolder(tmp_path)
    program = "from wizardkit.training import trainer; trainer._SECONDS_BETWEEN_SAVES = 0.5; "
    program += f"trainer.train('bidding', {str(tmp_path)!r}, minutes=5, **{SMALL})"
    with subprocess.Popen([sys.executable, "-c", program]) as process:
        try:
            while process.poll() is None and not (folder.checkpoint.exists() and folder.read_run().steps):
                time.sleep(0.2)
            with pytest.raises(WizardkitError, match="Another run is training"):
                train("bidding", tmp_path, resume=True)
        finally:
            process.kill()
    assert process.returncode == -signal.SIGKILL
    reached = folder.read_run().steps
    assert train("bidding", tmp_path, resume=True, steps=256).steps == reached + 256


def test_resume_writes_the_bot_and_curve_that_a_kill_at_the_very_end_left_out(tmp_path):
    train("bidding", tmp_path, steps=256, **SMALL)
    whole = read_tensors(tmp_path / "bot.safetensors", "bot")[0]
    for name in ("bot.safetensors", "curve.png"):
        (tmp_path / name).unlink()
    assert train("bidding", tmp_path, resume=True).steps == 256
    again = read_tensors(tmp_path / "bot.safetensors", "bot")[0]
    assert all(torch.equal(again[name], whole[name]) for name in whole) and (tmp_path / "curve.png").exists()


def test_a_run_that_ends_while_another_is_starting_is_not_written_over(tmp_path, monkeypatch):
    def overtaken(*arguments):
        monkeypatch.setattr(trainer, "Learner", learner)
        train("bidding", tmp_path, steps=256, **SMALL)
        return learner(*arguments)

    learner = trainer.Learner
    monkeypatch.setattr(trainer, "Learner", overtaken)
    with pytest.raises(WizardkitError, match="already holds a run"):
        train("bidding", tmp_path, steps=512, **SMALL)
    assert RunFolder(tmp_path).read_run().steps == 256


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_under_the_logs_stops_the_run_at_its_last_whole_round(tmp_path):
    def fill(_):
        (log,) = (tmp_path / "tensorboard").iterdir()
        log.unlink()
        log.symlink_to("/dev/full")

    with pytest.raises(WizardkitError, match="Make room"):
        train("bidding", tmp_path, steps=1024, progress=fill, **SMALL)
    assert RunFolder(tmp_path).read_run().steps == 256


def test_a_bot_that_claims_endless_layers_is_refused_without_building_them(tmp_path):
    tensors, metadata = read_tensors(Path(__file__).parent.parent / "samples" / "bot-v1.safetensors", "bot")
    architecture = json.dumps(json.loads(metadata["architecture"]) | {"depth": 10**9})
    write_tensors(tmp_path / "bot.safetensors", tensors, metadata | {"architecture": architecture})
    with pytest.raises(WizardkitError, match="do not fit"):
        load_bot("bidding", tmp_path / "bot.safetensors")


@pytest.mark.parametrize(("version", "network"), [(1, "bidding-cards"), (2, "bidding-auctions")])
def test_a_stored_run_resumes_with_its_network_weights_and_curve(tmp_path, version, network):
    folder = RunFolder(tmp_path)
    shutil.copy(Path(__file__).parent.parent / "samples" / f"checkpoint-v{version}.safetensors", folder.checkpoint)
    stored, before = read_tensors(folder.checkpoint, "checkpoint")[0], folder.read_run()
    train("bidding", tmp_path, resume=True)
    kept = read_tensors(folder.checkpoint, "checkpoint")[0]
    assert kept and all(torch.equal(kept[name], each) for name, each in stored.items() if name.startswith("main/"))
    run = train("bidding", tmp_path, resume=True, steps=256)
    assert run.steps >= before.steps + 256 > 256 and run.curve[: len(before.curve)] == before.curve
    assert run.config.network == network and run.format_version == 2


def test_a_version_1_runs_league_games_go_to_self_play():
    config = {"game": "duel", "opponents": ["self", "heuristic", "past", "exploiter"], "pool_size": 12}
    run = Run.model_validate_json(json.dumps({"format_version": 1, "config": config, "roster": {"pool": []}}))
    assert run.config.opponents == ("self", "heuristic", "self", "self") and run.config.network == "duel-words"


def test_mistakes_are_refused_and_no_run_is_lost(tmp_path, refused):
    start = ("train", "bidding", "--out", tmp_path / "run")
    assert "no run to resume" in refused(*start, "--resume")
    assert "not both" in refused(*start, "--minutes", 1, "--steps", 1)
    assert "more than 0" in refused(*start, "--minutes", "nan")
    assert "2 to 6 players" in refused(*start, "--players", 9)
    assert "Unknown game" in refused("train", "chess", "--out", tmp_path / "run")
    assert not (tmp_path / "run").exists()
    train("bidding", tmp_path / "run", steps=256, **SMALL)
    assert "Add --resume" in refused(*start)
    assert "has players = (2,)" in refused(*start, "--resume", "--players", 3)
    (tmp_path / "run" / "checkpoint.safetensors").write_bytes(b"oops")
    assert "damaged" in refused(*start, "--resume")


@pytest.mark.parametrize("layers", [{}, {"net_arch": [32, 16, 8], "activation_fn": torch.nn.ReLU}, {"net_arch": []}])
def test_a_users_own_model_becomes_a_bot_that_chooses_as_it_does(tmp_path, layers):
    env = gymnasium.make("wizardkit/Bidding-v0")
    model = MaskablePPO("MlpPolicy", env, n_steps=64, policy_kwargs=layers, seed=0).learn(64)
    save_bot(model, tmp_path / "mine.safetensors", game="bidding")
    observations = torch.from_numpy(env.reset(seed=1)[0][None])
    ours = load_bot("bidding", tmp_path / "mine.safetensors").network(observations)[0].softmax(1)
    np.testing.assert_allclose(
        ours.detach(), model.policy.get_distribution(observations).distribution.probs.detach(), 1e-4
    )
    assert arena("bidding", [tmp_path / "mine.safetensors", "random"], games=4).games == 4


def test_a_model_that_would_play_differently_is_refused(tmp_path):
    with pytest.raises(WizardkitError, match="VecNormalize"):
        save_bot(MaskablePPO("MlpPolicy", VecNormalize(sb3_vec_env("bidding", 1))), tmp_path / "x", game="bidding")
    MaskablePPO("MlpPolicy", VecNormalize(sb3_vec_env("bidding", 1)), n_steps=64).learn(64).save(tmp_path / "m.zip")
    with pytest.warns(UserWarning, match="VecNormalize"):
        save_bot(MaskablePPO.load(tmp_path / "m.zip"), tmp_path / "x", game="bidding")
    with pytest.raises(WizardkitError, match="not those of bidding"):
        save_bot(MaskablePPO("MlpPolicy", "CartPole-v1"), tmp_path / "x", game="bidding")


def test_a_run_keeps_its_cards_and_takes_the_size_of_the_bot_that_it_starts_from(command, tmp_path):
    deck, out = tmp_path / "deck.csv", tmp_path / "run"
    deck.write_text(command("cards", "export", "bidding").out.replace("Oak Wand", "Oak Spatula"))
    first = train("bidding", out, steps=1, cards=deck, start_from="champion", games_at_once=8, rollout_steps=4)
    deck.unlink()
    assert train("bidding", out, steps=1, resume=True).steps > first.steps
    assert "Oak Spatula" in (out / "cards-in-use.csv").read_text()
