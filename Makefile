PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed
UNFINISHED := .venv/.unfinished
TOOLS := .venv/.tools-installed
PYODIDE := node_modules/.wheels
NOTEBOOKS ?=
DECKS ?=
ACCEPT :=
PORT ?= 8000

# Sphinx writes this file last, so it dates the site.
SITE := _build/html/objects.inv
SOURCES := _config.yml _toc.yml start.ipynb README.md $(wildcard LICENSE*) \
	$(shell find _ext _static chapters docs helpers pages slides -type f \
		-not -path '*/__pycache__/*' -not -path '*/.*')

# Kernels and tools that start other tools must find this environment first.
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: book python slides figures pdf test sweep quick serve lab refresh claims lint bench
.DELETE_ON_ERROR:

book:
	rm -f $(SITE)
	$(MAKE) --no-print-directory $(SITE)

# A warm build does not notice a broken link, so start from nothing. Without npm, the
# build goes ahead, and says that it left out Python in the page. Slides then scroll.
$(SITE): $(READY) $(SOURCES) $(if $(shell command -v npm),$(PYODIDE))
	rm -rf _build/html _build/.doctrees
	$(BIN)/jupyter-book build --warningiserror --nitpick --keep-going .

python: $(PYODIDE)

$(PYODIDE): package-lock.json _ext/live_exercises/wheels.txt | $(READY)
	$(BIN)/python scripts/fetch_python.py

slides: $(READY) $(PYODIDE)
	$(BIN)/python _ext/make_slides.py $(DECKS)

figures: $(READY)
	$(BIN)/python -m _ext.printing.drawings

pdf: $(READY)
	$(BIN)/python _ext/print_edition.py

# Each worker has one core, on which more threads would only get in each other's way.
# The tests start hundreds of Pythons, so bytecode is kept even where that is turned off.
PYTEST := OMP_NUM_THREADS=1 PYTHONDONTWRITEBYTECODE= \
	$(BIN)/pytest -rfEs --numprocesses 2 --dist loadgroup

test: $(TOOLS) $(SITE)
	$(PYTEST) -m "not sweep"

sweep: $(TOOLS) $(SITE)
	$(PYTEST) -m sweep tests/site tests/notebooks

# A test that reads one notebook has the notebook's name in its own.
quick: $(READY)
	$(BIN)/pytest --quiet tests/notebooks/test_book.py tests/test_notebooks_for_lab.py \
		$(if $(NOTEBOOKS),$(NOTEBOOKS) -k "$(NAMES)",tests/exercises helpers)
NAMES = $(subst $() , or ,$(basename $(notdir $(NOTEBOOKS))))

serve: book
	$(BIN)/python scripts/serve.py $(PORT)

lab: $(READY)
	$(BIN)/jupyter lab --LabApp.default_url=/lab/tree/start.ipynb

refresh: $(READY)
	$(BIN)/python scripts/refresh.py $(or $(NOTEBOOKS),$(sort $(wildcard chapters/*.ipynb)) start.ipynb)

claims: $(READY)
	$(BIN)/python -m tests.notebooks.claims \
		$(or $(NOTEBOOKS),$(sort $(wildcard chapters/*.ipynb))) --accept $(ACCEPT)

lint: $(TOOLS)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

# With more threads, NumPy's and SciPy's compete, and the times become erratic.
bench: export OMP_NUM_THREADS = 1
bench: $(TOOLS)
	$(BIN)/python -m benchmarks.estimators
	$(BIN)/python -m benchmarks.samplers
	$(BIN)/python -m benchmarks.notebooks

NEW_ENOUGH := -c 'import sys; sys.version_info >= (3, 11) or sys.exit( \
	"The book needs Python 3.11 or later, and this is %d.%d. Name another, as in " \
	"`make PYTHON=python3.13`." % sys.version_info[:2])'

# An environment whose Python is too old, or whose first install failed, is made again.
$(READY): requirements.txt pyproject.toml lab/build_hook.py lab/page_config.json
	@test -x $(BIN)/pip && test ! -e $(UNFINISHED) && $(BIN)/python $(NEW_ENOUGH) \
		2> /dev/null || rm -rf .venv
	@test -d .venv || { $(PYTHON) $(NEW_ENOUGH) && $(PYTHON) -m venv .venv \
		&& touch $(UNFINISHED); }
	$(BIN)/python -m pip install --quiet --requirement requirements.txt --editable .
	@rm -f $(UNFINISHED)
	touch $@

$(TOOLS): $(READY) requirements-test.txt
	$(BIN)/python -m pip install --quiet --requirement requirements.txt \
		--requirement requirements-test.txt
	touch $@
