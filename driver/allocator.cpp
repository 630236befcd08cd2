// The settings of jemalloc, which stands in for the C library's allocator.
#include <jemalloc/jemalloc.h>

// Each Z3 context fills two tables of 8 MiB. Blocks of that size are kept for reuse like any other, since
// faulting them in again would take ten times as long as all the rest of a context's set-up.
const char* malloc_conf = "oversize_threshold:0";
