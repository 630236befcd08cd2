// What happens before `main`.
#include "runtime/frames.h"
#include "runtime/shadow.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static void start(int count, char** arguments) {
    gradus_map_shadow();
    gradus_become_outermost();
    gradus_add_global((const void*)arguments, (count + 1) * sizeof *arguments);
    for (int i = 0; i < count; ++i)
        gradus_add_global(arguments[i], strlen(arguments[i]) + 1);
}

__attribute__((section(".preinit_array"), used)) static void (*const before_constructors)(int,
                                                                                          char**) = start;

__attribute__((constructor(101))) static void register_handlers(void) {
    pthread_atfork(gradus_lock_heap, gradus_unlock_heap, gradus_unlock_heap);
    atexit(gradus_use_all_memory); // For destructors.
}

// Clang lays out a gap after each object of static duration, and lists them all, if it is asked to prepare
// them for AddressSanitizer. No code is instrumented that way, and these stand in for that run time.
// NOLINTBEGIN(bugprone-reserved-identifier)

struct padded_global {
    gradus_address start;
    gradus_size size, padded_size;
    gradus_address unused[5];
};

void __asan_register_globals(const struct padded_global* globals, gradus_size count) {
    for (const struct padded_global* global = globals; global < globals + count; ++global)
        gradus_set_owner(global->start + global->size, global->start + global->padded_size, GRADUS_GAP);
}

void __asan_unregister_globals(void) {}
void __asan_init(void) {}
void __asan_version_mismatch_check_v8(void) {}

// NOLINTEND(bugprone-reserved-identifier)
