PYTHON ?= python3
BIN := .venv/bin
ASSIGNMENTS := gradients deep_rl

.PHONY: demo test lint templates benchmark

demo: .venv/.installed
	$(BIN)/grader demo

test: .venv/.installed-dev
	$(BIN)/pytest -n 2 --dist loadfile -q

lint: .venv/.installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

templates: .venv/.installed
	for name in $(ASSIGNMENTS); do \
	  rm -rf student_template/$$name && $(BIN)/grader template $$name --out student_template/$$name || exit 1; \
	done

benchmark: .venv/.installed .venv/peers/.installed
	$(BIN)/python -m benchmarks.throughput --peers .venv/peers $(ARGS)

.venv/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -c constraints.txt -e .
	touch $@

.venv/.installed-dev: .venv/.installed
	$(BIN)/pip install -q -c constraints.txt -e ".[dev]"
	touch $@

# The other graders get an environment of their own, so that their packages do not slow ours.
.venv/peers/.installed: benchmarks/peers.txt constraints.txt
	$(PYTHON) -m venv .venv/peers
	.venv/peers/bin/pip install -q -c constraints.txt -r benchmarks/peers.txt -e .
	touch $@
