"""Finding a model's files: from the cache if they are there, otherwise from the Hugging Face Hub."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.request import getproxies

from ..core import WizardkitError
from ..core.files import DISK_FULL
from .backends.addresses import with_socks_version
from .background import is_background, run_module
from .pins import PINS

INSTALLER = f"{__package__}.backends.install"


def switch_off_telemetry() -> None:
    """These libraries read their switches when they are imported, so call this first."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def is_offline() -> bool:
    switch_off_telemetry()
    from huggingface_hub import constants

    return constants.HF_HUB_OFFLINE


def own_folder(name: str) -> Path | None:
    folder = Path(os.path.expanduser(name))  # noqa: PTH111 (Path.expanduser raises on an unknown user)
    return folder if os.path.isdir(folder) else None  # noqa: PTH112 (Path.is_dir raises on a name that is too long)


def cached_model(name: str) -> Path | None:
    """The folder that holds all of the model `name`, if there is one. Never touches the network."""
    if folder := own_folder(name):
        return folder
    switch_off_telemetry()
    from huggingface_hub import try_to_load_from_cache

    # One that is here already is not fetched again for the sake of its revision.
    for revision in (*([PINS[name].revision] if name in PINS else []), "main"):
        try:
            config = try_to_load_from_cache(name, "config.json", revision=revision)
        except (ValueError, OSError):
            return None
        if isinstance(config, str) and _is_complete(Path(config).parent):
            return Path(config).parent
    return None


def fetch_model(name: str, notify: Callable[[str], None]) -> Path:
    """The folder of a model given by its Hugging Face name or its path. A first download says how large it is."""
    if is_background() and not cached_model(name):
        run_module(INSTALLER, [name], notify)  # A process can be stopped at once, and a thread cannot.
    if folder := cached_model(name):
        return folder
    with _using_the_hub(name):
        from .hub import Download

        return Download(name).run(notify)


def download_size(name: str) -> float:
    """The hub is asked only about a model that the user has named."""
    if name in PINS:
        return PINS[name].size
    with _using_the_hub(name):
        from .hub import Download

        return Download(name).size


@contextmanager
def _using_the_hub(name: str) -> Iterator[None]:
    if name.startswith((".", "/", "~")) or "\\" in name:
        raise WizardkitError(f"There is no model folder at {name[:200]}. Check the path.")
    switch_off_telemetry()
    _spell_out_proxies()
    from huggingface_hub import errors

    try:
        yield
    except errors.GatedRepoError as error:
        raise WizardkitError(f"{name} is gated. Accept its terms on huggingface.co and set HF_TOKEN.") from error
    except (errors.HFValidationError, errors.RepositoryNotFoundError) as error:
        raise _no_such_model(name) from error
    except WizardkitError:
        raise
    except Exception as error:  # The hub passes on the errors of whichever HTTP client it uses.
        raise _explain(name, error) from error


def _spell_out_proxies() -> None:
    """The hub's clients take their proxies from the environment, and fail if any of them starts with socks://."""
    for variable, proxy in list(os.environ.items()):
        if variable.lower().endswith("_proxy"):
            os.environ[variable] = with_socks_version(proxy)


def _is_complete(folder: Path) -> bool:
    """An interrupted download leaves some of the files in place."""
    index = folder / "model.safetensors.index.json"
    weights = set(json.loads(index.read_bytes())["weight_map"].values()) if index.exists() else {"model.safetensors"}
    has_vocabulary = any((folder / name).exists() for name in ("tokenizer.json", "tokenizer.model", "vocab.txt"))
    return has_vocabulary and all((folder / name).exists() for name in (*weights, "tokenizer_config.json"))


def _no_such_model(name: str) -> WizardkitError:
    return WizardkitError(
        f"Cannot find the model {name[:80]!r}. Give a Hugging Face name, a folder, openai:NAME or scripted."
    )


def _explain(name: str, error: BaseException) -> WizardkitError:
    cause: BaseException | None = error
    while cause:
        if getattr(getattr(cause, "response", None), "status_code", None) in (401, 403, 404):
            return _no_such_model(name)
        if isinstance(cause, OSError) and cause.strerror and (cause.filename or cause.errno in DISK_FULL):
            return WizardkitError(f"Cannot store {name}: {cause.strerror}. Make room, or point HF_HOME elsewhere.")
        cause = cause.__cause__
    by_proxy = getproxies().keys() & {"https", "all"}
    cure = "Check your connection and the proxy in HTTPS_PROXY or ALL_PROXY"
    cure = cure if by_proxy else "Connect to the internet once"
    return WizardkitError(
        f"{name} is not on this computer and cannot be downloaded now. "
        f"{cure}, or play without a model: --model scripted."
    )
