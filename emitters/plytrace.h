/* Writes an alpha-beta search as a trace for plyscope. MIT licence; C99 or C++11, one thread.

    #include "plytrace.h"

    int search(Position *position, int depth, int alpha, int beta) {
        PLYTRACE_NODE(search(position, depth, alpha, beta), depth, alpha, beta);   // the first line
        PLYTRACE_BOARD("%s", text_of(position));
        for (...) {
            PLYTRACE_MOVE("%d", move);                                             // before the recursive call
            ...
            if (alpha >= beta) { PLYTRACE_CUTOFF(); break; }
        }
    }

    PLYTRACE_START("tictactoe", "X", "O", 0, 100);                                 // before the search

Compile with -DPLYTRACE, run it, then `plyscope check trace.jsonl`. The environment variable PLYTRACE names
another file; - is standard output. Without -DPLYTRACE every macro is empty, and no argument is evaluated.

    PLYTRACE_START(game, root's side, other side, points to a piece, score of a win at the root); 0 if unknown
    PLYTRACE_MAXIMISER(side)      after START, if the search is not negamax: 0 if the root's side maximises, or else 1
    PLYTRACE_NODE(call, depth, alpha, beta)   in each search function; `call` repeats the call. Quiescence gives depth 0
    PLYTRACE_BOARD(format, ...)   the position as text      \
    PLYTRACE_KEY(hash)                                       | before the node's first move
    PLYTRACE_LEGAL(i, count, format, ...)   move i's name   /
    PLYTRACE_MOVE(format, ...)    the move that is searched next; a null move is "pass"
    PLYTRACE_KEEPS_TURN()         after MOVE, if the same side moves again
    PLYTRACE_CUTOFF()
    PLYTRACE_EVALUATE(score, leaf)            "horizon", "standpat", "over" or "repetition"
    PLYTRACE_PRUNE(reason, score)             forward pruning, such as "futility" or "late", leaves moves out
    PLYTRACE_PROBE(score, bound, depth, settles)   bound is "exact", "lower" or "upper"; settles, if it is returned
    PLYTRACE_STORE(score, bound, depth)
    PLYTRACE_STOP()               the search is cut short, so what the open nodes return is no score
    PLYTRACE_END(format, ...)     the move that is chosen

Scores must be whole numbers. For others, define PLYTRACE_SCALE as a factor, such as 1000. */

#ifndef PLYTRACE_H
#define PLYTRACE_H

#ifndef PLYTRACE

#define PLYTRACE_START(...) ((void)0)
#define PLYTRACE_MAXIMISER(...) ((void)0)
#define PLYTRACE_NODE(...) ((void)0)
#define PLYTRACE_BOARD(...) ((void)0)
#define PLYTRACE_KEY(...) ((void)0)
#define PLYTRACE_LEGAL(...) ((void)0)
#define PLYTRACE_MOVE(...) ((void)0)
#define PLYTRACE_KEEPS_TURN() ((void)0)
#define PLYTRACE_CUTOFF() ((void)0)
#define PLYTRACE_EVALUATE(...) ((void)0)
#define PLYTRACE_PRUNE(...) ((void)0)
#define PLYTRACE_PROBE(...) ((void)0)
#define PLYTRACE_STORE(...) ((void)0)
#define PLYTRACE_STOP() ((void)0)
#define PLYTRACE_END(...) ((void)0)

#else

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef PLYTRACE_SCALE
#define PLYTRACE_SCALE 1
#endif
#ifdef __cplusplus
#define PLYTRACE_TYPE(call) auto
#else
#define PLYTRACE_TYPE(call) __typeof__(call)
#endif

enum { PLYTRACE_PLIES = 1000, PLYTRACE_HAS_BOARD = 1, PLYTRACE_HAS_KEY = 2, PLYTRACE_HAS_MOVES = 4 };

struct plytrace_node {
    long long id;
    int depth, side, keeps_turn;
    char move[64]; /* The one that it is trying. */
};

struct plytrace_state {
    FILE *out;
    char sides[2][32];
    int minimiser; /* 1 + the side whose scores are negated; 0 in negamax. */
    int plies, stopped;
    int repeating; /* Whether PLYTRACE_NODE is making its call, which must go on to the function's body. */
    int entering, fields; /* Whether the latest `enter` line is still open to more fields, and which it has. */
    long long nodes;
    char held[1024]; /* Lines that wait for that one to close. */
    struct plytrace_node path[PLYTRACE_PLIES];
};

/* One copy, however many files include this. */
#ifdef _MSC_VER
__declspec(selectany) struct plytrace_state plytrace = {0};
#else
__attribute__((weak)) struct plytrace_state plytrace;
#endif

