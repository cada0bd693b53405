PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

# A kernel is a module whose first line is a Cython directive.
KERNELS := $(shell grep -rl --include='*.py' '^\# cython:' games)
SYSCONFIG = $(shell $(firstword $(wildcard $(BIN)/python) $(PYTHON)) -c 'import sysconfig; print(sysconfig.$(1))')
SUFFIX := $(call SYSCONFIG,get_config_var("EXT_SUFFIX"))
HEADERS = $(call SYSCONFIG,get_path("include"))

# Not called PREFIX, which people set to /usr/local: `make uninstall` deletes this folder.
override OPT := /opt/cabinet
SOURCES := pyproject.toml README.md cabinet drivers games config systemd
PACKAGES = $(shell grep '^[a-z]' cabinet/install/data/packages.txt)

.PHONY: setup run test test-long rig lint clean install packages uninstall as-root

setup: $(VENV)/installed $(KERNELS:.py=$(SUFFIX))

run: setup
	$(BIN)/cabinet play

test: setup
	$(BIN)/pytest -q -n auto

test-long: setup
	$(BIN)/pytest -q -n auto -m long --timeout 3600

rig: setup
	$(BIN)/python -m tests.rig.prepare
	$(BIN)/pytest -v -m rig --timeout 1800 tests/rig

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

clean:
	rm -rf $(VENV) build *.egg-info $(KERNELS:.py=.*.so) $(KERNELS:.py=.c)

# sudo make install [PROFILE=two-sticks] [WHEEL=a-built.whl]
# The wheel is built from a copy, so that root leaves nothing in the clone. A running cabinet is
# not touched until the wheel is built and its dependencies are in.
install: packages
	@set -e; umask 022; work=$$(mktemp -d); trap 'rm -rf "$$work"' EXIT; \
	pip="$(OPT)/bin/python -m pip --quiet --disable-pip-version-check"; \
	$$pip --version >/dev/null 2>&1 || /usr/bin/python3 -m venv --clear $(OPT); \
	if [ -n "$(WHEEL)" ]; then cp "$(WHEEL)" "$$work"; else \
		echo "Building Cabinet; this takes some minutes."; \
		mkdir "$$work/source"; cp -RP $(SOURCES) "$$work/source"; \
		$$pip wheel --no-deps --wheel-dir "$$work" "$$work/source"; \
	fi; \
	echo "Installing it in $(OPT)."; wheel=$$(echo "$$work"/*.whl); \
	if $$pip show cabinet 2>/dev/null; then same="--force-reinstall --no-deps"; fi; \
	$$pip install "$$wheel[pi]"; \
	[ -z "$$same" ] || $$pip install $$same "$$wheel"
	$(OPT)/bin/cabinet install $(if $(PROFILE),--profile "$(PROFILE)")

packages: as-root
	@missing=$$(for package in $(PACKAGES); do \
		dpkg-query -W -f '$${Status}\n' $$package 2>/dev/null | grep -q 'ok installed' || echo $$package; \
	done); \
	[ -z "$$missing" ] || { apt-get update && apt-get install --yes --no-install-recommends $$missing; }

uninstall: as-root
	[ ! -x $(OPT)/bin/cabinet ] || $(OPT)/bin/cabinet uninstall
	rm -rf $(OPT)

as-root:
	@[ "$$(id -u)" = 0 ] || { echo "This changes the system: sudo make $(MAKECMDGOALS)" >&2; exit 1; }

$(VENV)/installed: pyproject.toml
	@echo "Setting up $(VENV); the first time takes a minute or two."
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

# A compiled kernel hides its source, so an edited one is rebuilt. Without a compiler the stale
# build is removed and the kernel runs as plain Python.
%$(SUFFIX): %.py | $(VENV)/installed
	@echo "Compiling $<"; rm -f $@
	@$(BIN)/cython $< && $(CC) -O3 -fwrapv -shared -fPIC -I$(HEADERS) $*.c -o $@ \
		|| echo "$< did not compile, and will run slowly as plain Python."
	@rm -f $*.c
