"""`chanfast audit` and `cf.audit`."""

import json
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest
from hands import CASES
from logs import HAND, WIN, as_csv, lines, rows, run, table

import chanfast as cf

CALLS = [json.loads(line) for line in (CASES / "calls.jsonl").read_text().splitlines()]
RIGHT = "chì, bạch thủ, 2 tôm"


def audit(*wins, options=(), status=0):
    return rows(*options, stdin=as_csv(*wins), command="audit", status=status)


def test_the_cases():
    for row, case in zip(rows(CASES / "calls.jsonl", command="audit"), CALLS, strict=True):
        assert row.items() >= case["expect"].items()
        assert "paid_right" not in row


def test_the_cases_in_a_frame():
    frame = pd.DataFrame(CALLS)
    frame["paid"] = [case["expect"]["due"] + i % 2 for i, case in enumerate(CALLS)]
    audited = cf.audit(frame)
    for name in ("outcome", "call_total", "due"):
        assert audited[name].tolist() == [case["expect"][name] for case in CALLS]
    assert audited["paid_right"].tolist() == [i % 2 == 0 for i in range(len(CALLS))]


@pytest.mark.parametrize(
    ("call", "due"),
    [
        (RIGHT, 12),
        ("chi bach_thu tom tom", 12),
        ({"chi": 1, "bach_thu": 1, "tom": 2, "leo": 0}, 12),
        (["chì", "bạch thủ", "tom", "tom"], 12),
        ("chì", 3),
        (None, 2),
        ("lèo", -5),
    ],
)
def test_calls_as_logs_have_them(call, due):
    win = WIN | {"call": call}
    assert audit(win)[0]["due"] == rows(stdin=lines(win), command="audit")[0]["due"] == due
    assert cf.audit(pd.DataFrame([win]))["due"].tolist() == [due]


@pytest.mark.parametrize(
    ("paid", "right"),
    [
        ("-5", True),
        ("-5.00", True),
        ("-0.5E+1", True),
        ("'-5", True),
        ("−5", True),
        ("+5", False),
        ("-5.5", False),
    ],
)
def test_payments_as_logs_have_them(paid, right):
    assert audit(WIN | {"call": "lèo", "paid": paid})[0]["paid_right"] is right


def test_without_calls_all_that_holds_is_due():
    assert [row["paid_right"] for row in audit(WIN | {"paid": 12}, WIN | {"paid": 3})] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ({}, "neither 'call' nor 'paid'"),
        ({"call": RIGHT, "source": ""}, "the row has no 'source'"),
        ({"call": "chì, tôn"}, "the call: "),
        ({"call": "nhà lầu"}, "cửa Phật is off"),
        ({"paid": "1,200"}, "paid must be a number of points, not '1,200'"),
        ({"paid": "1.2.3"}, "paid must be a number"),
    ],
)
def test_a_row_that_cannot_be_judged_is_bad(cells, words):
    assert words in audit(WIN | cells, options=["-k"], status=3)[0]["error"]


def test_a_call_is_read_under_its_rows_rules():
    wins = [WIN | {"call": "nhà lầu", "rules": rules} for rules in ("regional", "standard")]
    assert ["error" in row for row in audit(*wins, options=["-k"], status=3)] == [False, True]


LOG = [
    WIN | {"id": number, "call": call, "paid": paid, "rules": rules, "card": card}
    for number, (call, paid, rules, card) in enumerate(
        [
            (RIGHT, 12, None, "9w"),
            (RIGHT, 15, None, "9w"),
            (RIGHT, None, None, "9w"),
            ("lèo", 5, None, "9w"),
            ("chì", -11, "u_4_11", "9w"),
            ("chì", -12, None, "2w"),
            (RIGHT, 11, None, "9w"),
            (RIGHT, 12, None, "no card"),
        ]
    )
]


def test_the_summary():
    result = run("-k", stdin=as_csv(*LOG), command="audit")
    assert result.exit_code == 3
    assert result.stderr.splitlines()[:-1] == [
        "standard input: 5 of 7 rows wrong",
        "  1 called wrongly, with fines of 5 points",
        "  1 below the minimum, with fines of 11 points",
        "  1 with no win, with fines of 12 points",
        "  2 paid too much, by 13 points",
        "  1 paid too little, by 1 point",
        "  1 not checked for payment, with no 'paid'",
    ]


def test_only_the_wrong_rows_and_the_bad_ones():
    pd.DataFrame(LOG).to_parquet("in.parquet")
    run("in.parquet", "-k", "--only-wrong", "-o", "out.parquet", command="audit")
    found = pq.read_table("out.parquet").to_pydict()
    assert found["id"] == [1, 3, 4, 5, 6, 7]
    assert found["due"] == [12, -5, -11, -12, 12, None]
    assert [row["id"] for row in audit(*LOG[:7], options=["--only-wrong"])] == list("13456")


def test_a_table_needs_its_sources():
    assert "no column is named 'source'" in run(stdin=f"hand,call\n{HAND},", command="audit").stderr


def test_the_manual_shows_the_example_and_its_summary(monkeypatch, tmp_path):
    monkeypatch.chdir(CASES.parents[1])
    page = Path("docs/logs.md").read_text("utf-8")
    assert Path("examples/wins.csv").read_text("utf-8") in page
    result = run("examples/wins.csv", "--only-wrong", "-o", tmp_path / "wrong.csv", command="audit")
    assert f"wrong.csv\n{result.stderr}```" in page


def test_a_call_that_json_leaves_out_is_xuong_as_in_a_table():
    text = lines(WIN | {"call": RIGHT}, WIN)
    for data in (text, run("--format", "csv", stdin=text).stdout):
        assert [row["due"] for row in rows(stdin=data, command="audit")] == [12, 2]


def test_calls_and_rules_as_duckdb_holds_them():
    win = f"'{HAND}' AS hand, '9w' AS card, 1 AS source"
    relation = duckdb.sql(f"SELECT {win}, MAP {{'chi': 1}} AS call, {{'pot': true}} AS rules")
    assert cf.audit(relation).project("due").fetchall() == [(3,)]
    relation.project("hand, card, source, 'chì' AS call, rules").write_csv("in.csv")
    assert rows("in.csv", command="audit")[0]["due"] == 3


HOUSE = {"do": {"name": "chùa đổ", "wins_on": "9w", "laid": ["5v"], "points": [20, 17]}}


def test_house_pictures_get_their_place_in_typed_calls():
    wins = [WIN | {"call": "chì"}] * 20_000 + [
        WIN | {"call": "chùa đổ", "rules": {"pictures": HOUSE}}
    ]
    audited = cf.audit(pd.DataFrame(wins))
    assert [(audited["cuoc"][i]["do"], audited["due"][i]) for i in (0, 20_000)] == [(0, 3), (1, 20)]
    assert rows(stdin=lines(wins[-1]))[0]["cuoc"] == {"tom": 2, "do": 1}
    assert table(stdin=lines(wins[-1]))[0]["cuoc"] == "tom tom do"
    run("-o", "out.parquet", stdin=lines(wins[0], wins[-1]))
    assert [cuoc["do"] for cuoc in pq.read_table("out.parquet")["cuoc"].to_pylist()] == [0, 1]
    run("-o", "out.npy", stdin=lines(*wins))
    assert np.load("out.npy")["cuoc"][[0, -1], 25].tolist() == [0, 1]
    cf.Rules(pictures=HOUSE).save("house.toml")
    run("--rules", "house.toml", "-o", "out.npy", stdin=lines(WIN))
    assert np.load("out.npy")["cuoc"][0, 25:].tolist() == [1]
