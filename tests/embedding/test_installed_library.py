"""The library as plain CMake installs it, used from outside the tree."""

import ctypes as ct
import json
import sys

import numpy as np
import pytest
from c_interface import PROTOTYPES, C, Library
from hands import cases
from manual import EXAMPLES, ROOT, run_example, shell

import chanfast as cf

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's tools and names")
STRICT = "-Wall -Wextra -Wpedantic -Werror"


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    (folder / "chanfast").symlink_to(ROOT)
    # No optimization, to build quickly.
    run_example("Build the library", folder, PREFIX=folder / "first", CMAKE_BUILD_TYPE="None")
    shell("rm -r build chanfast", folder)
    return (folder / "first").rename(folder / "moved")


@pytest.fixture(scope="module")
def shared(prefix):
    [path] = prefix.glob("*/libchanfast.so.2")
    return path


@pytest.fixture
def lib(shared):
    loaded = ct.CDLL(shared)
    library = Library(lambda name: ct.cast(loaded[name], ct.c_void_p).value)
    yield library
    library.close()


def names(cards):
    return [str(card) for card in cf.Card if cards >> int(card) & 1]


def evaluated(lib, name, hands, *arguments, outputs):
    """What a batch function writes for some hands, which must be the same once they are packed."""
    counts = np.array([hand.counts for hand in hands], np.uint8)
    melds = np.array([hand.melds for hand in hands], np.uint8)
    plain = C.batch(len(hands), counts.ctypes.data, 25, melds.ctypes.data, 10)
    results = []
    for batch in plain, C.batch(len(hands), packed=lib.get("batch_pack", plain, 0)):
        columns = [np.empty(len(hands), dtype) for dtype in outputs]
        lib.call(name, batch, *arguments, 0, *columns)
        results.append(list(zip(*(column.tolist() for column in columns), strict=True)))
    assert results[0] == results[1]
    return results[0]


def test_every_example_is_run():
    assert list(EXAMPLES) == [
        "Build the library",
        "C, with pkg-config",
        "C++, with CMake",
        "C#, for Unity",  # check_csharp.py runs it.
        "Cython",
    ]


@pytest.mark.parametrize("heading", ["C, with pkg-config", "C++, with CMake"])
def test_an_example_builds_against_the_moved_copy(prefix, tmp_path, heading):
    run_example(heading, tmp_path, PREFIX=prefix, CXXFLAGS=STRICT)


def test_c_alone_links_either_library(prefix, shared, tmp_path):
    (tmp_path / "score.c").write_text(EXAMPLES["C, with pkg-config"][0][1], encoding="utf-8")
    (tmp_path / "CMakeLists.txt").write_text("""
        cmake_minimum_required(VERSION 3.20)
        project(score C)
        find_package(chanfast REQUIRED)
        foreach(kind shared static)
          add_executable(${kind} score.c)
          target_link_libraries(${kind} chanfast::${kind})
        endforeach()""")
    script = f"""
        (cmake -B . -DCMAKE_PREFIX_PATH={prefix} && cmake --build .) > /dev/null
        flags=$(pkg-config --static --cflags --libs chanfast)
        cc -std=c99 {STRICT} score.c ${{flags/-lchanfast/-l:libchanfast.a}} -o by_flags
        ./shared; ./static; ./by_flags; pkg-config --modversion chanfast"""
    output = shell(script, tmp_path, PKG_CONFIG_PATH=shared.with_name("pkgconfig"))
    assert output.splitlines() == ["chì, bạch thủ, 2 tôm: 12"] * 3 + [cf.__version__]


def test_only_the_header_is_public(prefix, shared):
    exported = shell(f"nm -D --defined-only {shared}", prefix).split()[2::3]
    assert sorted(exported) == sorted(f"chanfast_{name}" for name in PROTOTYPES)
    assert [path.name for path in (prefix / "include").iterdir()] == ["chanfast.h"]


