"""What the batch functions take, what they refuse, and that nothing crashes them."""

import ctypes
import mmap
import os
import threading
import tracemalloc
import warnings
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pyarrow as pa
import pytest
from hands import BACH_THU, DEALT, near_wins, texts

import chanfast as cf

NEAR = near_wins(5000)
MELDED = near_wins(5000, melded=True)
WINS = [cf.Hand.from_counts(counts).is_win() for counts in NEAR.counts.tolist()]
posix = pytest.mark.skipif(os.name != "posix", reason="needs fork and mprotect")


def unaligned(array):
    return np.frombuffer(b"x" + array.astype(np.int32).tobytes(), np.int32, offset=1).reshape(
        array.shape
    )


LAYOUTS = {
    **{t: lambda a, t=t: a.astype(t) for t in ["i1", "i2", "u2", "i4", "u4", "i8", "u8", ">i4"]},
    "read-only": lambda a: np.frombuffer(a.tobytes(), np.uint8).reshape(a.shape),
    "fortran": np.asfortranarray,
    "every other row": lambda a: a.repeat(2, axis=0)[::2],
    "every other column": lambda a: a.repeat(2, axis=1)[:, ::2],
    "backwards": lambda a: a[::-1, ::-1].copy()[::-1, ::-1],
    "unaligned": unaligned,
    "fortran int64": lambda a: np.asfortranarray(a, np.int64),
    "fortran, some rows": lambda a: np.asfortranarray(np.pad(a, ((3, 5), (0, 0))))[3:-5],
    "lists": lambda a: a.tolist(),
    "arrays as objects": lambda a: np.fromiter(a, object),
}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_any_integer_array_will_do(kernel, layout):
    assert cf.batch.is_win(layout(NEAR.counts)).tolist() == WINS
    assert cf.batch.is_win(layout(NEAR.ids)).tolist() == WINS
    found = cf.batch.distance(layout(MELDED.counts), melds=layout(MELDED.melds))
    assert (found == cf.batch.distance(MELDED.ids, melds=MELDED.melds)).all()
    assert (found == cf.batch.distance(layout(MELDED.counts), melds=MELDED.melds)).all()
    if layout is not LAYOUTS["i1"]:  # It cannot hold the padding.
        assert (found == cf.batch.distance(layout(MELDED.ids), melds=layout(MELDED.melds))).all()


def test_one_row_may_stand_for_all():
    row = WINS.index(True)
    assert cf.batch.is_win(np.broadcast_to(NEAR.counts[row], (5001, 25))).all()


@pytest.mark.parametrize("hands", [np.empty((0, 25), np.uint8), np.empty((0, 20), int), []])
def test_no_rows_give_no_answers(hands):
    assert cf.batch.is_win(hands).dtype == bool
    for function in (cf.batch.is_win, cf.batch.distance, cf.batch.waits, cf.batch.validate):
        assert function(hands).shape == (0,)
    assert len(cf.batch.pack(hands)) == len(cf.batch.decompose(hands).que) == 0
    assert cf.batch.score(hands, [], source="own_draw").cuoc.shape == (0, 25)


@pytest.mark.parametrize("dtype", [np.uint8, np.int64])
def test_input_is_not_copied(dtype):
    counts = np.resize(NEAR.counts, (100_000, 25)).astype(dtype)
    tracemalloc.start()
    try:
        cf.batch.is_win(counts)
        assert tracemalloc.get_traced_memory()[1] < 2 * len(counts)
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("row", [0, 17, 2047, 2048, 4999])
@pytest.mark.parametrize(
    ("form", "values", "code", "says"),
    [
        ("counts", [5, 4, 4, 4, 3] + [0] * 20, "too_many_copies", "5 copies of 2v"),
        ("counts", [4, 4, 4, 4, 4] + [0] * 19 + [256], "too_many_copies", "256 copies of c"),
        ("counts", [4, 4, 4, 4, 4, 1, -1] + [0] * 18, "bad_count", "4v: -1"),
        ("counts", [1] * 21 + [0] * 4, "wrong_size", "21 cards"),
        ("counts", [1] * 19 + [0] * 6, "wrong_size", "19 cards"),
        ("ids", [*range(15), 20, 20, 20, 20, 20], "too_many_copies", "5 copies of 8s"),
        ("ids", [*range(12), *[20] * 8], "too_many_copies", "8 copies"),
        ("ids", [3] * 20, "too_many_copies", "20 copies"),
        *(
            ("ids", [*range(19), bad], "bad_card", f"{bad} is no card")
            for bad in (25, 32, 255, 256, -1)
        ),
    ],
)
def test_first_bad_row_is_named_with_its_cause(kernel, row, form, values, code, says):
    hands = getattr(NEAR, form).astype(
        np.uint8 if 0 <= min(values) <= max(values) < 256 else np.int16
    )
    hands[row] = values
    hands[row + 1 :: 100] = 77
    with pytest.raises(cf.HandError, match=f"^row {row}: .*{says}") as caught:
        cf.batch.is_win(hands)
    assert (caught.value.row, caught.value.code) == (row, code)
    assert cf.batch.validate(hands, cards=20)[: row + 1].tolist() == [0] * row + [
        cf.batch.Problem[code.upper()]
    ]


