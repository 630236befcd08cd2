// Clang lays out a gap after each object of static duration, and lists them all, if it is asked to prepare
// them for AddressSanitizer. No code is instrumented that way, and these stand in for that run time. Each
// module has a hidden copy, so that nothing takes the process for one that has the sanitizer.
#include "runtime/hooks/hooks.h"
#include "runtime/regions.h"
#include "runtime/shadow.h"

struct padded_global {
    gradus_address start;
    gradus_size size, padded_size;
    gradus_address unused[5];
};

#pragma GCC visibility push(hidden)
// NOLINTBEGIN(bugprone-reserved-identifier)

/// The plug-in calls it for the objects that Clang leaves out.
void gradus_add_gap(gradus_address object, gradus_size size, gradus_size gap) {
    gradus_set_owner(object + size, object + size + gap, GRADUS_GAP);
}

void __asan_register_globals(const struct padded_global* globals, gradus_size count) {
    for (const struct padded_global* global = globals; global < globals + count; ++global)
        gradus_add_gap(global->start, global->size, global->padded_size - global->size);
}

/// The module's destructors have run, and other memory may take its place.
void __asan_unregister_globals(void) {
    static bool is_forgotten;
    if (!is_forgotten)
        gradus_forget_pages((gradus_address)__ehdr_start, _end - __ehdr_start);
    is_forgotten = true;
}

/// The run time has started, unless RTLD_DEEPBIND has bound this module to an idle copy. That one says so.
void __asan_init(void) {
    gradus_start(0, NULL, true);
}

void __asan_version_mismatch_check_v8(void) {}

// NOLINTEND(bugprone-reserved-identifier)
#pragma GCC visibility pop