def test_shapes_conform(lib):
    rows = [(lib.get("hand_parse", case["hand"]), case["expect"]) for case in cases("shapes.jsonl")]
    groups = []
    for hand, expect in rows:
        found = lib.get("hand_decompose", hand)
        groups.append((found.chan, found.second_chan, found.ca, found.ba_dau, found.que))
        assert sorted(names(found.chan) + names(found.second_chan)) == sorted(expect["chan"])
        assert names(found.ca) == " ".join(expect["ca"]).split()
        assert names(found.ba_dau) == " ".join(expect["ba_dau"]).split()
        assert names(found.que) == expect["que"]
    hands = [hand for hand, _ in rows]
    assert evaluated(lib, "batch_decompose", hands, outputs=["u4"] * 5) == groups

    for key, name, rules, dtype, read in [
        ("distance", "distance", [], "u1", lambda n: None if n == C.NO_DISTANCE else n),
        ("win", "is_win", [], "u1", bool),
        ("waits", "waits", [None], "u4", names),
    ]:
        hands, expected = zip(*((h, e[key]) for h, e in rows if key in e), strict=True)
        assert tuple(read(lib.get(f"hand_{name}", hand, *rules)) for hand in hands) == expected
        in_bulk = evaluated(lib, f"batch_{name}", hands, *rules, outputs=[dtype])
        assert tuple(read(value) for [value] in in_bulk) == expected


def test_scores_conform(lib):
    by_rules = {}
    for case in cases("scores.jsonl"):
        by_rules.setdefault(json.dumps(case.get("rules", {})), []).append(case)
    for text, group in by_rules.items():
        rules = lib.get("rules_load", text)
        hands = [lib.get("hand_parse", case["hand"]) for case in group]
        occasions = (C.occasion * len(group))()
        expected = []
        for row, case in enumerate(group):
            occasions[row] = C.occasion(
                lib.items("cards_parse", case["card"])[0] if case.get("card") else C.NO_CARD,
                getattr(C, f"SOURCE_{case['source'].upper()}"),
                *(case.get(flag, False) for flag in ("thong", "dia_u", "pha_thien")),
            )
            expect = case["expect"]
            call = bytes(expect.get("cuoc", {}).get(cuoc, 0) for cuoc in cf.Cuoc).ljust(48, b"\0")
            expected.append((*(expect.get(k, 0) for k in ("win", "base", "ga", "total")), call))
            score = lib.get("hand_score", hands[row], occasions[row], rules)
            assert (score.win, score.base, score.ga, score.total, bytes(score.call)) == expected[-1]
        outputs = ["u1", "i4", "i4", "i4", "V48"]
        arguments = occasions, len(group), rules
        assert evaluated(lib, "batch_score", hands, *arguments, outputs=outputs) == expected


def test_rounds_conform(lib):
    for case in cases("rounds.jsonl"):
        rules = lib.get("rules_load", json.dumps(case["rules"]))
        deck = lib.items("cards_parse", case["deck"])
        thong = C.NONE if case["thong"] is None else case["thong"]
        table = lib.get("table_new", rules, None, deck, case["dealer"], thong)
        legal = []
        for line in case["moves"]:
            seat, move = int(line[0]), line[2:]
            moves = [
                lib.text("move_format", m, rules)
                for m in lib.items("table_legal_moves", table, seat)
            ]
            legal.append(",".join("call" if text.startswith("call") else text for text in moves))
            if move.startswith("report "):
                lib.call("table_report", table, seat, move.removeprefix("report "))
            else:
                prompt = lib.get("table_prompt", table, seat)
                lib.call("table_play", table, seat, lib.get("move_parse", move, None), prompt)
        result = lib.json("table_result", lib.get("table_load", lib.text("table_save", table)))
        assert result == lib.json("table_result", table)
        result["legal"] = legal
        assert {key: result[key] for key in case["expect"]} == case["expect"]
