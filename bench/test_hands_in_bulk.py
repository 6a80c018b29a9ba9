"""Hands without melds: the batch functions against reading their input, and against other ways."""

import sys
from pathlib import Path

import pytest
from answers import ROWS, check, hands
from plain_numpy import is_win_ids
from report import Target, targets

import chanfast as cf
from chanfast.cli.check.plain_numpy import is_win_counts

READ, READ_IDS = "read of dealt counts", "read of dealt ids"
NUMPY_IDS = "plain NumPy on dealt ids"
FASTEST = cf.batch.kernels()[0]


def evaluate(function, work, form=None, threads=1):
    """A call of the public function, which gives one array."""
    given = form if form is not None else work.counts if function == "is_win" else work.waiting
    melds = None if isinstance(given, cf.batch.PackedHands) else work.melds
    if function == "score":
        return lambda: (
            cf.batch.score(given, work.card, source=work.source, melds=melds, threads=threads).total
        )
    return lambda: getattr(cf.batch, function)(given, melds=melds, threads=threads)


def test_read_counts(measure):
    assert measure(READ, hands("random").counts.max, ROWS) == 4


def test_read_ids(measure):
    assert measure(READ_IDS, hands("random").ids.max, ROWS) == 24


@pytest.mark.parametrize(("function", "limit"), [("is_win", 1.4), ("distance", 2), ("waits", 2.5)])
def test_counts(measure, kernel, function, limit):
    work, wanted = hands("random"), targets(kernel, Target(READ, at_most=limit))
    check(
        function,
        measure(f"{function} on dealt counts, {kernel}", evaluate(function, work), ROWS, wanted),
        work,
    )


def test_ids(measure, kernel):
    work = hands("random")
    wanted = targets(kernel, Target(READ_IDS, at_most=2.5), Target(NUMPY_IDS, faster=15))
    check(
        "is_win",
        measure(f"is_win on dealt ids, {kernel}", evaluate("is_win", work, work.ids), ROWS, wanted),
        work,
    )


def test_packed(measure, kernel):
    work, wanted = hands("random"), targets(kernel, Target(READ, faster=3))
    call = evaluate("is_win", work, cf.batch.pack(work.counts))
    check("is_win", measure(f"is_win on packed deals, {kernel}", call, ROWS, wanted), work)


@pytest.mark.parametrize(("form", "function"), [("counts", is_win_counts), ("ids", is_win_ids)])
def test_plain_numpy(measure, form, function):
    work = hands("random")
    given = getattr(work, form)
    check(
        "is_win",
        measure(f"plain NumPy on dealt {form}", lambda: function(given), ROWS, rounds=3),
        work,
    )
    with pytest.raises(ValueError, match=r"over four|fifth copy"):
        function(given[:1] * 0 + 5)


def test_cython_loop(measure, cythonize):
    loop = cythonize("loop")
    work = hands("random")
    call = lambda: loop.is_win_counts(work.counts)  # noqa: E731
    check("is_win", measure("a plain Cython loop on dealt counts", call, ROWS, rounds=3), work)


def test_score(measure, kernel):
    work, wanted = hands("wins"), targets(kernel, Target(READ, at_most=8))
    found = measure(f"score on made-up wins, {kernel}", evaluate("score", work), ROWS, wanted)
    assert found.all()
    check("score", found, work)


def test_score_on_two_threads(measure):
    work, wanted = hands("wins"), [Target(f"score on made-up wins, {FASTEST}", faster=1.7)]
    check(
        "score",
        measure(
            "score on made-up wins, on two threads",
            evaluate("score", work, threads=2),
            ROWS,
            wanted,
        ),
        work,
    )


@pytest.mark.parametrize("function", ["is_win", "distance", "waits", "score"])
@pytest.mark.table("real_hands")
def test_unusual_mats(measure, function):
    rows = 1 << 22
    work, label = hands("wins", True, rows), f"{function} on made-up wins with up to nine melds"
    check(function, measure(label, evaluate(function, work), rows), work)


def test_read_of_fewer_rows(measure):
    assert (
        measure("read of 2^20 counts", hands("random").counts[: 1 << 20].max, 1 << 20, rounds=30)
        == 4
    )


def test_growth_with_rows(measure, report):
    work, rows = hands("random"), 1 << 20
    found = measure(
        "is_win on 2^20 counts", evaluate("is_win", work, work.counts[:rows]), rows, rounds=30
    )
    check("is_win", found, work)
    times = report.nanoseconds
    if {READ, "read of 2^20 counts", f"is_win on dealt counts, {FASTEST}"} <= times.keys():
        ours = times[f"is_win on dealt counts, {FASTEST}"] / times["is_win on 2^20 counts"]
        read = times[READ] / times["read of 2^20 counts"]
        report.notes.append(
            f"From 2^20 to 2^24 rows, time per hand grows {ours:.2f} ×, and read's {read:.2f} ×"
            f" (target: no more{'' if ours <= read else ', MISSED'})."
        )


def resident_bytes(field):
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) << 10 for line in lines if line.startswith(field))


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(("function", "output_bytes"), [("is_win", 1), ("score", 21)])
def test_extra_memory(report, function, output_bytes):
    whole, extra = hands("random"), []
    for rows in (1 << 20, ROWS):
        work = whole._make(a if a is None else a[:rows] for a in whole)
        call = evaluate(function, work)
        Path("/proc/self/clear_refs").write_text("5")  # Resets the peak.
        before = resident_bytes("VmRSS")
        found = call()
        extra.append(max(0, resident_bytes("VmHWM") - before - rows * output_bytes) / 2**20)
        check(function, found, work)
    report.notes.append(
        f"Beyond its output, {function} takes {extra[0]:.1f} MiB at 2^20 rows"
        f" and {extra[1]:.1f} MiB at 2^24."
    )
