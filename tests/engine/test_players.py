"""Players who come and go in a match, and its pot."""

import pickle

import pytest
from rounds import finish

import chanfast as cf


def finished(*rules, **named):
    match = cf.Match(*rules, **named)
    finish(match.table)
    return match


def test_a_leaver_takes_their_share_and_a_newcomer_pays_the_mean():
    match = finished(cf.Rules("online", pot_ante=5), seed=1, players=list("abc"))
    result = match.table.result
    assert not result.takes_pot
    match.join("d")
    match.leave("a")
    assert (match.players, match.next_players) == (("a", "b", "c"), ("b", "c", "d"))
    match.next_round()
    mean = sum(result.pot_paid[1:]) // 2
    assert (match.balances["a"], match.balances["d"]) == (result.payments[0], -mean - 5)
    assert match.pot == sum(result.pot_paid[1:]) + mean + 15
    assert match.due(1) == dict(zip("abcd", (*result.payments, 0), strict=True))
    assert pickle.loads(pickle.dumps(match)).transfers == match.transfers


@pytest.mark.parametrize("players", ["ab", "abcd"])
def test_one_player_replaces_another_at_any_table(players):
    match = finished(seed=1, players=list(players))
    match.replace("a", "z")
    assert match.next_players == (*players[1:], "z")
    match.replace("z", "a")
    assert match.next_players == match.players


def test_a_match_takes_no_more_players_than_it_can_save():
    saved = finished(seed=1, players=["a", "b"]).record()
    saved["accounts"] = [{"player": f"{n:0128}", "balance": 0, "share": None} for n in range(1997)]
    match = cf.Match.from_record(saved)
    match.join("c")
    with pytest.raises(cf.LimitError, match="2000 different players"):
        match.join("d")
    match.join(saved["accounts"][0]["player"])
    match.next_round()
    assert len(cf.Match.from_record(match.record()).balances) == 2000


@pytest.mark.parametrize(
    ("players", "kind"),
    [
        (["a"], cf.ArgumentError),
        (list("abcde"), cf.ArgumentError),
        (["a", "a"], cf.ArgumentError),
        (["a", ""], cf.ArgumentError),
        (["a", "\x1b[0m"], cf.ArgumentError),
        (["a", "b" * 129], cf.LimitError),
        (["a", 2], TypeError),
        ("ab", TypeError),
    ],
)
def test_bad_players(players, kind):
    with pytest.raises(kind):
        cf.Match(players=players)


def test_a_refused_change_changes_nothing():
    match = finished(seed=1, players=["a", "b"])
    saved = match.record()
    for refused in (
        lambda: match.leave("a"),
        lambda: match.join("b"),
        lambda: match.replace("a", "b"),
        lambda: match.replace("a", ""),
        lambda: match.replace("c", "d"),
        lambda: match.next_round("2v"),
    ):
        with pytest.raises(cf.ChanError):
            refused()
        assert match.record() == saved


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda saved: saved["accounts"][0].update(share=5), "do not sum to zero"),
        (lambda saved: saved["accounts"][0].update(balance=5), "do not sum to zero"),
        (lambda saved: saved["accounts"][0].update(balance=2**63), "balance: .* out of range"),
        (lambda saved: saved["accounts"].pop(), "do not sum to zero"),
        (lambda saved: saved["accounts"].append(saved["accounts"][0]), "two accounts"),
        (lambda saved: saved["next_players"].reverse(), "not in their order"),
        (lambda saved: saved.update(next_players=["a"]), "next_players: .* two to four"),
        (lambda saved: saved.update(players=list("abc")), "2 seats, but there are 3 players"),
        (lambda saved: saved.pop("players"), "has no 'players'"),
    ],
)
def test_forged_accounts_are_refused(change, words):
    match = finished(cf.Rules("online"), seed=1, players=["a", "b"])
    match.next_round()
    saved = match.record()
    change(saved)
    with pytest.raises(cf.ChanError, match=words):
        cf.Match.from_record(saved)
