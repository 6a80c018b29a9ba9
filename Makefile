# Every target makes the virtual environment that it needs. `make help` lists them.
PYTHON ?= python3
VENV ?= .venv
WERROR ?= OFF
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

export PATH := $(abspath $(VENV))/bin:$(PATH)
PY := $(VENV)/bin/python
PIP := $(PY) -m pip install --quiet --disable-pip-version-check
BUILD := $(PIP) --no-build-isolation -Ccmake.define.CHANFAST_WERROR=$(WERROR)
NATIVE := -G Ninja -DCHANFAST_WERROR=$(WERROR) -DCHANFAST_TESTS=ON

SOURCES := pyproject.toml CMakeLists.txt $(shell find src cmake -type f ! -name '*.pyc')
CPP := $(shell find src tests bench tools $(wildcard bindings/js/*.cpp) -name '*.[ch]pp' -o -name '*.[ch]')

.PHONY: help demo server test lint bench weights check-learner prove prove-slice asan tsan fuzz check-arm check-old-x86 \
    check-lowest check-packaging check-windows check-macos check-csharp check-workflows

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / {printf "%-15s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

demo: $(VENV)/installed ## Install, score a hand and evaluate a few million
	@$(PY) examples/demo.py

server: $(VENV)/installed $(VENV)/group-server ## Start the example table server on loopback
	$(PY) -m examples.server

test: $(VENV)/installed $(VENV)/group-test ## Run the tests
	$(PY) -m pytest -q -n auto --dist loadfile

lint: $(VENV)/installed $(VENV)/group-test $(VENV)/group-lint ## Run the linters and the type checker
	$(PY) -m ruff check
	$(PY) -m ruff format --check
	$(PY) -m mypy
	PYTHONPATH=src $(VENV)/bin/lint-imports --no-cache
	$(VENV)/bin/clang-format --dry-run --Werror $(CPP)
	$(VENV)/bin/run-clang-tidy.py -quiet -j $(JOBS) -p build/wheel
	$(CXX) -std=c++20 -fsyntax-only -Wall -Wextra -Werror -Isrc/cpp tests/native/*.cpp

bench: $(VENV)/installed $(VENV)/group-test $(VENV)/group-bench ## Measure speed, and write the tables and the chart of docs/performance.md
	$(PY) -m pytest bench -q --write

# It is built without the weights, so that it still builds once a change has outdated them.
LEARNER := tools/learn_weights.cpp $(addprefix src/cpp/,base/error.cpp \
    $(addprefix hand/,hand.cpp phrases.cpp rules.cpp score.cpp shape.cpp) \
    $(addprefix table/,legal.cpp settlement.cpp state.cpp) \
    $(addprefix bots/,choices.cpp clues.cpp features.cpp greedy.cpp planner.cpp rollout.cpp))
LEARNER_FLAGS := -std=c++20 -Isrc/cpp -DNDEBUG -Wall -Wextra $(if $(filter ON,$(WERROR)),-Werror)

build/learn_weights: $(LEARNER) $(filter %.hpp,$(SOURCES))
	@mkdir -p build
	printf '#include "%s"\n' $(LEARNER) | $(CXX) $(LEARNER_FLAGS) -I. -O3 -march=native -fno-math-errno -x c++ - -o $@

weights: build/learn_weights ## Learn the bots' weights again, in about a quarter of an hour
	$< 6000000 > build/weights.inc
	mv build/weights.inc src/cpp/bots/weights.inc

check-learner: build/learn_weights $(VENV)/group-lint ## Lint the learner, and check that it writes as many weights as the bots have
	test $$($< 1000 | tr -cd , | wc -c) = $$(tr -cd , < src/cpp/bots/weights.inc | wc -c)
	$(VENV)/bin/clang-tidy --quiet tools/learn_weights.cpp -- $(LEARNER_FLAGS)

prove: $(VENV)/installed $(VENV)/group-test ## Check every winning hand, pattern of odd kinds and small mat
	$(PY) tests/proof/prove.py

prove-slice: $(VENV)/installed $(VENV)/group-test ## Check a slice of them
	$(PY) tests/proof/prove.py --slice

build/asan/site: $(VENV)/installed
	$(BUILD) --no-deps --upgrade --target $@ -Cbuild-dir=build/asan \
	    -Ccmake.define.CHANFAST_SANITIZE=address,undefined -Ccmake.build-type=Debug .
	@touch $@

# Python itself is not built with the sanitizers, so their libraries have to be loaded first.
asan: build/asan/site $(VENV)/group-test ## Run the engine's tests under ASan and UBSan
	PYTHONPATH=build/asan/site ASAN_OPTIONS=detect_leaks=0 \
	    LD_PRELOAD="$$($(CXX) -print-file-name=libasan.so) $$($(CXX) -print-file-name=libstdc++.so)" \
	    $(PY) -m pytest -q -n auto --dist loadfile --capture=sys tests/engine tests/embedding/test_c_calls.py

tsan: $(VENV)/group-build ## Run the threaded paths under ThreadSanitizer
	cmake -B build/tsan $(NATIVE) -DCHANFAST_SANITIZE=thread
	cmake --build build/tsan --target check_threads
	build/tsan/tests/native/check_threads

FUZZ_CXX ?= clang++
FUZZ_SECONDS ?= 600
FUZZ_OPTIONS = build/fuzz/corpus/$* -max_total_time=$(FUZZ_SECONDS) -timeout=20 -max_len=5000 \
    -artifact_prefix=build/fuzz/$*- -print_final_stats=1

fuzz: $(addprefix fuzz-,text files pickles moves record) ## Fuzz each target for ten minutes; needs Clang

# Undefined behaviour traps, since Atheris can preload only one sanitizer's library.
build/fuzz/site: $(VENV)/installed $(VENV)/group-fuzz
	CXX=$(FUZZ_CXX) CXXFLAGS="-fsanitize=undefined -fno-sanitize=vptr,function -fsanitize-trap=undefined" \
	    $(BUILD) --no-deps --upgrade --target $@ -Cbuild-dir=build/fuzz -Ccmake.build-type=Debug \
	    -Ccmake.define.CHANFAST_SANITIZE=address,fuzzer-no-link -Ccmake.define.CHANFAST_TESTS=ON .
	@touch $@

fuzz-text fuzz-record fuzz-moves: fuzz-%: build/fuzz/site
	$(PY) tests/fuzz/targets.py $* build/fuzz/corpus/$*
	build/fuzz/tests/native/fuzz_$* $(FUZZ_OPTIONS)

fuzz-files fuzz-pickles: fuzz-%: build/fuzz/site
	$(PY) tests/fuzz/targets.py $* build/fuzz/corpus/$*
	PYTHONPATH=build/fuzz/site ASAN_OPTIONS=detect_leaks=0:malloc_context_size=0 \
	    LD_PRELOAD="$$($(PY) -c 'import atheris; print(atheris.path())')/asan_with_fuzzer.so $$($(CXX) -print-file-name=libstdc++.so)" \
	    $(PY) tests/fuzz/fuzz.py $* $(FUZZ_OPTIONS)

check-arm: $(VENV)/group-build ## Check the NEON kernel; needs g++-aarch64-linux-gnu and qemu-user
	cmake -B build/arm $(NATIVE) -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
	    -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++
	cmake --build build/arm --target check_kernels
	qemu-aarch64 -L /usr/aarch64-linux-gnu build/arm/tests/native/check_kernels tests/cases neon

check-old-x86: $(VENV)/group-build ## Check a processor that has only SSE2; needs qemu-user
	cmake -B build/native $(NATIVE)
	cmake --build build/native --target check_kernels
	qemu-x86_64 -cpu qemu64 build/native/tests/native/check_kernels tests/cases portable

check-windows: $(VENV)/group-build ## Run the cases and the command under Wine; needs wine, g++-mingw-w64-x86-64-posix, micromamba
	tests/embedding/check_windows.sh

check-macos: $(VENV)/group-build $(VENV)/group-macos ## Compile and link the C library for macOS, on Arm and x86
	tests/embedding/check_macos.sh arm64
	tests/embedding/check_macos.sh x86_64

check-csharp: $(VENV)/group-build ## Run the C# example in docs/embedding.md; needs micromamba
	test -d build/dotnet || micromamba create -qy -p $(abspath build/dotnet) -c conda-forge dotnet-sdk=10
	micromamba run -p $(abspath build/dotnet) $(PY) tests/embedding/check_csharp.py

check-workflows: ## Lint the GitHub Actions workflow; needs micromamba
	test -d build/actionlint || micromamba create -qy -p $(abspath build/actionlint) -c conda-forge actionlint
	build/actionlint/bin/actionlint .github/workflows/*.yml

# uv, unlike pip, can choose the lowest version that each requirement allows.
check-lowest: $(VENV)/group-build $(VENV)/group-lowest ## Test logs and frames with the oldest libraries that pyproject.toml allows
	uv venv --quiet --clear --python $(PY) build/lowest
	uv pip install --quiet --python build/lowest --resolution lowest-direct --only-binary :all: \
	    -r pyproject.toml --extra excel --extra frames --group frames-test
	$(BUILD) --no-deps --upgrade --target build/lowest/site -Cbuild-dir=build/wheel .
	PYTHONPATH=$(abspath build/lowest/site) build/lowest/bin/python -m pytest -q tests/eval tests/cli/test_files.py

check-packaging: ## Install the last commit from its sdist and from git, in clean environments
	PYTHON=$(PYTHON) tests/embedding/check_packaging.sh sdist
	PYTHON=$(PYTHON) tests/embedding/check_packaging.sh git

# Each binding, and each example that needs other tools, brings its own targets.
include $(wildcard bindings/*/*.mk examples/*/*.mk)

$(VENV)/made:
	$(PYTHON) -m venv $(VENV)
	$(PIP) "pip>=25.1"
	@touch $@

.PRECIOUS: $(VENV)/group-%
$(VENV)/group-%: pyproject.toml $(VENV)/made
	$(PIP) --group $*
	@touch $@

$(VENV)/installed: $(SOURCES) $(VENV)/group-build
	@echo "Building chanfast, which takes a minute or two the first time."
	$(BUILD) -Cbuild-dir=build/wheel -Ccmake.define.CMAKE_EXPORT_COMPILE_COMMANDS=ON .
	@touch $@