static inline void plytrace_quote(const char *text) {
    putc('"', plytrace.out);
    for (; *text; text++) {
        if (*text == '\n') fputs("\\n", plytrace.out);
        else if (*text == '"' || *text == '\\' || (unsigned char)*text < ' ') fprintf(plytrace.out, "\\u%04x", *text);
        else putc(*text, plytrace.out);
    }
    putc('"', plytrace.out);
}

/* The result lasts until the next call. */
static inline const char *plytrace_format(const char *format, ...) {
    static char text[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return text;
}

/* Infinity is written as a large number. A fraction stays one, for plyscope to refuse, unless there is a scale. */
static inline double plytrace_points(double score, int side) {
    score *= plytrace.minimiser == side + 1 ? -(PLYTRACE_SCALE) : PLYTRACE_SCALE;
    if (score > 1e15 || score < -1e15) return score > 0 ? 1e15 : -1e15;
    return PLYTRACE_SCALE == 1 ? score : (double)(long long)(score + (score < 0 ? -0.5 : 0.5));
}

static inline void plytrace_close_enter(void) {
    if (plytrace.entering) fprintf(plytrace.out, "}\n%s", plytrace.held);
    plytrace.entering = plytrace.held[0] = 0;
}

static inline void plytrace_start(const char *game, const char *first, const char *second, double unit, double mate) {
    const char *path = getenv("PLYTRACE") ? getenv("PLYTRACE") : "trace.jsonl";
    if (plytrace.out && plytrace.out != stdout) fclose(plytrace.out);
    memset(&plytrace, 0, sizeof plytrace);
    plytrace.out = strcmp(path, "-") ? fopen(path, "w") : stdout;
    if (!plytrace.out) { perror(path); exit(1); }
    snprintf(plytrace.sides[0], sizeof plytrace.sides[0], "%s", first);
    snprintf(plytrace.sides[1], sizeof plytrace.sides[1], "%s", second);
    fputs("{\"event\":\"start\",\"version\":1,\"game\":", plytrace.out);
    plytrace_quote(game);
    for (int side = 0; side < 2; side++) {
        fputs(side ? "," : ",\"sides\":[", plytrace.out);
        plytrace_quote(plytrace.sides[side]);
    }
    fprintf(plytrace.out, "],\"unit\":%.17g,\"mate\":%.17g}\n", plytrace_points(unit, 0), plytrace_points(mate, 0));
}

/* Returns whether a node is entered. */
static inline int plytrace_enter(int depth, double alpha, double beta) {
    if (!plytrace.out) plytrace_start("unknown", "First", "Second", 0, 0);
    if (plytrace.repeating) return plytrace.repeating = 0;
    struct plytrace_node *node = plytrace.path + plytrace.plies, *parent = plytrace.plies ? node - 1 : NULL;
    /* Quiescence takes the same node over. */
    if (parent && !parent->move[0] && parent->depth <= 0) return 0;
    if (plytrace.plies == PLYTRACE_PLIES) { fputs("plytrace: the search is over 1000 plies deep\n", stderr); exit(1); }
    int stays = parent && (!parent->move[0] || parent->keeps_turn);
    node->id = ++plytrace.nodes;
    node->depth = parent && depth <= 0 && parent->depth <= 0 ? parent->depth - 1 : depth;
    node->side = parent && parent->side == stays;
    node->move[0] = 0;
    int flips = plytrace.minimiser == node->side + 1;
    plytrace_close_enter();
    fprintf(plytrace.out, "{\"event\":\"enter\",\"id\":%lld,\"depth\":%d,\"alpha\":%.17g,\"beta\":%.17g", node->id,
            node->depth, plytrace_points(flips ? beta : alpha, node->side), plytrace_points(flips ? alpha : beta, node->side));
    if (parent) fprintf(plytrace.out, ",\"parent\":%lld", parent->id);
    if (parent && parent->move[0]) { fputs(",\"move\":", plytrace.out); plytrace_quote(parent->move); }
    if (stays) { fputs(",\"side\":", plytrace.out); plytrace_quote(plytrace.sides[node->side]); }
    plytrace.plies++;
    plytrace.fields = 0;
    return plytrace.entering = plytrace.repeating = 1;
}

static inline void plytrace_exit(double score) {
    const struct plytrace_node *node = &plytrace.path[--plytrace.plies];
    plytrace_close_enter();
    fprintf(plytrace.out, "{\"event\":\"exit\",\"id\":%lld", node->id);
    if (!plytrace.stopped) fprintf(plytrace.out, ",\"score\":%.17g", plytrace_points(score, node->side));
    fputs("}\n", plytrace.out);
    if (!plytrace.plies) fflush(plytrace.out);
}

/* Begins a field of the `enter` line, if that is open and lacks it. */
static inline int plytrace_field(int field, const char *name) {
    if (!plytrace.entering || plytrace.fields & field) return 0;
    plytrace.fields |= field;
    return fprintf(plytrace.out, ",\"%s\":", name) > 0;
}

static inline void plytrace_event(const char *event, const char *fields) {
    char line[256];
    if (!plytrace.plies) return;
    snprintf(line, sizeof line, "{\"event\":\"%s\",\"id\":%lld%.160s}\n", event, plytrace.path[plytrace.plies - 1].id, fields);
    if (strlen(plytrace.held) + strlen(line) >= sizeof plytrace.held) plytrace_close_enter();
    if (plytrace.entering) strcat(plytrace.held, line);
    else fputs(line, plytrace.out);
}

static inline int plytrace_side(void) { return plytrace.plies && plytrace.path[plytrace.plies - 1].side; }

static inline const char *plytrace_scored(double score, const char *name, const char *word) {
    return plytrace_format(",\"score\":%.17g,\"%s\":\"%s\"", plytrace_points(score, plytrace_side()), name, word);
}

static inline const char *plytrace_entry(double score, const char *bound, int depth, const char *rest) {
    if (plytrace.minimiser == plytrace_side() + 1 && bound[0] != 'e') bound = bound[0] == 'l' ? "upper" : "lower";
    return plytrace_format(",\"entry\":{\"score\":%.17g,\"bound\":\"%s\",\"depth\":%d}%s",
                           plytrace_points(score, plytrace_side()), bound, depth, rest);
}

static inline void plytrace_move(const char *move) {
    if (!plytrace.plies) return;
    struct plytrace_node *node = &plytrace.path[plytrace.plies - 1];
    snprintf(node->move, sizeof node->move, "%.63s", move);
    node->keeps_turn = 0;
}

static inline void plytrace_end(const char *move) {
    if (!plytrace.out) return;
    fputs("{\"event\":\"end\",\"best_move\":", plytrace.out);
    plytrace_quote(move);
    fputs("}\n", plytrace.out);
    fflush(plytrace.out);
}

#define PLYTRACE_START(game, first, second, unit, mate) plytrace_start(game, first, second, (double)(unit), (double)(mate))
#define PLYTRACE_MAXIMISER(side) ((void)(plytrace.minimiser = (side) ? 1 : 2))
#define PLYTRACE_NODE(call, depth, alpha, beta)                              \
    do {                                                                     \
        if (plytrace_enter((int)(depth), (double)(alpha), (double)(beta))) { \
            PLYTRACE_TYPE(call) plytrace_result = (call);                    \
            plytrace_exit((double)plytrace_result);                          \
            return plytrace_result;                                          \
        }                                                                    \
    } while (0)
#define PLYTRACE_BOARD(...) \
    (plytrace_field(PLYTRACE_HAS_BOARD, "board") ? plytrace_quote(plytrace_format(__VA_ARGS__)) : (void)0)
#define PLYTRACE_KEY(hash) \
    (plytrace_field(PLYTRACE_HAS_KEY, "key") ? (void)fprintf(plytrace.out, "\"%llx\"", (unsigned long long)(hash)) : (void)0)
#define PLYTRACE_LEGAL(i, count, ...)                                   \
    do {                                                                \
        if (!plytrace_field(PLYTRACE_HAS_MOVES, "moves")) break;        \
        putc('[', plytrace.out);                                        \
        for (int i = 0; i < (int)(count); i++) {                        \
            if (i) putc(',', plytrace.out);                             \
            plytrace_quote(plytrace_format(__VA_ARGS__));               \
        }                                                               \
        putc(']', plytrace.out);                                        \
    } while (0)
#define PLYTRACE_MOVE(...) plytrace_move(plytrace_format(__VA_ARGS__))
#define PLYTRACE_KEEPS_TURN() ((void)(plytrace.plies && (plytrace.path[plytrace.plies - 1].keeps_turn = 1)))
#define PLYTRACE_CUTOFF() plytrace_event("cutoff", "")
#define PLYTRACE_EVALUATE(score, leaf) plytrace_event("evaluate", plytrace_scored((double)(score), "leaf", leaf))
#define PLYTRACE_PRUNE(reason, score) plytrace_event("prune", plytrace_scored((double)(score), "reason", reason))
#define PLYTRACE_PROBE(score, bound, depth, settles) \
    plytrace_event("probe", plytrace_entry((double)(score), bound, (int)(depth), (settles) ? ",\"settles\":true" : ",\"settles\":false"))
#define PLYTRACE_STORE(score, bound, depth) plytrace_event("store", plytrace_entry((double)(score), bound, (int)(depth), ""))
#define PLYTRACE_STOP() ((void)(plytrace.stopped = 1))
#define PLYTRACE_END(...) plytrace_end(plytrace_format(__VA_ARGS__))

#endif
#endif
