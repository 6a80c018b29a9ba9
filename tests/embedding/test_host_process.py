"""The engine never takes down the process that hosts it."""

import os
import subprocess
import sys

import pytest
from programs import compiled

DAEMON = """
import sys, threading, time
import chanfast as cf
from chanfast.training import VectorEnv

table, hands, env = cf.Table(seed=1), cf.batch.deal(1000, seed=1), VectorEnv(64, seed=1)
env.reset()
began = threading.Event()

def work():
    while True:
        {call}
        began.set()

class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(0.2)  # The thread asks for the GIL while the interpreter is exiting.

sys.modules["slow"] = Slow()
threading.Thread(target=work, daemon=True).start()
sys.exit(not began.wait(60))
"""


@pytest.mark.parametrize(
    "call",
    [
        "cf.Bot('search', 1, rollouts=50).move(table, 0)",
        "cf.advise(table, 0, rollouts=50)",
        "cf.batch.distance(hands)",
        "env.step(env.sample())",
        "cf.simulate(10**7, threads=1, progress=lambda done: began.set())",
    ],
)
def test_the_interpreter_exits_while_a_daemon_thread_is_in_a_call(call):
    program = [sys.executable, "-c", DAEMON.format(call=call)]
    result = subprocess.run(program, capture_output=True, timeout=120, check=False)
    assert (result.returncode, result.stderr) == (0, b"")


# Pages that a call has not written take no memory, so its peak shows how far the call got.
INTERRUPTED = """
import signal
import numpy as np
import chanfast as cf

hands = np.broadcast_to(cf.batch.deal(1, seed=1), (10**9, 20))
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.05)
try:
    {call}
except KeyboardInterrupt:
    print(int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) >> 10)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the peak is read from /proc")
@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    "call",
    [
        "cf.batch.deal(50_000_000, seed=1, threads={})",
        "cf.batch.generate('played', 25_000_000, seed=1, threads={})",
        "cf.batch.distance(hands, threads={})",
    ],
)
def test_ctrl_c_stops_a_call_before_it_has_written_its_gigabyte(call, threads):
    program = [sys.executable, "-c", INTERRUPTED.format(call=call.format(threads))]
    megabytes = subprocess.run(program, capture_output=True, timeout=120, check=True).stdout
    assert int(megabytes) < 500


FORKED = """
import os, signal, threading
import chanfast as cf

{setup}

def keep_calling():
    while True:
        {call}

threading.Thread(target=keep_calling, daemon=True).start()
for _ in range(20):
    if os.fork() == 0:
        signal.alarm(20)
        {call}
        os._exit(0)
    assert os.wait()[1] == 0
"""


@pytest.mark.skipif(os.name != "posix", reason="fork")
@pytest.mark.parametrize(
    ("setup", "call"),
    [
        ("", "cf.batch.is_win(cf.batch.deal(100, seed=1))"),
        ("batch = cf.batch; hands = batch.deal(100, seed=1).tolist()", "batch.is_win(hands)"),
        ("from chanfast.training import VectorEnv; env = VectorEnv(20_000)", "env.reset()"),
    ],
)
def test_a_child_forked_during_a_call_can_make_it_too(setup, call):
    program = [sys.executable, "-c", FORKED.format(setup=setup, call=call)]
    result = subprocess.run(program, capture_output=True, timeout=120, check=False)
    assert result.returncode == 0, result.stderr


@pytest.fixture(scope="module")
def cpu_quota(tmp_path_factory):
    return compiled("print_cpu_quota", ["base/cores.cpp"], tmp_path_factory.mktemp("program"))


@pytest.mark.skipif(sys.platform != "linux", reason="control groups")
@pytest.mark.parametrize(
    ("groups", "files", "cores"),
    [
        ("0::/", {"cpu.max": "150000 100000"}, 2),
        ("0::/", {"cpu.max": "max 100000"}, 0),
        ("0::/pod/box", {"pod/cpu.max": "100000 100000", "pod/box/cpu.max": "400000 100000"}, 1),
        ("0::/seen/from/outside", {"cpu.max": "300000 100000"}, 3),
        ("4:cpu,cpuacct:/box", {"cpu/cpu.cfs_quota_us": "50", "cpu/cpu.cfs_period_us": "100"}, 1),
        ("4:cpu,cpuacct:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100"}, 0),
        ("3:cpuset:/", {"cpu.max": "100000 100000"}, 0),
    ],
)
def test_the_cpu_quota_is_the_tightest_above_the_process(cpu_quota, tmp_path, groups, files, cores):
    tree = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in {"proc/self/cgroup": groups, **tree}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert int(cpu_quota(tmp_path)) == cores