def problem_of(make, *arguments):
    try:
        make(*arguments)
    except cf.HandError as cause:
        return cf.batch.Problem[cause.code.upper()]
    return 0


def test_kernels_refuse_exactly_what_the_scalar_calls_do(kernel):
    random = np.random.default_rng(1)
    counts, ids, melds = MELDED.counts.copy(), MELDED.ids.copy(), MELDED.melds.copy()
    rows = np.arange(len(counts))
    for _ in range(2):
        # Copying one meld over another keeps the size, and often makes a fifth copy.
        melds[rows, random.integers(0, 6, len(rows))] = melds[
            rows, random.integers(0, 6, len(rows))
        ]
        melds[::7, 0] = random.integers(0, 256, len(rows[::7]))
    melds[::11, :2] = 96 + random.integers(0, 2, (len(rows[::11]), 2))
    counts[::5, 24] = random.integers(0, 7, len(rows[::5]))
    ids[::3, 19] = random.integers(0, 28, len(rows[::3]))

    by_counts = [
        problem_of(cf.Hand.from_counts, *row)
        for row in zip(counts.tolist(), melds.tolist(), strict=True)
    ]
    by_ids = [
        problem_of(cf.Hand.from_ids, i[i != 255].tolist(), m)
        for i, m in zip(ids, melds.tolist(), strict=True)
    ]
    assert cf.batch.validate(counts, melds=melds).tolist() == by_counts
    assert cf.batch.validate(ids, melds=melds).tolist() == by_ids
    assert {*by_counts, *by_ids} == {0, 1, 3, 4, 5}
    # The functions of shapes have readers of their own.
    for hands, problems in (counts, by_counts), (ids, by_ids):
        for row, problem in enumerate(problems):
            one = slice(row, row + 1)
            assert problem_of(partial(cf.batch.distance, melds=melds[one]), hands[one]) == problem


@pytest.mark.parametrize("meld", [32, 66, 96])
@pytest.mark.parametrize("times", range(1, 11))
def test_repeated_melds_never_wrap_round(kernel, meld, times):
    for concealed in range(5):
        for filler in range(21):
            counts = [concealed, 0, 0, 0, 0] + [1] * filler + [0] * (20 - filler)
            expect = problem_of(cf.Hand.from_counts, counts, [meld] * times)
            melds = np.array([[meld] * times + [0] * (10 - times)], np.uint8)
            assert cf.batch.validate([counts], melds=[[meld] * times]) == expect
            assert cf.batch.validate(np.array([counts]), melds=melds) == expect
            assert problem_of(partial(cf.batch.distance, melds=melds), np.array([counts])) == expect


