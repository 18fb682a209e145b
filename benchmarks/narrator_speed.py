"""How fast the default narrator is beside plain float32 transformers, and how much memory it holds.

Usage: python benchmarks/narrator_speed.py [--cases 8] [--baseline-cases 2]

The baseline reads the same prompt with no cache and writes the same line's number of tokens with `generate`.
It needs about 14 GB, and is loaded after the narrator's memory has been measured.
"""

import argparse
import resource
import sys
import time
from statistics import mean, median

from wizardkit.narrator import DISCS, Narrator, sample_jobs
from wizardkit.narrator.backends.selection import DEFAULT_MODEL
from wizardkit.narrator.downloads import fetch_model
from wizardkit.narrator.resolve import resolve_job
from wizardkit.prompts import Prompts

TURNS = [
    ("I shrink the dragon until it fits in my pocket", "A dragon is asleep on top of the school bus.", "Zed"),
    ("Fireball", "Skeletons are marching out of the gym cupboard.", "Priya"),
    ("summon a rubber duck big enough to plug the hole", "The swimming pool is leaking into the dorms.", "Barnaby"),
    ("make the floor sticky so the thief cant run", "A goblin is running off with the trophy.", "Hazel"),
    ("I hypnotise the bees into doing ballet", "Bees have swarmed the talent show.", "Hugo"),
]
SPELLS = ["goose cannon", "wall of soup", "sleepy fog", "iron the quickly", "mirror shield", "tiny thunder"]


def turn(number: int) -> tuple[str, str, str, str]:
    spell, scene, caster = TURNS[number % len(TURNS)]
    return spell, DISCS[number % len(DISCS)], scene, caster


def time_resolution(narrator: Narrator, number: int) -> tuple[float, float, str]:
    """Seconds to the first words shown and to the whole screened line, and the line."""
    start, moments = time.perf_counter(), []
    line = narrator.resolve(*turn(number), show=lambda _: moments.append(time.perf_counter() - start))
    return moments[0], moments[-1], line.text


def time_ruling(narrator: Narrator, spell: str) -> float:
    start = time.perf_counter()
    narrator.judge(spell)
    return time.perf_counter() - start


def time_baseline(lines: list[str]) -> list[float]:
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    folder = fetch_model(DEFAULT_MODEL, print)
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    model.generate(**tokenizer("Warm up", return_tensors="pt"), max_new_tokens=2)
    seconds = []
    for number, line in enumerate(lines):
        messages = Prompts().conversation("resolve", {"style": "", **resolve_job(*turn(number)).facts})
        prompt = tokenizer.apply_chat_template(messages, add_generation_prompt=True, return_tensors="pt")
        length = len(tokenizer.encode(line))
        start = time.perf_counter()
        model.generate(**prompt, min_new_tokens=length, max_new_tokens=length)
        seconds.append(time.perf_counter() - start)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=8)
    parser.add_argument("--baseline-cases", type=int, default=2)
    options = parser.parse_args()

    narrator = Narrator(DEFAULT_MODEL, seed=0)
    narrator.prepare(*sample_jobs()).join()
    narrator.resolve("Gust", "overcast")
    narrator.judge("ice wall")
    openings, wholes, lines = zip(*(time_resolution(narrator, number) for number in range(options.cases)), strict=True)
    ruling = median(time_ruling(narrator, spell) for spell in SPELLS)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"resolution: median {median(wholes):.1f} s, mean {mean(wholes):.1f} s")
    print(f"first words shown after: {median(openings):.2f} s")
    print(f"ruling: {ruling:.2f} s, {median(wholes) / ruling:.0f}x faster than a resolution")
    print(f"peak memory with writer and judges: {peak / 1e9:.1f} GB", flush=True)

    if options.baseline_cases:
        baseline = mean(time_baseline(list(lines[: options.baseline_cases])))
        print(f"float32 transformers: mean {baseline:.1f} s, so the narrator is {baseline / mean(wholes):.1f}x faster")


if __name__ == "__main__":
    main()
