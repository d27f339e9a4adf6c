"""Writes an alpha-beta search as a trace for plyscope. MIT licence; needs nothing but Python 3.9.

    import plytrace
    plytrace.start("my-game", sides=("X", "O"), mate=100)

    @plytrace.search(board=lambda position, *_: str(position))
    def negamax(position, depth, alpha, beta):
        for move in position.moves():
            plytrace.move(move)                 # before the recursive call
            ...
            if alpha >= beta:
                plytrace.cutoff()
                break

Run it with PLYTRACE=trace.jsonl in the environment (- is standard output), then `plyscope check trace.jsonl`.
Without that variable the search function is left as it is, and every other call returns at once.
"""

from __future__ import annotations

import atexit
import functools
import inspect
import json
import os
import sys
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TextIO, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
_PATH = os.environ.get("PLYTRACE")
_INFINITY = 10**15
_NO_LIMIT = 99  # The root's depth in a search that has none.


@dataclass
class _Node:
    id: int
    depth: int
    side: int
    move: str | None = None  # The one that it is trying.
    keeps_turn: bool = False


@dataclass
class _Trace:
    out: TextIO
    sides: tuple[str, str]
    maximiser: int | None
    scale: float
    path: list[_Node]
    nodes: int = 0
    stopped: bool = False

    def write(self, event: str, **fields: object) -> None:
        given = {name: value for name, value in fields.items() if value is not None}
        # NumPy's numbers are no JSON.
        self.out.write(json.dumps({"event": event, **given}, separators=(",", ":"), default=lambda x: x.item()) + "\n")

    def flips(self, side: int) -> bool:
        return self.maximiser not in (None, side)

    def points(self, score: float | None, side: int) -> float | None:
        if score is None:
            return None
        points = max(-_INFINITY, min(score * self.scale, _INFINITY))
        points = points if self.scale == 1 else round(points)
        return -points if self.flips(side) else points

    def entry(self, score: float, bound: str, depth: int) -> dict[str, object]:
        side = self.path[-1].side
        opposite = {"lower": "upper", "upper": "lower"} if self.flips(side) else {}
        return {"score": self.points(score, side), "bound": opposite.get(bound, bound), "depth": depth}


_trace: _Trace | None = None


def start(
    game: str = "unknown",
    sides: tuple[str, str] = ("First", "Second"),
    unit: float | None = None,
    mate: float | None = None,
    position: str | None = None,
    maximiser: int | None = None,
    scale: float = 1,
) -> None:
    """Begins the trace anew.

    A `game` that plyscope knows, such as "connect4", is held to its rules and notation; any other name is yours.
    `sides` names the root's side first. `unit` is the points to a piece, and `mate` the score of a win at the root.
    If the search is not negamax, `maximiser` says whose scores it works with: 0 for the root's side, or else 1.
    Scores must be whole numbers once they are multiplied by `scale`.
    """
    global _trace
    if not _PATH:
        return
    if _trace and _trace.out is not sys.stdout:
        _trace.out.close()
    out = sys.stdout if _PATH == "-" else open(_PATH, "w", encoding="utf-8")  # noqa: SIM115
    _trace = _Trace(out, sides, maximiser, scale, [])
    unit, mate = (size and round(size * scale) for size in (unit, mate))
    _trace.write("start", version=1, game=game, sides=sides, unit=unit, mate=mate, position=position)