@pytest.mark.parametrize(
    ("hand", "context", "code"),
    [
        (BACH_THU, {"cards": 25}, "bad_card"),
        (BACH_THU, {"cards": 256 + 22}, "bad_card"),
        (BACH_THU, {"cards": 255}, "contradiction"),
        (BACH_THU, {"cards": "9x"}, "unknown_word"),
        (BACH_THU, {"source": 5}, "bad_argument"),
        (BACH_THU, {"source": "stock"}, "bad_argument"),
        (BACH_THU, {"thong": 2}, "bad_argument"),
        (BACH_THU.replace("2v", "5v"), {"cards": 9}, "too_many_copies"),
        (DEALT, {"cards": 24}, "contradiction"),
        (DEALT, {"source": 0}, "contradiction"),
        (DEALT, {"source": 0, "cards": 255, "pha_thien": 1}, "contradiction"),
        (DEALT[3:], {"source": 0, "cards": 255}, "wrong_size"),
        (BACH_THU + " 9w", {"source": 0, "cards": 255}, "contradiction"),
    ],
)
def test_bad_context_is_named_by_its_row(kernel, hand, context, code):
    good = {"cards": 22, "source": 1, "thong": 0, "pha_thien": 0}
    columns = {key: [value] * 20 + [context.get(key, value)] for key, value in good.items()}
    for key in context:
        if isinstance(context[key], str):
            columns[key] = np.array(
                [{"cards": "9w", "source": "own_draw"}[key]] * 20 + [context[key]]
            )
    with pytest.raises(cf.ChanError, match=r"^row 20: ") as caught:
        cf.batch.score([BACH_THU] * 20 + [hand], **columns)
    assert (caught.value.row, caught.value.code) == (20, code)


def test_bad_texts_are_named_by_their_row():
    hands = [DEALT, BACH_THU, "2v 2van", "2v"]
    assert cf.batch.validate(hands).tolist() == [0, 0, 11, 4]
    assert cf.batch.validate(hands, cards=20).tolist() == [0, 4, 11, 4]
    with pytest.raises(cf.AmbiguousError) as caught:
        cf.batch.pack(hands)
    assert caught.value.row == 2
    with pytest.raises(cf.HandError, match=r"row 1: .* 19 cards"):
        cf.batch.is_win(hands[:2])


@pytest.mark.parametrize(
    ("call", "raised"),
    [
        (lambda: cf.batch.is_win(NEAR.counts.astype(float)), TypeError),
        (lambda: cf.batch.is_win(NEAR.counts.astype(bool)), TypeError),
        (lambda: cf.batch.is_win(None), TypeError),
        (lambda: cf.batch.is_win(DEALT), TypeError),
        (lambda: cf.batch.is_win([DEALT, 5]), TypeError),
        (lambda: cf.batch.is_win(NEAR.counts, threads=1.5), TypeError),
        (lambda: cf.batch.score(NEAR.counts, NEAR.card + 0.5, source=1), TypeError),
        (lambda: cf.batch.is_win(NEAR.counts[0]), cf.ArgumentError),
        (lambda: cf.batch.is_win([[1] * 25, [1]]), cf.HandError),
        (lambda: cf.batch.is_win(np.ma.masked_equal(NEAR.counts, 4)), cf.ArgumentError),
        (lambda: cf.batch.is_win(NEAR.counts[:, :24]), cf.HandError),
        (lambda: cf.batch.is_win(NEAR.counts, threads=0), cf.ArgumentError),
        (lambda: cf.batch.is_win(MELDED.counts, melds=MELDED.melds[1:]), cf.ArgumentError),
        (lambda: cf.batch.is_win(NEAR.counts, melds=np.zeros((5000, 17), int)), cf.LimitError),
        (lambda: cf.batch.is_win([DEALT], melds=["[c c]"]), cf.ArgumentError),
        (lambda: cf.batch.score(NEAR.counts, NEAR.card[1:], source=1), cf.ArgumentError),
        (lambda: cf.batch.deal(-1), cf.ArgumentError),
        (lambda: cf.batch.deal(2**63), cf.LimitError),
        (lambda: cf.batch.deal(1, cards=21), cf.HandError),
        (lambda: cf.batch.deal(1, seed=-1), cf.ArgumentError),
        (lambda: cf.batch.set_kernel("mmx"), cf.ArgumentError),
    ],
)
def test_bad_arguments_are_refused(call, raised):
    with pytest.raises(raised):
        call()


class Guarded:
    """Memory that ends, and starts, at a page that cannot be read."""

    SIZE = 16 * mmap.PAGESIZE

    def __init__(self):
        self.bytes = np.frombuffer(mmap.mmap(-1, self.SIZE + 2 * mmap.PAGESIZE), np.uint8)
        for offset in (0, self.SIZE + mmap.PAGESIZE):
            page = ctypes.c_void_p(self.bytes.ctypes.data + offset)
            assert ctypes.CDLL(None).mprotect(page, mmap.PAGESIZE, 0) == 0

    def holding(self, array, at_end):
        start = mmap.PAGESIZE + (self.SIZE - array.nbytes) * at_end
        copy = self.bytes[start : start + array.nbytes].view(array.dtype).reshape(array.shape)
        copy[...] = array
        return copy


