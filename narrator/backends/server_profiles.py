"""Learning a model's profile from its server, which costs no tokens. Each kind of server has its own way of telling."""

import re
from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import urlencode

from .addresses import is_private, origin, root_of
from .base import ModelError
from .model_names import always_thinks, parameters_in
from .profile import ROOMY_CONTEXT, Level, Profile, Reasoning, level_for
from .server_link import Link
from .server_requests import EFFORT, TEMPLATE_SWITCH

UNSTATED_CONTEXT = 32_000
# The least that Ollama and LM Studio load a model with by default.
_UNLOADED_CONTEXT = 4096
_CONTEXT_FIELDS = ("max_model_len", "context_length", "context_window", "max_context_length", "max_input_tokens")


@dataclass
class _Facts:
    parameters: float | None = None
    context: int | None = None
    prefill: bool = False
    thinks: bool = False
    hushed_by: str | None = None
    settled: bool = True


def learn_profile(link: Link, model: str, setting: Level | Literal["auto"]) -> tuple[Profile, bool]:
    """The profile, and whether it is settled. It is not if the server is down, or has yet to load the model."""
    try:
        listing = link.listing()
    except ModelError:
        entry, facts = {}, _Facts(settled=False)
    else:
        entry = entry_for(model, listing) or {}
        facts = _ask(link, model, entry)
    names = (entry.get("root"), entry.get("hugging_face_id"), entry.get("id"), model)
    sizes = (parameters_in(name) for name in names if isinstance(name, str))
    level = level_for(setting, parameters := facts.parameters or next(filter(None, sizes), None))
    reasoning: Reasoning = "marked" if facts.thinks else "unopened" if always_thinks(model) else "unknown"
    profile = Profile(
        level,
        facts.context or (UNSTATED_CONTEXT if level == "capable" else ROOMY_CONTEXT),
        prefill=facts.prefill and reasoning == "unknown",
        remote=True,
        paid=link.has_key or not is_private(link.url),
        parameters=parameters,
        reasoning=reasoning,
        hushed_by=frozenset(filter(None, [facts.hushed_by or (EFFORT if facts.thinks else None)])),
    )
    return profile, facts.settled


def entry_for(model: str, listing: dict[str, dict[str, Any]]) -> dict[str, Any] | None:
    """Ollama lists llama3.2 as llama3.2:latest, and Google puts models/ first. llama.cpp's one model takes any name."""
    entries = [listing[name] for name in (model, f"{model}:latest", f"models/{model}") if name in listing]
    only = [entry for entry in listing.values() if len(listing) == 1 and _is_llama_cpp(entry)]
    return next(iter(entries + only), None)


def _ask(link: Link, model: str, entry: dict[str, Any]) -> _Facts:
    root = root_of(link.url)
    if _is_llama_cpp(entry):
        return _llama_cpp(link.look_up(f"{root}/props?{urlencode({'model': model})}"), entry)
    if (listed := _listed(entry)).context:
        return listed
    if ":" in str(entry.get("id")) or entry.get("owned_by") == "library":
        return _ollama(link, root, str(entry["id"])) or listed
    if is_private(link.url) or entry.get("owned_by") == "organization_owner":
        return _lm_studio(link, root, model) or listed
    return listed


def _listed(entry: dict[str, Any]) -> _Facts:
    """vLLM, OpenRouter, Groq and others say it in the listing itself."""
    contexts = [*(entry.get(name) for name in _CONTEXT_FIELDS), _at(entry, "top_provider", "context_length")]
    return _Facts(
        context=_least(*contexts),
        thinks="reasoning" in _items(entry, "supported_parameters"),
        hushed_by=TEMPLATE_SWITCH if "max_model_len" in entry else None,
    )


def _is_llama_cpp(entry: dict[str, Any]) -> bool:
    return entry.get("owned_by") == "llamacpp" or bool(_at(entry, "meta", "n_params"))


def _llama_cpp(props: Any, entry: dict[str, Any]) -> _Facts:
    """The context in /props is one slot's share, which is what a request gets."""
    context = _least(_at(props, "default_generation_settings", "n_ctx")) or _least(_at(entry, "meta", "n_ctx"))
    size = _least(_at(entry, "meta", "n_params"))
    return _Facts(
        size or parameters_in(str(_at(props, "model_path"))),
        context or _least(_at(entry, "meta", "n_ctx_train"), ROOMY_CONTEXT),
        prefill=True,
        hushed_by=TEMPLATE_SWITCH,
        settled=bool(context),
    )


def _ollama(link: Link, root: str, name: str) -> _Facts | None:
    """A model runs with far less context than it was trained for, and only /api/ps says how much."""
    shown = link.look_up(f"{root}/api/show", {"model": name})
    if not (_at(shown, "details") or _at(shown, "model_info")):
        return None
    info = shown.get("model_info")
    trained = _least(_at(info, f"{_at(info, 'general.architecture')}.context_length"))
    running = (each for each in _items(link.look_up(f"{root}/api/ps"), "models") if _at(each, "name") == name)
    loaded = _least(*(each.get("context_length") for each in running))
    own = re.search(r"\bnum_ctx\s+([0-9]{1,9})", str(shown.get("parameters")))
    hosted = bool(shown.get("remote_host")) or name.endswith("cloud") or origin(root)[1] == "ollama.com"
    expected = int(own[1]) if own else loaded or _UNLOADED_CONTEXT
    return _Facts(
        _least(_at(info, "general.parameter_count")) or parameters_in(str(_at(shown, "details", "parameter_size"))),
        trained if hosted else _least(expected, trained),
        thinks="thinking" in _items(shown, "capabilities"),
        settled=bool(hosted or own or loaded),
    )


def _lm_studio(link: Link, root: str, model: str) -> _Facts | None:
    for each in _items(link.look_up(f"{root}/api/v1/models"), "models"):
        instances = _items(each, "loaded_instances")
        if model in (_at(each, "key"), *(_at(instance, "id") for instance in instances)):
            loaded = _least(*(_at(instance, "config", "context_length") for instance in instances))
            return _Facts(
                parameters_in(str(each.get("params_string"))),
                loaded or _least(each.get("max_context_length"), _UNLOADED_CONTEXT),
                thinks=bool(_at(each, "capabilities", "reasoning")),
                settled=bool(loaded),
            )
    for each in _items(link.look_up(f"{root}/api/v0/models"), "data"):  # Before version 0.4.
        if _at(each, "id") == model and "max_context_length" in each:
            loaded = _least(each.get("loaded_context_length"))
            context = loaded or _least(each["max_context_length"], _UNLOADED_CONTEXT)
            return _Facts(context=context, settled=bool(loaded))
    return None


def _at(data: Any, *path: str) -> Any:
    for name in path:
        data = data.get(name) if isinstance(data, dict) else None
    return data


def _items(data: Any, name: str) -> list[Any]:
    return found if isinstance(found := _at(data, name), list) else []


def _least(*numbers: Any) -> int | None:
    """Of those that are counts. Servers give 0 or null for what they do not know."""
    return min((number for number in numbers if type(number) is int and number > 0), default=None)
