# The example server's page. Playing needs none of this.
SERVER_TOOLS := examples/server/node_modules/.package-lock.json

.PHONY: server-test server-lint server-screenshots check-browsers

server-test: $(VENV)/installed $(VENV)/group-browser $(SERVER_TOOLS) ## Play at the table's page; needs Chromium and npm
	$(PY) -m pytest -q tests/server/check_page.py tests/server/check_slips.py

server-lint: $(SERVER_TOOLS) ## Check the types and style of the table's page; needs npm
	npm --prefix examples/server run --silent lint

server-screenshots: $(VENV)/installed $(VENV)/group-browser ## Take pictures of the table's page; needs Chromium
	PYTHONPATH=.:tests $(PY) tests/server/screenshots.py

check-browsers: $(VENV)/installed $(VENV)/group-selenium build/calculator/index.html ## Try both pages in Firefox and WebKitGTK; needs firefox-esr, webkit2gtk-driver, xvfb, micromamba
	test -d build/geckodriver || micromamba create -qy -p $(abspath build/geckodriver) -c conda-forge geckodriver
	PATH="$$PATH:$(abspath build/geckodriver/bin)" xvfb-run -a $(PY) -m pytest -q tests/server/check_browsers.py

$(SERVER_TOOLS): examples/server/package-lock.json
	npm --prefix examples/server ci --no-audit --no-fund
