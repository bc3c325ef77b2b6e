PYTHON ?= python3
# Found before .venv is on the PATH, since a half-made one is about to be cleared.
override PYTHON := $(shell $(PYTHON) -c "import sys; print(getattr(sys, '_base_executable', sys.executable))")
WORKERS ?= logical
READY := .venv/ready
export PATH := $(CURDIR)/.venv/bin:$(PATH)

.PHONY: book serve test test-site lab notebooks pdf bench

book: $(READY) _build/runtime
	rm -rf _build/html _build/.doctrees
	.venv/bin/jupyter-book build -W -n --keep-going .

serve: book
	@echo "Open http://localhost:8000"
	.venv/bin/python -m http.server --bind 127.0.0.1 --directory _build/html 8000

_build/runtime: $(wildcard web/*.js web/*.json web/*.py web/*.txt) | $(READY)
	@.venv/bin/python web/build.py $@

# Without bytecode files, each notebook and subprocess would compile the package's source again.
test: export PYTHONDONTWRITEBYTECODE :=
# The workers already fill the cores, and idle OpenBLAS threads busy-wait.
test: export OPENBLAS_NUM_THREADS := 1
# A notebook's cells share a kernel, so --dist loadfile keeps each file on one worker.
test: $(READY)
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy
	.venv/bin/pytest -q --numprocesses $(WORKERS) --maxprocesses 8 --dist loadfile \
		--nbval --nbval-current-env --nbval-cell-timeout 300 tests sudokumath book/*.ipynb

test-site: book
	.venv/bin/pytest -q tests/site

lab: $(READY)
	.venv/bin/jupyter lab --config tools/lab/config.py

notebooks: $(READY)
	.venv/bin/python tools/notebooks.py $(ARGS)
	.venv/bin/python tools/draw.py

pdf: $(READY)
	rm -rf _build/latex _build/.doctrees
	.venv/bin/jupyter-book build -W -n --keep-going --builder pdflatex .

bench: $(READY)
	.venv/bin/python benchmarks/run.py $(ARGS)

$(READY): requirements.txt pyproject.toml
	@"$(PYTHON)" -c 'import sys; sys.version_info >= (3, 15) or sys.exit("This needs Python 3.15 or later: try make PYTHON=python3.15")'
	"$(PYTHON)" -m venv --clear .venv
	.venv/bin/python -m pip install -q -r requirements.txt
	.venv/bin/python -c "import matplotlib.font_manager"  # or a notebook prints a notice about fonts
	touch $@
