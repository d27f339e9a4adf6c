"""A traced engine for Nim, in which whoever takes the last counter wins. It needs plytrace.py beside it."""

import plytrace

WIN = 100
Heaps = tuple[int, ...]


def moves(heaps: Heaps) -> dict[str, Heaps]:
    """Each move's name, such as b2 for two counters from the second heap, and the heaps that it leaves."""
    return {
        f"{'abc'[index]}{taken}": (*heaps[:index], heap - taken, *heaps[index + 1 :])
        for index, heap in enumerate(heaps)
        for taken in range(1, heap + 1)
    }


def diagram(heaps: Heaps, *_: object) -> str:
    return "\n".join(f"{'abc'[index]} {'|' * heap}" for index, heap in enumerate(heaps))


@plytrace.search(board=diagram, moves=lambda heaps, *_: moves(heaps))
def search(heaps: Heaps, depth: int, alpha: int, beta: int, ply: int) -> int:
    if not any(heaps):
        return ply - WIN
    if depth == 0:
        return 0
    best = -WIN
    for move, rest in moves(heaps).items():
        plytrace.move(move)
        best = max(best, -search(rest, depth - 1, -beta, -alpha, ply + 1))
        alpha = max(alpha, best)
        if alpha >= beta:
            plytrace.cutoff()
            break
    return best


plytrace.start("heaps", sides=("Ann", "Ben"), mate=WIN)
print(search((1, 3, 4), 8, -WIN, WIN, 0))
