PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready
# The release that the tests and the published figures use.
TORCH := torch==2.13.0
PACKAGES := agents cli core envs games narrator prompts table training

.PHONY: setup play demo test lint types check

setup: $(READY)

$(READY): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "wizardkit needs Python 3.11 or later: try make PYTHON=python3.11")'
	@echo "Setting up .venv. The first time, this takes a few minutes."
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet $(TORCH) --editable '.[dev]'
	@touch $@

play: $(READY)
	@$(BIN)/wizardkit

demo: $(READY)
	@$(BIN)/wizardkit demo

test: $(READY)
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

# The checkout is the package, so mypy sees it through a link with the package's name.
types: $(READY)
	@mkdir -p .venv/typecheck && ln -sfn "$(CURDIR)" .venv/typecheck/wizardkit
	cd .venv/typecheck && ../bin/mypy --config-file wizardkit/pyproject.toml $(PACKAGES:%=-p wizardkit.%)

check: lint types test
