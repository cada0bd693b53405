PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

# Not called PREFIX, which people set to /usr/local: `make uninstall` deletes this folder.
override OPT := /opt/cabinet
PACKAGES = $(shell grep '^[a-z]' cabinet/install/data/packages.txt)
WEB_OPTION = $(if $(WEB),$(or $(if $(filter 1 yes on,$(WEB)),--web),$(if $(filter 0 no off,$(WEB)),--no-web),$(error Give WEB=1 or WEB=0)))

.PHONY: setup run test test-long test-browser test-emulators test-arm bench-arm rig rig-pi lint clean wheel
.PHONY: install packages uninstall as-root 64-bit

setup: $(VENV)/installed
	@$(BIN)/python -m cabinet.building.kernels
	@$(BIN)/python -m compileall -q cabinet drivers games

run: setup
	$(BIN)/cabinet play

test: setup
	$(BIN)/pytest -q -n auto

test-long: setup
	$(BIN)/pytest -q -n auto -m 'slow or long' --timeout 3600

test-browser: setup
	$(BIN)/pytest -q -m 'browser and not long' tests/browser

# make test-emulators [ONLY=stella]
test-emulators: setup
	$(BIN)/pytest -q -n 2 -m emulator -k '$(ONLY)' tests/emulators

test-arm: setup
	$(BIN)/pytest -v -m arm --timeout 3600 tests/arm

# sudo make bench-arm [SCENES="visit-attacks held-key"]
bench-arm: setup
	$(BIN)/python -m tests.arm.bench $(SCENES)

rig: setup
	$(BIN)/python -m tests.rig.prepare
	$(BIN)/pytest -v -m rig --timeout 3600 tests/rig

rig-pi: setup
	$(BIN)/pytest -v -m rig_pi --timeout 3600 tests/rig

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

clean:
	rm -rf $(VENV) build dist *.egg-info
	find games -name '*.so' -delete

# For `make install WHEEL=` on a machine with the same architecture and Python version.
wheel:
	$(PYTHON) -m venv --clear build/venv
	@sh cabinet/building/wheel.sh "$(CURDIR)/build/venv/bin/python" dist --require-kernels
	@ls dist/*.whl

# sudo make install [PROFILE=two-sticks] [WEB=1] [WHEEL=a-built.whl]
install: packages
	@sh cabinet/install/environment.sh $(OPT) "$(WHEEL)"
	$(OPT)/bin/cabinet install $(if $(PROFILE),--profile "$(PROFILE)") $(WEB_OPTION)
	@$(OPT)/bin/python -I -m cabinet.building.kernels --check || true

packages: 64-bit as-root
	@missing=$$(for package in $(PACKAGES); do \
		dpkg-query -W -f '$${Status}\n' $$package 2>/dev/null | grep -q 'ok installed' || echo $$package; \
	done); \
	[ -z "$$missing" ] || { apt-get update && apt-get install --yes --no-install-recommends $$missing; }

uninstall: as-root
	[ ! -x $(OPT)/bin/cabinet ] || $(OPT)/bin/cabinet uninstall
	rm -rf $(OPT)

# Not `uname -m`: 32-bit Raspberry Pi OS boots a 64-bit kernel on a Pi 4 or 5.
64-bit:
	@[ "$$(getconf LONG_BIT)" = 64 ] || { \
		echo "This is a 32-bit system, and Cabinet's dependencies are published only for 64-bit ones."; \
		echo "Write Raspberry Pi OS Lite (64-bit) to the card. It needs a Pi 3, 4, 5 or Zero 2 W."; \
		echo "Nothing was changed."; exit 1; } >&2

as-root:
	@[ "$$(id -u)" = 0 ] || { echo "This changes the system: sudo make $(MAKECMDGOALS)" >&2; exit 1; }

$(VENV)/installed: pyproject.toml
	@echo "Setting up $(VENV); the first time takes a minute or two."
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	CABINET_SKIP_COMPILE=1 $(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
