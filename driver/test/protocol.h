/* What Gradus and a program under test say to each other, over the program's standard input. */
#pragma once

#include <stdint.h>

/* A fresh process would get blocks that are all zero, which hides a forgotten initialisation. */
#define GRADUS_TEST_DIRTY_HEAP "GRADUS_DIRTY_HEAP=1"

enum {
    GRADUS_TEST_MOST_SYMBOLS = 1 << 20,
    GRADUS_TEST_MOST_PLACES = 1 << 24,
    GRADUS_TEST_MOST_BYTES = 1 << 28, /* Of a request. */
    GRADUS_TEST_KEPT_ERRORS = 4096,
    GRADUS_TEST_NONE = -1,
    GRADUS_TEST_STREAM = -2,
    GRADUS_TEST_COVERAGE = -3
};

/* Its blocks and then its stores follow. With GRADUS_TEST_COVERAGE for `caller`, it asks instead for a byte
 * for each of `store_count` places from `block_count` on, which is 0 unless some run has been there. */
struct gradus_test_request {
    int32_t caller; /* The symbol of a function that takes its arguments from the first blocks. */
    uint32_t block_count, store_count, milliseconds;
    uint64_t steps, seed;
};

struct gradus_test_block {
    int64_t symbol; /* Or GRADUS_TEST_STREAM, or GRADUS_TEST_NONE for a new and zeroed one. */
    uint64_t size;
};

struct gradus_test_store {
    uint32_t block;
    int32_t target;           /* The block whose address is added to the value, or GRADUS_TEST_NONE. */
    uint64_t position, width; /* In bits. */
    uint64_t value[2];
};

struct gradus_test_answer {
    uint8_t has_returned, is_out_of_steps, is_out_of_time;
    uint8_t is_novel; /* It has been somewhere, or there more often, than any before. */
    uint64_t steps, allocations;
    int status, signal;
    char missing[128];                    /* An undefined function that it has called. */
    char errors[GRADUS_TEST_KEPT_ERRORS]; /* The end of its standard error, unless it has returned. */
};
