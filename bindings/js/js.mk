# The npm package. It needs Node 20 and npm, and Emscripten 4 on the path or micromamba to install it.
JS := bindings/js
JS_BUILD := build/js
JS_TOOLS := $(JS)/node_modules/.bin
JS_VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' pyproject.toml)
JS_PACKAGE := $(JS_BUILD)/chanfast-$(JS_VERSION).tgz
JS_HEADER := src/cpp/capi/include/chanfast.h
JS_FACES := src/chanfast/svg/faces.svg
# Last on the path, so that its own Node and Python are not used for anything else.
EMSCRIPTEN := $(if $(shell command -v emcc),,build/emscripten/bin/emcc)
EMSCRIPTEN_PATH := PATH="$$PATH:$(abspath build/emscripten/bin)"

.PHONY: js js-test js-lint js-bench

js: $(JS_PACKAGE) ## Build the npm package in build/js; needs Node, and emcc or micromamba

js-test: $(JS_PACKAGE) $(VENV)/installed ## Test the installed npm package and the calculator; needs Chromium
	$(JS)/run-installed.sh $(JS_PACKAGE) $(PY) --expose-gc --test \
	    $(patsubst $(JS)/%,%,$(wildcard $(JS)/test/*.test.js))

# Building the package has checked its types.
js-lint: $(JS_PACKAGE) ## Run the linter and the type checker on the JavaScript
	$(JS_TOOLS)/tsc -p examples/calculator --noEmit
	cd $(JS) && node_modules/.bin/biome ci --colors off --error-on-warnings . ../../examples/calculator

js-bench: $(JS_PACKAGE) $(VENV)/installed ## Time the npm package against Python and plain JavaScript
	$(JS)/run-installed.sh $(JS_PACKAGE) $(PY) bench/bench.js

build/emscripten/bin/emcc:
	micromamba create -qy -p $(abspath build/emscripten) -c conda-forge emscripten=4

$(JS_TOOLS)/tsc: $(JS)/package-lock.json
	npm ci --prefix $(JS) --no-audit --no-fund --loglevel error
	@touch $@

$(JS)/src/header.ts: $(JS)/write-header.js $(JS_HEADER)
	node $^ > $@.new
	@mv $@.new $@

$(JS_BUILD)/wasm/chanfast.wasm: $(JS)/CMakeLists.txt $(filter-out src/chanfast/%,$(SOURCES)) \
    | $(VENV)/group-build $(EMSCRIPTEN)
	$(EMSCRIPTEN_PATH) emcmake cmake -S $(JS) -B $(@D) -G Ninja -DCMAKE_BUILD_TYPE=Release \
	    -DCHANFAST_WERROR=$(WERROR)
	$(EMSCRIPTEN_PATH) cmake --build $(@D) -j $(JOBS)
	@touch $@

$(JS_PACKAGE): $(JS_BUILD)/wasm/chanfast.wasm $(JS)/src/header.ts $(JS_TOOLS)/tsc \
    $(wildcard $(JS)/src/* $(JS)/*.json) docs/javascript.md $(JS_FACES)
	rm -rf $(JS_BUILD)/package $(JS_BUILD)/*.tgz
	$(JS_TOOLS)/tsc -p $(JS)
	cp $< $(JS_FACES) LICENSE $(JS)/package.json $(JS_BUILD)/package
	cp docs/javascript.md $(JS_BUILD)/package/README.md
	cd $(JS_BUILD)/package && npm pkg set version=$(JS_VERSION) && npm pkg delete devDependencies \
	    && npm pack --loglevel error --pack-destination ..
