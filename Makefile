PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

# A kernel is a module whose first line is a Cython directive.
KERNELS := $(shell grep -rl --include='*.py' '^\# cython:' games)
SYSCONFIG = $(shell $(firstword $(wildcard $(BIN)/python) $(PYTHON)) -c 'import sysconfig; print(sysconfig.$(1))')
SUFFIX := $(call SYSCONFIG,get_config_var("EXT_SUFFIX"))
HEADERS = $(call SYSCONFIG,get_path("include"))

.PHONY: setup run test test-long lint clean

setup: $(VENV)/installed $(KERNELS:.py=$(SUFFIX))

run: setup
	$(BIN)/cabinet play

test: setup
	$(BIN)/pytest -q -n auto

test-long: setup
	$(BIN)/pytest -q -n auto -m long --timeout 3600

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

clean:
	rm -rf $(VENV) build *.egg-info $(KERNELS:.py=.*.so) $(KERNELS:.py=.c)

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
