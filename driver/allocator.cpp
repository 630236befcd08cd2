// The settings of jemalloc, which stands in for the C library's allocator.
#include <jemalloc/jemalloc.h>

// Each Z3 context fills two tables of 8 MiB. Faulting them in takes longer than proving a small function, so
// pages are huge, and blocks of that size are kept for reuse like any other.
const char* malloc_conf = "thp:always,oversize_threshold:0";
