"""From all answers that a question has had to the one that holds, and those that disagree with it.

Each answer names the answers that it replaces: those that its author saw. The answers that nothing in effect has
replaced are the current ones. They depend only on which answers a project has, and not on the order in which they
came, so copies that have merged each other agree.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from workbench.project.decision_kind import DecisionKind


class Answer(NamedTuple):
    number: int  # its place in this project's log
    uid: str
    at: str
    value: str  # JSON
    replaces: Sequence[str]
    is_own: bool  # decided in this file, not merged into it
    is_in_effect: bool


@dataclass(frozen=True)
class Outcome:
    holding: Answer | None = None  # None while the question is open
    combined: Any = None  # the value, if it is made of several people's answers
    dissenting: Sequence[Answer] = ()
    # What a new answer replaces: all current ones but those that disagree, which wait until they are settled.
    seen: Sequence[Answer] = ()


def resolve(kind: DecisionKind[Any], answers: Sequence[Answer]) -> Outcome:
    by_uid = {answer.uid: answer for answer in answers}
    return _resolve(kind, [answer for answer in answers if answer.is_in_effect], by_uid)


def earlier_than(answers: Iterable[Answer], by_uid: Mapping[str, Answer]) -> set[str]:
    """The uids of all that these answers replace, directly or not."""
    found: set[str] = set()
    waiting = [uid for answer in answers for uid in answer.replaces]
    while waiting:
        if (uid := waiting.pop()) not in found:
            found.add(uid)
            waiting += by_uid[uid].replaces if uid in by_uid else ()
    return found


def _resolve(kind: DecisionKind[Any], in_effect: Collection[Answer], by_uid: Mapping[str, Answer]) -> Outcome:
    replaced = earlier_than(in_effect, by_uid)
    current = [answer for answer in in_effect if answer.uid not in replaced]
    # Taking one's own answer back is no disagreement with someone else's.
    given = sorted((answer for answer in current if answer.value != "null"), key=_order_in_every_copy)
    if len(given) <= 1:
        return Outcome(given[0] if given else None, seen=current)
    groups = _agreeing_groups(kind, given)
    if len(groups) > 1 and (combined := _combined(kind, [group[0] for group in groups], by_uid)) is not None:
        return Outcome(given[-1], combined, seen=current)
    ours, *theirs = sorted(groups, key=lambda group: min(map(_precedence, group)))
    unseen = {answer.uid for group in theirs for answer in group}
    seen = [answer for answer in current if answer.uid not in unseen]
    return Outcome(ours[0], None, [group[0] for group in theirs], seen)


def _agreeing_groups(kind: DecisionKind[Any], answers: Sequence[Answer]) -> list[list[Answer]]:
    groups: list[tuple[Any, list[Answer]]] = []
    for answer in answers:
        value = kind.decode(answer.value)
        if (group := next((group for first, group in groups if kind.agree(first, value)), None)) is None:
            groups.append((value, [answer]))
        else:
            group.append(answer)
    return [group for _, group in groups]


def _combined(kind: DecisionKind[Any], answers: Sequence[Answer], by_uid: Mapping[str, Answer]) -> Any:
    """None if the kind has no way to combine answers, or if these conflict."""
    if kind.combine is None:
        return None
    shared = set.intersection(*(earlier_than([answer], by_uid) for answer in answers))
    start = _resolve(kind, [by_uid[uid] for uid in shared if uid in by_uid], by_uid)
    base = start.combined
    if base is None and start.holding and not start.dissenting:
        base = kind.decode(start.holding.value)
    value = kind.decode(answers[0].value)
    for answer in answers[1:]:
        if (value := kind.combine(base, value, kind.decode(answer.value))) is None:
            break
    return value


def _order_in_every_copy(answer: Answer) -> tuple[str, str]:
    return answer.at, answer.uid


def _precedence(answer: Answer) -> tuple[int, int]:
    """In a disagreement, this file's own newest answer holds. Without one, the answer that was merged first does."""
    return (0, -answer.number) if answer.is_own else (1, answer.number)
