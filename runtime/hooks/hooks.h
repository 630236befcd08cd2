// Functions of the C library that the run time stands in for, throughout the process.
//
// An executable that holds the run time defines their names weakly, so that the program's own definitions
// prevail. Wherever a name could still lead to the C library, install.c redirects it.
#pragma once

#include <malloc.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>

/// <signal.h> declares it only for old standards.
__typeof__(signal) bsd_signal;

// clang-format off
/// The least that a replacement of the allocator defines.
#define BASIC_ALLOCATOR_HOOKS(each) each(malloc) each(calloc) each(realloc) each(free)
/// Those with the type of `signal`. The second is what that means under a strict `-std`.
#define SIGNAL_HOOKS(each)                                                                                   \
    each(signal) each(__sysv_signal) each(sysv_signal) each(bsd_signal) each(ssignal) each(sigset)
#define HOOKS(each)                                                                                          \
    BASIC_ALLOCATOR_HOOKS(each)                                                                              \
    each(memalign) each(aligned_alloc) each(posix_memalign) each(valloc) each(pvalloc)                       \
    each(malloc_usable_size)                                                                                 \
    SIGNAL_HOOKS(each)                                                                                       \
    each(sigaction) each(quick_exit) each(swapcontext)                                                       \
    each(munmap) each(mprotect) each(mremap)
// clang-format on

#pragma GCC visibility push(hidden)

/// `gradus_hook_NAME` stands in for NAME, and `gradus_real_NAME` is what NAME would be without it.
#define DECLARE_HOOK(name)                                                                                   \
    __typeof__(name) gradus_hook_##name;                                                                     \
    extern __typeof__(name)* gradus_real_##name;
HOOKS(DECLARE_HOOK)

/// Who is served from the run time's heap. The others get the real allocator's blocks.
enum clients {
    NOBODY,       ///< The program has an allocator of its own.
    CHECKED_CODE, ///< The run time came late, and the program may have kept the address of the old `free`.
    EVERYONE,
};
extern enum clients gradus_heap_clients;

/// `is_late` says that the program has begun to run.
void gradus_install_hooks(bool is_late);

#pragma GCC visibility pop

/// Only the first call does anything.
void gradus_start(int count, char** arguments, bool is_late);

/// Follows the definition of a hook.
#define OFFER_HOOK(name) __typeof__(name) name __attribute__((weak, alias("gradus_hook_" #name)))
