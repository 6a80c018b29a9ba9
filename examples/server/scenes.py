"""What the page draws besides a view. The library works it out, so the page needs no rule."""

from collections.abc import Iterable, Iterator
from time import monotonic
from typing import Any

import chanfast as cf
from chanfast.display import score_parts

from .game import Game
from .protocol import Client, Message

HINTS_SHOWN = 3
UNSEATED = {"seat": None} | dict.fromkeys(["present", "away", "stays", "ready"], False)


def setting(game: Game) -> Message:
    """What never changes in a match."""
    rules = game.room.match.rules
    presets = (name for name in cf.Rules.PRESETS if cf.Rules(name, seats=rules.seats) == rules)
    return {
        "preset": next(presets, None),
        "rules": rules.to_dict(),
        "cuoc": rules.callable_cuoc(),
        **game.options,
    }


def state(game: Game, player: str | None, client: Client) -> Message:
    """The room's state, with the events that the client has not been sent."""
    match, (number, sent) = game.room.match, client.events_sent
    sent = sent if number == match.round else 0
    told = game.room.state(player, sent)
    client.events_sent = match.round, sent + len(told["events"])
    view, deadline = told["view"], told.pop("deadline")
    # The room tells of all who have a seat. No move changes the others' points.
    players = {each: UNSEATED | {"total": total} for each, total in match.balances.items() if view}
    for each in told["players"]:
        name, seated = each.pop("player"), {"seat": each["seat"], "total": each.pop("balance")}
        if not each["bot"] or each["seat"] is not None:
            players[name] = (UNSEATED if each["bot"] else each) | seated
    is_timed = deadline is not None and (not told["held"] or view["claim"])
    return told | {
        "players": [{"id": name, "name": game.name_of(name)} | players[name] for name in players],
        "seconds": round(max(deadline - monotonic(), 0), 1) if is_timed else None,
        "hand": view and own_hand(game, view),
        "ending": ending(match.table) if view and view["result"] else None,
    }


def own_hand(game: Game, view: Message) -> Message | None:
    if view["seat"] is None:
        return None
    hand = _hand(view["hand"], view["mats"][view["seat"]])
    waits = hand.waits(game.room.match.rules) if len(hand) == 19 else ()
    help_given = {"distance": hand.distance(), "waits": _names(waits)}
    return {"groups": _groups(hand), **(help_given if game.options["hints"] else {})}


def hints(ranked: list[cf.Advice]) -> list[Message]:
    keys = "value", "win_chance", "distance", "live"
    shown = ranked[:HINTS_SHOWN]
    return [{"move": str(a.move)} | {key: getattr(a, key) for key in keys} for a in shown]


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
    names = [game.name_of(player) or player for player in game.room.match.players]
    return game.room.match.table.record(result=True) | {"players": names}


def review(game: Game) -> Message:
    """A finished round, move by move, with every hand in sight."""
    players = [{"id": each, "name": game.name_of(each)} for each in game.room.match.players]
    return {"players": players, "steps": list(_steps(game.room.match.table))}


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
    named = {"name": fault.vietnamese, "penalty": fault.penalty}
    return {"type": "fault", "seat": seat} | named | rule


def _sum(score: cf.Score) -> Message:
    parts = [part._asdict() | {"cuoc": str(part.cuoc)} for part in score_parts(score)]
    numbers = {"base": score.base, "ga": score.ga, "total": score.total}
    return {"call": str(score), "parts": parts} | numbers


def _hand(cards: Iterable[Any], mat: list[list[str]]) -> cf.Hand:
    return cf.Hand.from_ids(map(cf.Card, cards), map(" ".join, mat))


def _groups(hand: cf.Hand) -> list[Message]:
    kinds = hand.decompose().by_name()
    return [{"kind": kind, "cards": _names(cards)} for kind in kinds for cards in kinds[kind]]


def _names(cards: Iterable[cf.Card]) -> list[str]:
    return [str(card) for card in cards]