@posix
@pytest.mark.parametrize("at_end", [True, False])
def test_no_kernel_reads_outside_its_arrays(kernel, at_end):
    first, second, third = Guarded(), Guarded(), Guarded()
    for rows in [*range(1, 66), *range(2047, 2083)]:
        for work, array in [
            (NEAR, NEAR.counts),
            (NEAR, NEAR.ids),
            (NEAR, NEAR.ids[:, :19]),
            (MELDED, MELDED.counts),
            (MELDED, MELDED.ids),
        ]:
            hands = first.holding(array[:rows], at_end)
            cards = second.holding(work.card[:rows], at_end)
            melds = third.holding(work.melds[:rows], at_end) if work is MELDED else None
            packed = cf.batch.pack(hands, melds)
            total = cf.batch.score(hands, cards, source=1, melds=melds).total
            distances = cf.batch.distance(packed)
            assert (cf.batch.distance(hands, melds=melds) == distances).all()
            columns = first.holding(np.ascontiguousarray(array[:rows].T), at_end).T
            assert (cf.batch.distance(columns, melds=melds) == distances).all()
            packed = packed._from_columns(
                third.holding(np.ascontiguousarray(packed._columns[:, -1500:]), at_end)
            )
            assert (cf.batch.score(packed, cards[-1500:], source=1).total == total[-1500:]).all()


@posix
@pytest.mark.parametrize("at_end", [True, False])
def test_no_text_or_list_is_read_outside_its_buffers(kernel, at_end):
    first, second = Guarded(), Guarded()
    hands = cf.batch.pack(MELDED.counts[:70], MELDED.melds[:70])
    for rows in range(1, 70):
        for values, kind in [
            (texts(hands[:rows]), pa.string()),
            (texts(hands[:rows]), pa.string_view()),
            (MELDED.counts[:rows].tolist(), pa.list_(pa.uint8())),
        ]:
            whole = pa.array(values, kind)
            places, *_, data = (np.frombuffer(b, np.uint8) for b in whole.buffers() if b)
            places = pa.py_buffer(first.holding(places, at_end))
            data = pa.py_buffer(second.holding(data, at_end))
            if pa.types.is_list(kind):
                items = pa.Array.from_buffers(pa.uint8(), rows * 25, [None, data])
                column = pa.Array.from_buffers(kind, rows, [None, places], children=[items])
                found = cf.batch.distance(column, melds=MELDED.melds[:rows])
            else:
                found = cf.batch.distance(pa.Array.from_buffers(kind, rows, [None, places, data]))
            assert (found == cf.batch.distance(hands[:rows])).all()


MANY = np.resize(NEAR.counts, (600_000, 25))


@pytest.mark.parametrize("threads", [None, 1, 2, 5])
def test_threads_change_neither_the_answers_nor_the_first_bad_row(threads):
    assert (cf.batch.is_win(MANY, threads=threads) == np.resize(WINS, len(MANY))).all()
    broken = MANY.copy()
    broken[[262_143, 262_144, 500_000]] = 0
    with pytest.raises(cf.HandError, match="row 262143"):
        cf.batch.is_win(broken, threads=threads)


def test_many_python_threads_may_call_at_once():
    with ThreadPoolExecutor(8) as pool:
        sums = set(pool.map(lambda _: int(cf.batch.is_win(MANY, threads=2).sum()), range(16)))
    assert sums == {sum(WINS) * len(MANY) // len(WINS)}


@posix
def test_threads_work_after_a_fork():
    wins = cf.batch.is_win(MANY, threads=2).sum()
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        child = os.fork()
    if child == 0:
        try:
            os._exit(int(cf.batch.is_win(MANY, threads=2).sum() != wins))
        finally:
            os._exit(2)
    assert os.waitpid(child, 0)[1] == 0


def test_array_that_changes_during_a_call_gives_answers_or_an_error():
    counts, stop = MANY.copy(), threading.Event()

    def scribble():
        while not stop.is_set():
            counts[300_000::50] ^= 0xFF

    writer = threading.Thread(target=scribble)
    writer.start()
    try:
        for _ in range(20):
            try:
                row = len(cf.batch.pack(counts, threads=2))
            except cf.ChanError as cause:
                row = cause.row
            assert 297_000 < row <= len(counts)
    finally:
        stop.set()
        writer.join()
