"""Download a model and convert it if asked: `python -m wizardkit.narrator.backends.install NAME [onnx]`."""

import sys

from ...core import WizardkitError
from ..background import end_with_parent
from ..downloads import fetch_model, switch_off_telemetry
from .conversion import convert_once

if __name__ == "__main__":
    end_with_parent()
    switch_off_telemetry()
    try:
        (convert_once if sys.argv[2:] == ["onnx"] else fetch_model)(sys.argv[1], print)
    except WizardkitError as error:
        print(f"error: {error}")
        sys.exit(2)
