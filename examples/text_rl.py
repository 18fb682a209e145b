"""Reinforcement learning of a small language model on a text environment, from public names alone.

    python examples/text_rl.py slap --steps 8

Each step deals a game, samples several replies to its first question, plays each in a copy of the game, and makes those
that earned more than the rest likelier: REINFORCE with the group's mean as its baseline. A reply is scored by its own
reward alone, so this teaches a model to answer legally. To teach it to win, play each copy on to its end.
"""

import argparse
from copy import deepcopy
from functools import partial
from inspect import signature

import torch
from torch.distributions import Categorical
from transformers import AutoModelForCausalLM, AutoTokenizer, DynamicCache

from wizardkit.envs import text_env

CUE = "MOVE:"


def sample(model, tokenizer, prompt, count, length):
    """Replies of one line, and the log-probability of each. The long prompt is read once, without gradients."""
    tokens, counted = prompt[:, -1:].expand(count, 1), torch.ones(count, 1, dtype=torch.bool)
    cache = DynamicCache()
    # transformers is renaming this keyword.
    read = partial(model, **{"cache" if "cache" in signature(model.forward).parameters else "past_key_values": cache})
    with torch.no_grad():
        read(prompt[:, :-1], logits_to_keep=1)
        cache.batch_repeat_interleave(count)
        for _ in range(length):
            token = Categorical(logits=read(tokens[:, -1:]).logits).sample()
            ends = [["\n" in text or text == tokenizer.eos_token] for text in tokenizer.batch_decode(token)]
            tokens = torch.cat([tokens, token], dim=1)
            counted = torch.cat([counted, counted[:, -1:] & ~torch.tensor(ends)], dim=1)
        cache.crop(-length)
    log_probabilities = Categorical(logits=read(tokens[:, :-1]).logits).log_prob(tokens[:, 1:])
    replies = tokenizer.batch_decode([row[kept][1:] for row, kept in zip(tokens, counted, strict=True)])
    return replies, (log_probabilities * counted[:, :-1]).sum(dim=1)


def train(model, tokenizer, game, *, steps, group=8, length=6, learning_rate=2e-5, seed=0):
    """Yields each step's mean reward and share of legal replies."""
    torch.manual_seed(seed)
    env = text_env(game, model="scripted", seat=1, history=0)
    optimizer = torch.optim.Adam(model.parameters(), learning_rate)
    for step in range(steps):
        _, info = env.reset(seed=seed + step)
        text = tokenizer.apply_chat_template(info["messages"], tokenize=False, add_generation_prompt=True)
        prompt = tokenizer(text + CUE, return_tensors="pt").input_ids
        replies, log_probabilities = sample(model, tokenizer, prompt, group, length)
        results = [deepcopy(env).step(CUE + reply) for reply in replies]
        rewards = torch.tensor([reward for _, reward, *_ in results])
        if rewards.std() > 0:
            advantages = (rewards - rewards.mean()) / rewards.std()
            optimizer.zero_grad()
            (-advantages * log_probabilities).mean().backward()
            optimizer.step()
        yield rewards.mean().item(), 1 - sum(result[4]["illegal_action"] for result in results) / group


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--steps", type=int, default=8)
    parser.add_argument("--out", help="a folder for the trained model")
    arguments = parser.parse_args()
    model = AutoModelForCausalLM.from_pretrained(arguments.model, dtype=torch.float32)
    tokenizer = AutoTokenizer.from_pretrained(arguments.model)
    for step, (reward, legal) in enumerate(train(model, tokenizer, arguments.game, steps=arguments.steps), 1):
        print(f"step {step}: mean reward {reward:+.3f}, {legal:.0%} legal", flush=True)
    if arguments.out:
        model.save_pretrained(arguments.out)
        tokenizer.save_pretrained(arguments.out)
