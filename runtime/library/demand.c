#include "runtime/library/demand.h"

GRADUS_FATAL static void refuse(const char* site, const void* start, gradus_size size, enum use use) {
    gradus_may_use((gradus_address)start, size, use);
    gradus_blame_site();
    gradus_show_pointer("address", (gradus_address)start);
    gradus_show_wide(use == READING ? "bytes to read" : "bytes to write", size);
    gradus_fail(site);
}

void gradus_demand(const char* site, const void* start, gradus_size size, enum use use) {
    if (size != 0 && !passes_test((gradus_address)start, size, use))
        refuse(site, start, size, use);
}

gradus_size gradus_demand_up_to(const char* site, const void* start, int byte, gradus_size limit) {
    const struct scan scan = gradus_scan((gradus_address)start, byte, limit);
    if (scan.is_blocked)
        refuse(site, start, scan.length + 1, READING);
    return scan.length;
}

gradus_size gradus_demand_wide_string(const char* site, const int* start, gradus_size limit) {
    for (gradus_size length = 0; length < limit; ++length) {
        if (!GRADUS_MAY_READ((gradus_address)(start + length), sizeof *start))
            refuse(site, start, (length + 1) * sizeof *start, READING);
        if (start[length] == 0)
            return length;
    }
    return limit;
}

void gradus_demand_apart(const char* site, const void* target, gradus_size size, const void* read) {
    if (read != NULL && (gradus_address)read - (gradus_address)target < size) {
        gradus_because("what it writes overlaps what it reads");
        gradus_fail(site);
    }
}
