"""A house's own picture cước, and calls as online tables judge them."""

import pickle
from collections import Counter
from random import Random

import numpy as np
import pytest
from hands import BACH_THU, cases
from rounds import NARROW, play, rigged

import chanfast as cf
from chanfast import reference as ref

CHUA = {"name": "chùa đổ nát hoa", "wins_on": "9w", "laid": ["5v"], "points": [20, 17]}
RULES = cf.Rules("online", pictures={"chua_do": CHUA})
WIN = {"hand": BACH_THU, "card": "9w", "source": "own_draw"}


def test_the_cases_of_calls():
    for case in cases("calls.jsonl"):
        rules = cf.Rules.from_dict(case.pop("rules"))
        call, expect = case.pop("call"), case.pop("expect")
        held = cf.score(**case, rules=rules)
        assert (held.cuoc, held.judge(call).total) == (expect["cuoc"], expect["call_total"])
        assert held.allows(call) == (expect["outcome"] != "wrong_call")


def random_house(random, hands, cards):
    """Four pictures, each made to fit one of these wins."""
    pictures = {}
    for number, row in enumerate(random.sample(range(len(hands)), 4)):
        laid = [str(meld.cards[0]) for meld in hands[row].melds]
        concealed = list(map(str, hands[row].decompose().chan))
        pictures[f"p{9 - number}"] = {
            "name": f"tranh số {number}",
            "wins_on": str(cards[row]),
            "laid": random.sample(laid, min(len(laid), random.randrange(2))),
            "concealed": random.sample(concealed, min(len(concealed), random.randrange(2))),
            "points": [random.randrange(30), random.randrange(30)],
        }
    flags = {key: random.random() < 0.5 for key in ("picture_needs_chan", "picture_absorbs_parts")}
    return {"preset": "online", "pictures": pictures, "must_call": ["p9", "tom", "chi"], **flags}


@pytest.mark.usefixtures("kernel")
def test_scalar_batch_and_reference_agree():
    random, seen = Random(1), Counter()
    made = cf.batch.generate("played_wins", 3000, seed=1)
    plain = cf.batch.score(made.counts, made.card, source="own_draw", melds=made.melds)
    rows = np.flatnonzero(plain.cuoc[:, cf.Cuoc.BACH_THU.code])[:150]
    packed = cf.batch.pack(made.counts[rows], made.melds[rows])
    hands, cards = list(packed), list(map(cf.Card, made.card[rows]))
    for _ in range(6):
        fields = random_house(random, hands, cards)
        rules, theirs = cf.Rules.from_dict(fields), ref.Rules.from_dict(fields)
        assert rules.to_dict() == theirs.to_dict()
        scores = cf.batch.score(packed, made.card[rows], source="own_draw", rules=rules)
        keys = [*cf.Cuoc, *rules.pictures]
        for i, (hand, card) in enumerate(zip(hands, cards, strict=True)):
            held = cf.score(hand, card, source="own_draw", rules=rules)
            twin = ref.score(str(hand), card, source="own_draw", rules=theirs)
            counts = {key: n for key, n in zip(keys, scores.cuoc[i], strict=True) if n}
            assert (held.cuoc, held.total) == (twin.cuoc, twin.total) == (counts, scores.total[i])
            assert cf.Score(str(held), rules) == held
            call = [
                key
                for key in {"chi": 1, "bach_thu": 1, "p8": 1} | held.cuoc
                if random.random() < 0.7
            ]
            assert held.allows(call) == twin.allows(call)
            assert held.judge(call).total == twin.judge(call).total
            seen.update(held.cuoc.keys())
    assert min(seen[key] for key in ("p6", "p7", "p8", "p9")) >= 5


def test_results_keep_their_shape_under_rules_without_any():
    for rules, columns in (None, 25), (RULES, 26), ([cf.Rules(), RULES], 26), (["online"] * 2, 25):
        scores = cf.batch.score([BACH_THU] * 2, "9w", source="own_draw", rules=rules)
        assert pickle.loads(pickle.dumps(scores)).cuoc.shape == (2, columns)


@pytest.mark.parametrize("call", ["Chùa Đổ Nát Hoa", "chua do nat hoa", "CHUA_DO", "ù chua_do"])
def test_it_is_called_as_any_cuoc_is(call):
    assert cf.score_call(call, RULES).cuoc == {"chua_do": 1}
    with pytest.raises(cf.ParseError):
        cf.score_call(call)


