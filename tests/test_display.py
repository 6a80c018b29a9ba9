"""The words and sums that a game's screen takes from the library."""

import pytest
from rounds import refused

import chanfast as cf
from chanfast.display import explain, score_parts


def test_a_refusal_is_explained_in_either_language_and_any_style():
    table = cf.Table(cf.Rules(seats=3), seed=33)
    lacking = refused(table, 0, "discard 5v")
    assert explain(lacking) == "you have no 5v in your hand."
    assert explain(lacking, "vi", "vi") == "trên tay bạn không có ngũ vạn."
    assert explain(refused(table, 1, "draw"), "vi") == "chưa đến lượt bạn."
    assert explain(refused(table, 0, "win"), "vi").startswith("ù láo. ")
    assert explain(refused(table, 0, "dance"), "vi").startswith("không hiểu nước đi 'dance'")
    with pytest.raises(cf.ArgumentError, match="en or vi"):
        explain(lacking, "fr")


def test_the_parts_of_a_score_start_with_the_highest():
    parts = score_parts(cf.Score("chì, bạch thủ chi, tám đỏ, 2 lèo"))
    assert [(str(cuoc), points, ga) for cuoc, points, ga in parts] == [
        ("tám đỏ", 8, 1),
        ("bạch thủ chi", 3, 1),
        ("2 lèo", 4, 0),
        ("chì", 1, 1),
    ]


@pytest.mark.parametrize("preset", cf.Rules.PRESETS)
def test_the_parts_add_up(preset):
    rules, bot = cf.Rules(preset), cf.Bot("greedy", seed=1)
    scores = [cf.Score("thập thành, bạch định, 2 tôm, thông", rules)]
    for seed in range(40):
        table = cf.Table(rules, seed=seed)
        while table.result is None:
            table.play(table.to_act, bot.move(table, table.to_act))
        scores += filter(None, [table.result.score])
    for score in scores:
        parts = score_parts(score, rules)
        assert sum(part.points for part in parts) == score.base
        assert sum(part.ga for part in parts) == score.ga


def test_a_scores_parts_add_up_under_its_own_rules():
    score = cf.score_call("chì, bạch thủ", "san_dinh")
    assert sum(part.ga for part in cf.display.score_parts(score)) == score.ga == 2
