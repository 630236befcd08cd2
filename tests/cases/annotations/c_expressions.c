// expect: passes
// Formulas use members, casts, literals, floats and the macros of system headers as code does.
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum colour { RED = -1, GREEN };
typedef struct shape {
    enum colour colour;
    union {
        double radius;
        int sides[2];
    };
    unsigned filled : 1;
} Shape;

//@ predicate is(bool claim) = claim;
//@ predicate round(Shape s) = s.radius > 0;

static int twice(int x) {
    return 2 * x;
}

//@ ensures ? && \result.radius == 2 * s.radius && \result.filled == s.filled && round(\result);
static Shape doubled(Shape s) {
    s.radius *= 2;
    return s;
}

int main(void) {
    Shape s = doubled((Shape){.colour = RED, .radius = 1.5, .filled = 1});
    Shape* p = &s;
    int (*operation)(int) = twice;
    int grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
    errno = ERANGE;
    //@ assert p->colour == RED && p->filled && p->radius == 3 && (int)(p->radius / 2) == 1 && is(p);
    //@ assert p->radius < DBL_MAX && p->radius < INFINITY && p->radius < HUGE_VAL && p->radius != NAN;
    //@ assert (char*)p->sides - (char*)p == offsetof(Shape, sides) && sizeof grid[0] == 3 * sizeof(int);
    //@ assert grid[1][2] == 6 && *(*(grid + 1) + 1) == 5 && &grid[1][0] > grid[0] && operation == twice;
    //@ assert "tab\t"[3] == '\t' && \strlen("a" "b") == 2 && (uintptr_t)p % _Alignof(Shape) == 0;
    //@ assert errno == ERANGE;
    return operation(grid[0][0]) - 2;
}