def test_values_that_name_one_print_and_pickle():
    held = cf.score(**WIN, rules=RULES)
    assert (str(held), held.format("short")) == ("2 tôm, chùa đổ nát hoa", "tom tom chua_do")
    for value in (RULES, held, cf.Move("call chùa đổ nát hoa", RULES)):
        assert pickle.loads(pickle.dumps(value)) == eval(repr(value), vars(cf)) == value
    assert cf.Rules.from_toml(RULES.to_toml()) == RULES != RULES.replace(pictures={})
    assert RULES.replace(pictures={}) == cf.Rules("online")
    other = RULES.replace(pictures={"a": CHUA | {"name": "khác"}, "chua_do": CHUA})
    assert cf.Score(held, other) == held
    assert hash(cf.Score(held, other)) == hash(held)


@pytest.mark.parametrize("blind", [False, True])
def test_at_a_table_and_in_its_record(blind):
    picture = CHUA | {"wins_on": "2v", "laid": [], "concealed": ["tam vạn"]}
    rules = {"preset": "online", "blind_call": blind, "pictures": {"chua_do": picture}}
    table = play(rigged(cf, "", NARROW, stock="2v", **rules), "0 discard c", "1 draw", "1 win")
    table.play(1, "call chì, bạch thủ, chùa đổ nát hoa" if blind else table.legal_moves(1)[0])
    result = table.result
    assert (result.outcome, result.takes_pot, "chi" in result.score.cuoc) == ("won", True, False)
    assert table.view(None)["result"]["cuoc"] == {"dia_u": 1, "chua_do": 1}
    assert cf.Table.from_record(table.record()).result == result


def test_a_simulation_counts_them_by_key():
    common = CHUA | {"laid": []}
    first = cf.Rules(pictures={"b": common})
    second = cf.Rules(
        pictures={"a": CHUA | {"name": "khác", "wins_on": "2w", "laid": []}, "b": common}
    )
    result = cf.simulate(3000, first, against=second, seed=1)
    assert list(result.cuoc)[25:] == ["a", "b"]
    assert result.cuoc["a"].mean == 0 < min(result.cuoc["b"].mean, result.against.cuoc["a"].mean)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"pictures": {key: CHUA | {"name": key * 3} for key in "abcde"}}, "4 at most"),
        ({"pictures": {"Chùa": CHUA}}, "small letters"),
        ({"pictures": {"tom": CHUA}}, "could not tell 'tom'"),
        ({"pictures": {"x2": CHUA}}, "could not tell 'x2'"),
        ({"pictures": {"a": CHUA | {"name": "chì tôm"}}}, "could not tell 'chì tôm'"),
        ({"pictures": {"a": CHUA | {"name": "đôi"}}}, "could not tell"),
        ({"pictures": {"a": CHUA | {"name": "chùa\nđổ"}}}, "could not tell"),
        ({"pictures": {"a": CHUA, "b": CHUA}}, "pictures.b: a call could not tell"),
        ({"pictures": {"a": CHUA | {"wins_on": "c"}}}, "no win on chi chi"),
        ({"pictures": {"a": CHUA | {"laid": ["1v"]}}}, "pictures.a.laid: "),
        ({"pictures": {"a": CHUA | {"layed": []}}}, "no field 'layed'"),
        ({"pictures": {"a": {"name": "chùa"}}}, "needs its name, wins_on and points"),
        ({"must_call": ["chua_do"]}, "must_call: no cước has the key"),
        ({"pot_ante": -1}, "pot_ante must be from 0"),
    ],
)
def test_bad_rules_name_their_cause(fields, words):
    with pytest.raises(cf.RulesError, match=words):
        cf.Rules(**fields)


def test_must_call_follows_its_picture():
    rules = RULES.replace(must_call=["chua_do"])
    moved = rules.replace(pictures={"a": CHUA | {"name": "khác"}, "chua_do": CHUA})
    assert moved.must_call == ("chua_do",)
    with pytest.raises(cf.RulesError, match="chua_do"):
        rules.replace(pictures={})


def test_rows_whose_rules_differ_only_in_a_pictures_card_are_told_apart():
    rules = [
        cf.Rules(pictures={"chua_do": CHUA | {"wins_on": card, "laid": []}})
        for card in ["9w", "2w"] * 100
    ]
    expect = [cf.score(**WIN, rules=each).total for each in rules]
    assert expect[0] != expect[1]
    scores = cf.batch.score([BACH_THU] * len(rules), "9w", source="own_draw", rules=rules)
    assert scores.total.tolist() == expect
