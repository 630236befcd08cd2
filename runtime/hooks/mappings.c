// When the program changes its mappings, what was known of those pages is dropped.
#include "runtime/shadow.h"

#include <stddef.h>
#include <sys/mman.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker gives these names.

int __real_munmap(void* start, size_t size);
int __real_mprotect(void* start, size_t size, int protection);
void* __real_mremap(void* start, size_t size, size_t new_size, int flags, ...);

int __wrap_munmap(void* start, size_t size) {
    const int status = __real_munmap(start, size);
    if (status == 0)
        gradus_forget_pages((gradus_address)start, size);
    return status;
}

int __wrap_mprotect(void* start, size_t size, int protection) {
    const int status = __real_mprotect(start, size, protection);
    if (status == 0 && gradus_is_foreign((gradus_address)start))
        gradus_replace_owners((gradus_address)start, (gradus_address)start + size, GRADUS_AMBIENT,
                              GRADUS_CONSTANT, GRADUS_UNSEEN);
    return status;
}

void* __wrap_mremap(void* start, size_t size, size_t new_size, int flags, void* target) {
    void* moved = __real_mremap(start, size, new_size, flags, target);
    if (moved != MAP_FAILED) {
        gradus_forget_pages((gradus_address)start, size);
        gradus_forget_pages((gradus_address)moved, new_size);
    }
    return moved;
}

// NOLINTEND(bugprone-reserved-identifier)
