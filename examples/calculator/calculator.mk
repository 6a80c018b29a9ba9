CALCULATOR := build/calculator
TAPS := examples/server/page/taps.js
CALCULATOR_PORT ?= 8001

.PHONY: calculator

calculator: $(CALCULATOR)/index.html ## Build the calculator page in build/calculator, and serve it on loopback
	$(PY) -m http.server $(CALCULATOR_PORT) --bind 127.0.0.1 --directory $(CALCULATOR)

$(CALCULATOR)/index.html: $(wildcard examples/calculator/*) $(TAPS) $(JS_PACKAGE)
	rm -rf $(@D) && mkdir -p $(@D)/chanfast
	cp $(JS_BUILD)/package/*.js $(JS_BUILD)/package/*.wasm $(@D)/chanfast
	$(JS_TOOLS)/tsc -p examples/calculator
	cp $(JS_BUILD)/package/faces.svg $(TAPS) examples/calculator/*.css examples/calculator/index.html $(@D)

js-test: $(CALCULATOR)/index.html
