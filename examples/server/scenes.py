"""What the page draws besides a view. The library works it out, so the page needs no rule."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import asdict
from typing import Any

import chanfast as cf
from chanfast.display import score_parts

from .game import Game
from .protocol import Message

HINTS_SHOWN = 3


def setting(game: Game) -> Message:
    """What never changes in a match."""
    rules = game.rules
    presets = (name for name in cf.Rules.PRESETS if cf.Rules(name, seats=rules.seats) == rules)
    return {
        "preset": next(presets, None),
        "rules": rules.to_dict(),
        "cuoc": rules.callable_cuoc(),
        **asdict(game.options),
    }


def players(
    game: Game, view: Message | None, present: Collection[object], ready: Collection[str]
) -> list[Message]:
    """All who have played or are about to, with their points as of `view` and no later."""
    totals = game.opening | {each: game.opening.get(each, 0) for each in game.staying}
    if game.match and view and view["result"]:
        totals |= game.match.balances
    elif view:
        for seat, paid in enumerate(view["pot_paid"]):
            totals[game.players[seat]] -= paid
    return [
        {
            "id": player,
            "name": game.name_of(player),
            "seat": game.seat_of(player),
            "total": total,
            "present": player in present,
            "stays": player in game.staying,
            "ready": player in ready,
        }
        for player, total in totals.items()
    ]


def own_hand(game: Game, view: Message) -> Message | None:
    if view["seat"] is None:
        return None
    hand = _hand(view["hand"], view["mats"][view["seat"]])
    waits = hand.waits(game.rules) if len(hand) == 19 else ()
    help_given = {"distance": hand.distance(), "waits": _names(waits)}
    return {"groups": _groups(hand), **(help_given if game.options.hints else {})}


def hints(ranked: list[cf.Advice]) -> list[Message]:
    return [
        {
            "move": str(advice.move),
            "value": advice.value,
            "win_chance": advice.win_chance,
            "distance": advice.distance,
            "live": advice.live,
        }
        for advice in ranked[:HINTS_SHOWN]
    ]


def ending(table: cf.Table) -> Message:
    """A finished round with every hand laid open, and how its score adds up."""
    result = table.result
    assert result
    hands = [table.hand(seat) for seat in range(table.rules.seats)]
    if result.seat is not None and result.card is not None:
        view = table.view(result.seat)
        hands[result.seat] = _hand([*view["hand"], result.card], view["mats"][result.seat])
    held = cf.Score(result.cuoc, table.rules) if result.cuoc else None
    return {
        "hands": [_groups(hand) for hand in hands],
        "card": result.card and str(result.card),
        "holds": held and _sum(held),
        "called": result.score and _sum(result.score),
        "faults": [_fault(seat, fault) for seat, fault in result.faults],
    }


def record(game: Game) -> Message:
    """A finished round, as `chanfast replay` reads it."""
    assert game.match
    names = [game.name_of(player) or player for player in game.players]
    return game.match.table.record(result=True) | {"players": names}


def review(game: Game) -> Message:
    """A finished round, move by move, with every hand in sight."""
    assert game.match
    return {
        "players": [{"id": player, "name": game.name_of(player)} for player in game.players],
        "steps": list(_steps(game.match.table)),
    }


def _steps(whole: cf.Table) -> Iterator[Message]:
    told = 0
    for table in [*(before for _, _, before in whole.steps()), whole]:
        if events := table.events(None, told):
            told += len(events)
            hands = [_groups(table.hand(seat)) for seat in range(table.rules.seats)]
            yield {"events": events, "view": table.view(None), "hands": hands}


def _fault(seat: int, fault: cf.Fault) -> Message:
    """As its event has it, which only the seat at fault may have seen."""
    rule = {"en": fault.explain("en"), "vi": fault.explain("vi")}
    return {
        "type": "fault",
        "seat": seat,
        "name": fault.vietnamese,
        "penalty": fault.penalty,
    } | rule


def _sum(score: cf.Score) -> Message:
    parts = [part._asdict() | {"cuoc": str(part.cuoc)} for part in score_parts(score)]
    return {
        "call": str(score),
        "parts": parts,
        "base": score.base,
        "ga": score.ga,
        "total": score.total,
    }


def _hand(cards: Iterable[Any], mat: list[list[str]]) -> cf.Hand:
    return cf.Hand.from_ids(map(cf.Card, cards), map(" ".join, mat))


def _groups(hand: cf.Hand) -> list[Message]:
    kinds = hand.decompose().by_name()
    return [{"kind": kind, "cards": _names(cards)} for kind in kinds for cards in kinds[kind]]


def _names(cards: Iterable[cf.Card]) -> list[str]:
    return [str(card) for card in cards]
