/* A traced engine for Nim, in which whoever takes the last counter wins. It needs plytrace.h beside it. */

#include <stdio.h>

#include "plytrace.h"

enum { WIN = 100 };

static int heaps[3] = {1, 3, 4};

static int search(int depth, int alpha, int beta, int ply) {
    PLYTRACE_NODE(search(depth, alpha, beta, ply), depth, alpha, beta);
    PLYTRACE_BOARD("a %.*s\nb %.*s\nc %.*s", heaps[0], "||||", heaps[1], "||||", heaps[2], "||||");
    if (heaps[0] + heaps[1] + heaps[2] == 0) return ply - WIN;
    if (depth == 0) return 0;
    int best = -WIN;
    for (int heap = 0; heap < 3; heap++) {
        for (int taken = 1; taken <= heaps[heap]; taken++) {
            PLYTRACE_MOVE("%c%d", 'a' + heap, taken);
            heaps[heap] -= taken;
            int score = -search(depth - 1, -beta, -alpha, ply + 1);
            heaps[heap] += taken;
            if (score > best) best = score;
            if (best > alpha) alpha = best;
            if (alpha >= beta) {
                PLYTRACE_CUTOFF();
                return best;
            }
        }
    }
    return best;
}

int main(void) {
    PLYTRACE_START("heaps", "Ann", "Ben", 0, WIN);
    printf("%d\n", search(8, -WIN, WIN, 0));
    return 0;
}
