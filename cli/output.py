"""Results go to standard output; progress and warnings go to standard error. Neither reads markup."""

import json

from rich.console import Console

results = Console(markup=False, emoji=False, highlight=False)
notices = Console(markup=False, emoji=False, highlight=False, stderr=True)


def print_json(record: object) -> None:
    print(json.dumps(record), flush=True)