def search(
    board: Callable[..., object] | None = None,
    key: Callable[..., object] | None = None,
    moves: Callable[..., Iterable[object]] | None = None,
    score: Callable[[Any], float] | None = None,
    limits: Callable[..., tuple[Any, Any, Any]] | None = None,
) -> Callable[[Function], Function]:
    """Makes each call of a function a node. Put it on every function of the search.

    `board`, `key` and `moves` are called with the function's arguments. So is `limits`, which gives the depth left,
    alpha and beta; by default those are the arguments of these names, and any may be missing. `score` picks the
    score out of the function's result, as in `lambda result: result[0]`.
    """

    def decorate(function: Function) -> Function:
        signature = inspect.signature(function)

        @functools.wraps(function)
        def traced(*args: Any, **kwargs: Any) -> Any:
            if not _trace:
                start()
            trace = cast(_Trace, _trace)
            parent = trace.path[-1] if trace.path else None
            if parent and parent.move is None and parent.depth <= 0:
                return function(*args, **kwargs)  # Quiescence takes the same node over.
            call = signature.bind(*args, **kwargs)
            call.apply_defaults()
            named = (call.arguments.get(name) for name in ("depth", "alpha", "beta"))
            depth, alpha, beta = limits(*call.args) if limits else named
            if depth is None or parent and max(depth, parent.depth) <= 0:
                depth = parent.depth - 1 if parent else _NO_LIMIT
            stays = parent is not None and (parent.move is None or parent.keeps_turn)
            side = (parent.side if stays else 1 - parent.side) if parent else 0
            if trace.flips(side):
                alpha, beta = beta, alpha
            trace.nodes += 1
            node = _Node(trace.nodes, depth, side)
            trace.write(
                "enter",
                id=node.id,
                parent=parent and parent.id,
                move=parent and parent.move,
                depth=depth,
                alpha=trace.points(alpha, side),
                beta=trace.points(beta, side),
                side=trace.sides[side] if stays else None,
                board=board and str(board(*call.args)),
                key=key and str(key(*call.args)),
                moves=moves and [_word(move) for move in moves(*call.args)],
            )
            trace.path.append(node)
            points = None
            try:
                result = function(*args, **kwargs)
                if not trace.stopped:
                    value = score(result) if score else result
                    if isinstance(value, tuple):
                        raise TypeError(f"{function.__name__} returns a tuple; trace it with score=lambda r: r[0]")
                    points = trace.points(value, side)
                return result
            finally:
                trace.path.pop()
                trace.write("exit", id=node.id, score=points)

        return cast(Function, traced) if _PATH else function

    return decorate


def _word(move: object) -> str:
    return "".join(str(move).split())


def move(move: object, keeps_turn: bool = False) -> None:
    """Names the move that is searched next. A null move is "pass"."""
    if _trace and _trace.path:
        _trace.path[-1].move, _trace.path[-1].keeps_turn = _word(move), keeps_turn
    elif _trace:
        warnings.warn("plytrace: this move is at no node; put @plytrace.search on its function too", stacklevel=2)


def cutoff(skipped: int | None = None) -> None:
    """The node's other moves are not searched, since a score has reached beta."""
    if _trace and _trace.path:
        _trace.write("cutoff", id=_trace.path[-1].id, skipped=skipped)


def evaluate(score: float, leaf: str = "horizon") -> None:
    """The position is scored without search. `leaf` is "horizon", "standpat", "over" or "repetition"."""
    if _trace and _trace.path:
        node = _trace.path[-1]
        _trace.write("evaluate", id=node.id, score=_trace.points(score, node.side), leaf=leaf)


def prune(reason: str, score: float, move: object = None) -> None:
    """Forward pruning, such as "futility" or "late", leaves out a move, or else all that remain."""
    if _trace and _trace.path:
        node, word = _trace.path[-1], None if move is None else _word(move)
        _trace.write("prune", id=node.id, reason=reason, score=_trace.points(score, node.side), move=word)


def probe(score: float, bound: str, depth: int, settles: bool) -> None:
    """The transposition table has an "exact", "lower" or "upper" entry. If it `settles`, the node returns it."""
    if _trace and _trace.path:
        _trace.write("probe", id=_trace.path[-1].id, entry=_trace.entry(score, bound, depth), settles=settles)


def store(score: float, bound: str, depth: int) -> None:
    """The node's result is written to the transposition table."""
    if _trace and _trace.path:
        _trace.write("store", id=_trace.path[-1].id, entry=_trace.entry(score, bound, depth))


def stop() -> None:
    """The search is cut short, so what the open nodes return is no score. An exception does this by itself."""
    if _trace:
        _trace.stopped = True


def end(best_move: object) -> None:
    """The search has chosen its move."""
    if _trace:
        _trace.write("end", best_move=_word(best_move))
        _trace.out.flush()


atexit.register(lambda: _trace and _trace.out.flush())
