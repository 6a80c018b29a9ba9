import pytest
from harness import Server


@pytest.fixture
def server(tmp_path):
    """A server that is not yet started."""
    server = Server(tmp_path)
    yield server
    server.kill()
    assert "Traceback" not in server.log.read_text()


@pytest.fixture(scope="session")
def browser():
    from browser import chromium  # noqa: PLC0415 - `make test` has no Playwright

    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, server):
    """Opens pages, none of which may log an error or load anything from another site."""
    from browser import open_page  # noqa: PLC0415

    pages = []

    def visit(*arguments, **options):
        pages.append(open_page(browser, server, *arguments, **options))
        return pages[-1]

    yield visit
    for page in pages:
        page.close()
    assert [problem for page in pages for problem in page.problems] == []
