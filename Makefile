PYTHON ?= python3
BIN := .venv/bin
STARTED := .venv/started
PLAYABLE := .venv/playable
READY := .venv/ready
LOWEST ?= .venv/lowest
# The release that the tests and the published figures use.
TORCH := torch==2.13.0
CPU_TORCH_INDEX ?= https://download.pytorch.org/whl/cpu
# Files are handed out in the order that tests/conftest.py gives them.
PYTEST := $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder
PACKAGES := agents cli core envs games narrator prompts table testing training

.PHONY: setup play demo quick test lint types check lowest

# On Linux, PyPI's torch brings 3 GB of CUDA. Without an NVIDIA GPU, this gives the pip in $(1) a CPU build of $(2)
# first, unless it has that release already or can find it on the disk.
define cpu_torch
	@if [ "$$(uname -s)" = Linux ] && ! nvidia-smi --list-gpus >/dev/null 2>&1; then \
	  echo "There is no NVIDIA GPU, so torch is installed without CUDA."; \
	  $(1) install --no-deps --no-index $(2) 2>/dev/null \
	    || $(1) install --no-deps --retries 1 --index-url $(CPU_TORCH_INDEX) $(2) \
	    || echo "That build cannot be had, so the usual one is used. It is about 3 GB with its CUDA libraries."; \
	fi
endef

setup: $(READY)

$(STARTED): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "wizardkit needs Python 3.11 or later: try make PYTHON=python3.11")'
	@echo "Setting up .venv. The first time, this takes a few minutes."
	$(PYTHON) -m venv .venv
	$(call cpu_torch,$(BIN)/pip,$(TORCH))
	@touch $@

$(PLAYABLE): $(STARTED)
	$(BIN)/pip install $(TORCH) --editable .
	@touch $@

$(READY): $(STARTED)
	$(BIN)/pip install $(TORCH) --editable '.[dev]'
	@touch $(PLAYABLE) $@

play: $(PLAYABLE)
	@$(BIN)/wizardkit

demo: $(PLAYABLE)
	@$(BIN)/wizardkit demo

quick: $(READY)
	$(PYTEST) -m "not slow"

test: $(READY)
	$(PYTEST)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

# The checkout is the package, so mypy sees it through a link with the package's name.
types: $(READY)
	@mkdir -p .venv/typecheck && ln -sfn "$(CURDIR)" .venv/typecheck/wizardkit
	cd .venv/typecheck && ../bin/mypy --config-file wizardkit/pyproject.toml $(PACKAGES:%=-p wizardkit.%)

check: lint types test

# The tests, or those in TESTS, with every dependency at its lower bound. This is too slow for CI.
lowest:
	test -x $(LOWEST)/bin/python || $(PYTHON) -m venv $(LOWEST)
	sed 's/\[[a-z]*\]>=/>=/; s/>=/==/g' pyproject.toml | grep -oE '[a-z0-9_-]+==[0-9.]+' | grep -v setuptools >$(LOWEST)/bounds.txt
	$(call cpu_torch,$(LOWEST)/bin/python -m pip,$$(grep ^torch== $(LOWEST)/bounds.txt))
	$(LOWEST)/bin/python -m pip install --constraint $(LOWEST)/bounds.txt --editable '.[dev]'
	$(LOWEST)/bin/python -m pytest $(TESTS)
