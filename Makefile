# Each target sets up all that it needs in .venv.

PYTHON ?= python3
PROGRAM ?= three-in-a-row
BIN := .venv/bin

.PHONY: play test test-compiled test-editors test-browser lint bench bench-web wheel vsix clean

play: .venv/to-play
	$(BIN)/zxbas play "$(PROGRAM)"

test: .venv/to-develop
	$(BIN)/pytest --numprocesses auto --quiet

test-compiled: wheel
	.ci/compiled

test-editors: .venv/to-play
	.ci/editors

test-browser:
	.ci/browser

lint: .venv/to-develop
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/to-develop
	$(BIN)/python -m compileall -q display interpreter zxbas
	missed=0; for name in speed machine_code spectrum_128 start_up commands scaling history debugging exports diagnostics; do \
		$(BIN)/python -m bench.$$name || missed=1; \
	done; exit $$missed

# Compiled with mypyc, so it needs a C compiler.
wheel: .venv/to-play
	rm -rf build/lib.* dist/zxbas-*.whl
	ZXBAS_COMPILE=1 $(BIN)/pip wheel --quiet --no-deps --wheel-dir dist .

vsix:
	cd editors/vscode && npm install --no-audit --no-fund --ignore-scripts && npm run vsix

# After test-browser, which installs Chromium and Pyodide.
bench-web: .venv/to-browse
	$(BIN)/python -m bench.web

clean:
	rm -rf .venv build dist *.egg-info tests/browser/node_modules editors/vscode/dist editors/vscode/node_modules

.venv/to-play: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/to-develop: .venv/to-play
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@

.venv/to-browse: .venv/to-develop
	$(BIN)/pip install --quiet --editable ".[browser]"
	touch $@
