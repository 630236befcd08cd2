/* What Gradus and a program that it samples say to each other, over the program's standard input. */
#pragma once

#include <stdint.h>

/* If it is set, each run starts at the beginning of the program, and not at its first draw. */
#define GRADUS_FROM_START "GRADUS_SAMPLE_FROM_START"

enum {
    GRADUS_MOST_RUNS = 2048,
    GRADUS_KEPT_DRAWS = 12,
    GRADUS_KEPT_VARIABLES = 12,
    GRADUS_KEPT_MEASURES = 18,
    GRADUS_KEPT_ERRORS = 1024
};

struct gradus_request {
    uint64_t seed, first;
    uint32_t count, claim, jobs;
};

/* The answer is one of these for each run. The run itself fills it in as it goes. */
struct gradus_run {
    uint8_t has_reached, holds, has_chosen, is_drawing, has_lost_source;
    uint32_t last_site; /* Of a draw. */
    uint64_t draw_count;
    struct {
        uint32_t site;
        double value;
    } draws[GRADUS_KEPT_DRAWS];
    uint32_t variable_count;
    double variables[GRADUS_KEPT_VARIABLES];
    double measures[GRADUS_KEPT_MEASURES];

    int status, signal;
    double seconds;                  /* Of processor time. */
    char errors[GRADUS_KEPT_ERRORS]; /* The end of its standard error, unless it ended well. */
};
