/* The counters of a build with `--profile`. No other build includes this. */
#pragma once

#include <gradus/report.h>

/* The checks of one file. */
struct gradus_counted_unit {
    unsigned long key; /* A digest of the description. */
    const char* description;
    gradus_size description_size, count;
    unsigned long* counts; /* In the profile, once that is open. */

    struct gradus_counted_unit* next;
    gradus_size place; /* Of its counts in the profile; 0 until it is known. */
    int is_described;
};

GRADUS_HIDDEN void gradus_add_counted_unit(struct gradus_counted_unit* unit);
/* Moves the counters of this executable or library into the profile. */
GRADUS_HIDDEN void gradus_open_profile(void);

#define GRADUS_PROFILE_DATA static __attribute__((__no_sanitize__("address"), __nodebug__))

/* Every file adds its unit before the first one opens the profile. */
#define GRADUS_COUNTED_UNIT(key, count, description)                                                         \
    GRADUS_PROFILE_DATA unsigned long gradus_early_counts[(count) + 1];                                      \
    GRADUS_PROFILE_DATA const char gradus_counted_checks[] = description;                                    \
    GRADUS_PROFILE_DATA struct gradus_counted_unit gradus_counted = {                                        \
        key, gradus_counted_checks, sizeof gradus_counted_checks - 1, count, gradus_early_counts};           \
    __attribute__((__constructor__(2), __nodebug__)) static void gradus_add_counts(void) {                   \
        gradus_add_counted_unit(&gradus_counted);                                                            \
    }                                                                                                        \
    __attribute__((__constructor__(3), __nodebug__)) static void gradus_begin_counts(void) {                 \
        gradus_open_profile();                                                                               \
    }

/* Atomic, since threads and forks share a counter. The `__atomic` form would call libatomic, as the flags of
 * a checked build promise no alignment. */
#define GRADUS_COUNT(number) __sync_fetch_and_add(gradus_counted.counts + (number), 1)
