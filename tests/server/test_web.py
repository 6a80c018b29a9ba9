"""What the example server answers over plain HTTP, and whose pages may connect to it."""

import socket

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

import chanfast as cf


def test_it_serves_the_page_and_no_other_file(server):
    server.start()
    assert server.page == server.url.replace("ws", "http") + "/"
    assert '<script type="module" src="main.js">' in server.get("?from=friend")[1]
    assert server.get("faces.svg") == (200, cf.svg.faces())
    for path in "../store.py", "%2e%2e/store.py", "page/main.js", "matches/x/0/record.json":
        assert server.get(path)[0] == 404


def test_head_has_no_body_and_other_methods_are_refused(server):
    size = len(server.start().get("")[1].encode())
    for path, status in ("", "200"), ("nothing", "404"):
        with socket.create_connection(("127.0.0.1", server.port)) as web:
            web.sendall(f"HEAD /{path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            with web.makefile(newline="") as stream:
                head, _, body = stream.read().partition("\r\n\r\n")
        assert (head.split()[1], body) == (status, "")
        assert (f"Content-Length: {size}" in head) == (status == "200")
    for method in "POST", "PUT", "DELETE":
        assert server.get("", method)[0] == server.get("", method, Upgrade="websocket")[0] == 405


def test_an_upgrade_to_another_protocol_is_ignored(server):
    assert server.start().get("", Upgrade="h2c", Connection="Upgrade") == server.get("")


def test_only_its_own_page_and_those_that_it_is_told_of_may_connect(server):
    own = server.start(origin="https://Chan.example/").page.rstrip("/")
    for origin in None, own, "https://chan.example":
        assert server.connect(origin=origin).ask(type="host")["type"] == "hosted"
    for origin in "null", "https://other.example", "http://127.0.0.1:1", f"{own}.other.example":
        with pytest.raises(InvalidStatus, match="403"):
            server.connect(origin=origin)


def test_a_site_whose_name_leads_to_loopback_may_not_connect(server):
    site = f"other.example:{server.start().port}"
    with (
        socket.create_connection(("127.0.0.1", server.port)) as loopback,
        pytest.raises(InvalidStatus, match="403"),
        connect(f"ws://{site}", sock=loopback, origin=f"http://{site}"),
    ):
        pass
