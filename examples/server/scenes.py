"""What the page draws besides a view. The library works it out, so the page needs no rule."""

from collections.abc import Callable, Iterator
from functools import partial
from time import monotonic
from typing import Any, Literal

import chanfast as cf
from chanfast.display import explain, phrases, score_parts

from .game import Game
from .protocol import Message

LANGUAGES: tuple[Literal["en", "vi"], ...] = "en", "vi"
UNSEATED = {"seat": None} | dict.fromkeys(["present", "away", "stays", "ready"], False)
Voice = Callable[[object], dict[str, str]]


def words(subject: Any, **context: Any) -> dict[str, str]:
    return {each: explain(subject, each, "vi", **context) for each in LANGUAGES}


def catalogue(rules: cf.Rules) -> Message:
    cards = [(str(card), cf.format_card(card, "vi")) for card in cf.Card]
    said = {each: phrases(each, "vi") for each in LANGUAGES}
    return setting(rules) | {"cards": cards, "phrases": said}


def setting(rules: cf.Rules) -> Message:
    presets = (name for name in cf.Rules.PRESETS if cf.Rules(name, seats=rules.seats) == rules)
    cuoc = [each | {"means": words(each["key"], rules=rules)} for each in rules.callable_cuoc()]
    return {"preset": next(presets, None), "rules": rules.to_dict(), "cuoc": cuoc}


def state(game: Game, player: str | None, since: int = 0) -> Message:
    """The room's state, with names, seconds, and the words for what has happened."""
    match, told = game.room.match, game.room.state(player, since)
    view, deadline, say = told["view"], told.pop("deadline"), _voice(match, player)
    # The room tells of all who have a seat. No move changes the others' points.
    players = {each: UNSEATED | {"total": total} for each, total in match.balances.items() if view}
    for each in told["players"]:
        name, seated = each.pop("player"), {"seat": each["seat"], "total": each.pop("balance")}
        if not each["bot"] or each["seat"] is not None:
            players[name] = (UNSEATED if each["bot"] else each) | seated
    is_timed = deadline is not None and (not told["held"] or view["claim"])
    lists, worded = told | (view or {}), ("events", "made_for_you", "warnings")
    return told | {
        "players": [{"id": name, "name": game.name_of(name)} | players[name] for name in players],
        "seconds": round(max(deadline - monotonic(), 0), 1) if is_timed else None,
        "hand": _own_hand(game, view) if view and view["seat"] is not None else None,
        "ending": _ending(match, say) if view and view["result"] else None,
        "words": {key: [*map(say, lists.get(key, ()))] for key in worded},
    }


def hint(advice: cf.Advice) -> Message:
    return vars(advice) | {"move": str(advice.move), "improving": [*map(str, advice.improving)]}


def record(game: Game, _player: str | None) -> Message:
    """A finished round, as `chanfast replay` reads it."""
    names = [game.name_of(player) or player for player in game.room.match.players]
    return game.room.match.table.record(result=True) | {"players": names}


def review(game: Game, player: str | None) -> Message:
    """A finished round's last state, and its steps: the deal, and each line of its record."""
    steps = _steps(game.room.match.table, _voice(game.room.match, player))
    return state(game, player) | {"steps": list(steps)}


def mistakes(game: Game, player: str | None) -> Message:
    match = game.room.match
    seats = [seat for seat, each in enumerate(match.players) if each == player]
    made = [each for seat in seats for each in cf.review_seat(match.table, seat) if each.mistake]
    return {"mistakes": [vars(m) | {"move": str(m.move), "best": str(m.best)} for m in made]}


def _voice(match: cf.Match, player: str | None) -> Voice:
    """Other players are left as blanks, such as {p2}, since the page has its own names for some."""
    you = match.players.index(player) if player in match.players else None
    return partial(words, names=[f"{{{p}}}" for p in match.players], you=you, rules=match.rules)


def _own_hand(game: Game, view: Message) -> Message:
    hand = cf.Hand.from_ids(map(cf.Card, view["hand"]), map(" ".join, view["mats"][view["seat"]]))
    waits = hand.waits(game.room.match.rules) if len(hand) == 19 else ()
    help_given = {"distance": hand.distance(), "waits": [*map(str, waits)]}
    return {"groups": _groups(hand), **(help_given if game.options["hints"] else {})}


def _ending(match: cf.Match, say: Voice) -> Message:
    """A finished round with every hand laid open, and how its score adds up."""
    table, result = match.table, match.table.result
    assert result
    hands = [table.hand(seat) for seat in range(table.rules.seats)]
    if result.seat is not None and result.card is not None:
        hands[result.seat] = cf.Hand(f"{result.card} {result.hand}")
    parts = score_parts(result.score) if result.score else []
    secret = [(seat, fault) for seat, fault in result.faults if fault.penalty != "bao"]
    return {
        "hands": [_groups(hand) for hand in hands],
        "card": result.card and str(result.card),
        "parts": [p._asdict() | {"cuoc": str(p.cuoc), "key": min(p.cuoc.cuoc)} for p in parts],
        "words": say(result),
        "faults": [say({"type": "fault", "seat": s, "fault": fault}) for s, fault in secret],
        "transfers": [transfer._asdict() for transfer in match.transfers],
    }


def _steps(whole: cf.Table, say: Voice) -> Iterator[Message]:
    told, unseen = 0, list[Message]()
    for seat, move, table in [*whole.steps(), (0, "", whole)]:
        events, view = table.events(None, told), table.view(None)
        hands = [_groups(table.hand(each)) for each in range(table.rules.seats)]
        said = [*map(say, unseen + [event for event in events if event["type"] != "pot"])]
        yield {"events": events, "words": said, "view": view, "hands": hands}
        told, unseen = told + len(events), []
        if move in ("skip", "chiu"):
            unseen.append({"seat": seat, "move": move, "card": view["open"]["card"]})
        if move != "win" and "win" in table.view(seat)["legal"]:
            unseen.append({"reason": "declined_win", "particulars": {"who": seat}})


def _groups(hand: cf.Hand) -> list[Message]:
    kinds = hand.decompose().by_name()
    return [{"kind": kind, "cards": [*map(str, cards)]} for kind in kinds for cards in kinds[kind]]
