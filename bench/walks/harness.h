// Prints the nanoseconds that one call takes: with a `requires` that only looks, and with a precise contract.
// With -DBY_HAND a checker in C stands in for each clause. The file that includes this defines:
//     subject    a pointer type         make()       one of SIZE elements
//     HOLDS(s)   the formula            check(s)     the same in C
#include <stdio.h>
#include <time.h>

#ifdef BY_HAND
#define CHECK(s) (check(s) ? (void)0 : abort())
#else
#define CHECK(s) (void)(s)
#endif

__attribute__((noinline)) void look(subject s)
//@ requires ? && HOLDS(s);
{
    CHECK(s);
    __asm__ volatile("" : : : "memory");
}

__attribute__((noinline)) void move(subject s)
//@ requires HOLDS(s);
//@ ensures HOLDS(s);
{
    CHECK(s);
    __asm__ volatile("" : : : "memory");
    CHECK(s);
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return 1e9 * time.tv_sec + time.tv_nsec;
}

static double least_time(void (*function)(subject), subject s) {
    enum { ROUNDS = 40, CALLS = 200 };
    double least = 1e18;
    for (int round = 0; round < ROUNDS; ++round) {
        const double start = now();
        for (int call = 0; call < CALLS; ++call)
            function(s);
        const double each = (now() - start) / CALLS;
        least = each < least ? each : least;
    }
    return least;
}

int main(void) {
    const subject s = make();
    printf("%f\n", least_time(look, s));
    printf("%f\n", least_time(move, s));
}
