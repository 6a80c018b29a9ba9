"""Plays at a table service from the docs: python table_service.py PAGE FOLDER."""

import json
import os
import re
import shlex
import socket
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import chanfast as cf

DOCS = Path(__file__).parents[2] / "docs"
PATIENCE = 60


@contextmanager
def running(command, folder, paid):
    """Gives a way to connect. The service is then killed, and what it has paid is noted."""
    with (
        subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as service,
        ExitStack() as stack,
    ):

        def connect(name):
            client = stack.enter_context(socket.create_connection(("127.0.0.1", port), PATIENCE))
            stream = stack.enter_context(client.makefile("rw", encoding="utf-8"))
            print(name, file=stream, flush=True)
            return stream

        try:
            port = int(service.stdout.readline().split()[-1])
            yield connect
        finally:
            service.kill()
            for line in service.stdout:
                transfer = json.loads(line.removeprefix("pay "))
                paid[transfer["round"], transfer["number"]] = transfer


def play(stream, until):
    answered = None
    while True:
        state = json.loads(stream.readline())
        if "error" in state:
            continue
        if until(state):
            return state
        view = state["view"]
        if view["legal"] and not view["claim"] and view["prompt"] != answered:
            answered = view["prompt"]
            print(answered, view["legal"][-1], file=stream, flush=True)


def play_all(streams, until):
    with ThreadPoolExecutor() as pool:
        return list(pool.map(play, streams, [until] * len(streams)))


def command_for(page, folder):
    """Writes a page's service into the folder."""
    section = (DOCS / page).read_text("utf-8").split("## A table service\n")[1]
    source, usage = re.findall(r"^```\w+\n(.*?)^```", section, re.S | re.M)[:2]
    (folder / source.split()[1]).write_text(source, "utf-8")
    program, *arguments, _port, _hold = shlex.split(usage, comments=True)
    program = {"python": sys.executable, "java": os.environ.get("JAVA", "java")}.get(
        program, program
    )
    return [program, *arguments, "0", "0.005"]


def check(page, folder):
    command, paid = command_for(page, folder), {}
    with running(command, folder, paid) as connect:
        an, lan = connect("an"), connect("lan")
        for nonsense in "", "x draw", "-7 dance":
            print(nonsense, file=an, flush=True)
            while "error" not in json.loads(an.readline()):
                pass
        an = connect("an")
        before, _ = play_all([an, lan], lambda state: len(state["events"]) > 6)
    with running(command, folder, paid) as connect:
        streams = [connect(name) for name in ("an", "lan", "a stranger")]
        ends = play_all(streams, lambda state: state["view"]["result"])
        match = cf.Match.from_record(json.loads((folder / "room.json").read_text("utf-8")))
        for stream in streams[:2]:
            print("ready", file=stream, flush=True)
        play_all(streams, lambda state: state["round"] == 1)

    assert [state["events"] for state in ends] == [match.table.events(s) for s in (0, 1, None)]
    assert ends[0]["events"][: len(before["events"])] == before["events"]
    wallets = Counter()
    for transfer in paid.values():
        wallets[transfer["payer"]] -= transfer["points"] * (transfer["round"] == 0)
        wallets[transfer["payee"]] += transfer["points"] * (transfer["round"] == 0)
    assert wallets == Counter(match.balances | {None: match.pot})


if __name__ == "__main__":
    check(sys.argv[1], Path(sys.argv[2]))
