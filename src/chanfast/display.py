"""What a game's screen has to explain, in English or Vietnamese, and how a score adds up."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from ._core import Hand, Rules, Score, _explain, _phrases, as_rules, score_call
from ._types import Card, ChanError, Result, Transfer

__all__ = ["Part", "explain", "phrases", "score_parts"]

_OF_A_RESULT = ("outcome", "seat", "cuoc", "call", "payments", "faults", "grounds")
_OF_THE_POT = ("pot_paid", "takes_pot", "pot_taken")


def explain(
    refusal: ChanError | Result | Score | Hand | Transfer | Mapping[str, Any] | str,
    language: Literal["en", "vi"] = "en",
    style: str = "short",
    *,
    names: Sequence[str | None] | None = None,
    you: int | None = None,
    rules: Rules | str | None = None,
) -> str:
    """A refusal, an event, a result, a hand or a term, in a player's words, one fact to a line.

    Cards are named in `style`, and seats by `names`, but for the seat `you`. A result and a score
    bring their own `rules`. The text is empty for a hand, score or view with nothing against it.
    """
    if rules is None and isinstance(score := getattr(refusal, "score", refusal), Score):
        rules = score.rules
    subject = _as_json(refusal)
    return _explain(
        subject, {"language": language, "style": style, "names": names, "you": you}, rules
    )


def phrases(
    language: Literal["en", "vi"] = "en", style: str = "short", rules: Rules | str | None = None
) -> dict[str, str]:
    """The whole catalogue by key, with each blank such as `{card}` left open."""
    return _phrases({"language": language, "style": style}, rules)


def _as_json(subject: object) -> object:
    match subject:
        case ChanError():
            said = {"message": str(subject), "particulars": subject.particulars}
            return {"code": subject.code, "reason": subject.reason} | _encodable(said)
        case Result(score=score):
            fields = {key: getattr(subject, key) for key in _OF_A_RESULT + _OF_THE_POT}
            worth = score and {"base": score.base, "ga": score.ga, "total": score.total}
            return fields | {"score": worth}
        case Score():
            return {"cuoc": subject.cuoc}
        case Hand():
            return {"hand": str(subject)}
        case Transfer():
            return subject._asdict()
        case Mapping():
            return {
                key: str(value) if isinstance(value, Hand | Card) else value
                for key, value in subject.items()
            }
    return subject


def _encodable(value: Any) -> Any:
    """An error may quote a file's name, or other text that is no Unicode."""
    if isinstance(value, dict):
        return {key: _encodable(each) for key, each in value.items()}
    return value.encode(errors="replace").decode() if isinstance(value, str) else value


class Part(NamedTuple):
    """One cước of a score, with all its repeats."""

    cuoc: Score
    points: int
    """What it adds to the base of the parts before it."""
    ga: int
    """What it adds to their gà."""


def score_parts(score: Score, rules: Rules | str | None = None) -> list[Part]:
    """A score from its highest cước down. The parts add up to its `base` and its `ga`.

    With `rules`, they add up to what those rules would make of the same cước.
    """
    rules = score.rules if rules is None else as_rules(rules)
    prices = {each["key"]: each["points"] for each in rules.callable_cuoc()}
    parts: list[Part] = []
    so_far: dict[str, int] = {}
    base = ga = 0
    for cuoc in sorted(score.cuoc, key=lambda cuoc: (-prices[cuoc][0], prices[cuoc][1])):
        so_far[cuoc] = score.cuoc[cuoc]
        step = score_call(so_far, rules)
        parts.append(Part(score_call({cuoc: so_far[cuoc]}, rules), step.base - base, step.ga - ga))
        base, ga = step.base, step.ga
    return parts
