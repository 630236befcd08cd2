// A shared library comes after the C library in the search for a symbol, so defining `free` is not enough
// for unchecked code to be able to free a block of the run time's heap.
#include "runtime/heap.h"
#include "runtime/hooks/hooks.h"
#include "runtime/hooks/symbols.h"

#define DEFINE_REAL(name) __typeof__(name)* gradus_real_##name;
HOOKS(DEFINE_REAL)

// The loader may allocate before the hooks are installed.
#define BEGIN_WITH_C_LIBRARY(name)                                                                           \
    __typeof__(name) __libc_##name;                                                                          \
    __typeof__(name)* gradus_real_##name = __libc_##name;
BASIC_ALLOCATOR_HOOKS(BEGIN_WITH_C_LIBRARY) // NOLINT(bugprone-reserved-identifier)

static struct hook {
    const char* name;
    void* function;
    void** real;
    void* prevailing; ///< The first definition in the process.
    void* other;      ///< The first that is not the hook.
    void* in_c_library;
} hooks[] = {
#define LIST_HOOK(name) {#name, gradus_hook_##name, (void**)&gradus_real_##name},
    HOOKS(LIST_HOOK)};

#define ONE_MORE(name) +1
enum { COUNT = 0 HOOKS(ONE_MORE), BASIC_COUNT = 0 BASIC_ALLOCATOR_HOOKS(ONE_MORE) };

/// Objects come in the order of the search. It stops at the C library, which defines every name.
static int survey(struct dl_phdr_info* object, size_t size, void* unused) {
    (void)size, (void)unused;
    const bool is_c_library = gradus_find_symbol(object, "gnu_get_libc_version") != NULL;
    for (struct hook* hook = hooks; hook < hooks + COUNT; ++hook) {
        void* found = gradus_find_symbol(object, hook->name);
        if (hook->prevailing == NULL)
            hook->prevailing = found;
        if (hook->other == NULL && found != hook->function)
            hook->other = found;
        if (is_c_library)
            hook->in_c_library = found;
    }
    return is_c_library;
}

struct redirections {
    struct redirection items[COUNT];
    size_t count;
};

static int redirect(struct dl_phdr_info* object, size_t size, void* data) {
    (void)size;
    const struct redirections* redirections = data;
    return !gradus_redirect_symbols(object, redirections->items, redirections->count);
}

void gradus_install_hooks(bool is_late) {
    dl_iterate_phdr(survey, NULL);
    struct redirections needed = {.count = 0};
    bool has_other_allocator = false;
    bool is_shadowed = false;
    for (const struct hook* hook = hooks; hook < hooks + COUNT; ++hook) {
        // Even where the hook prevails, a library that is opened with RTLD_DEEPBIND finds the C library
        // first.
        if (hook->other == hook->in_c_library)
            needed.items[needed.count++] = (struct redirection){hook->name, hook->other, hook->function};
        is_shadowed |= hook->prevailing == hook->in_c_library;
        *hook->real = hook->other;
        if (hook->other != hook->in_c_library && hook < hooks + BASIC_COUNT)
            has_other_allocator = true;
    }
    if (dl_iterate_phdr(redirect, &needed) != 0 && is_shadowed)
        gradus_give_up("the allocator cannot be replaced; link the executable with gradus-cc");
    gradus_heap_clients = has_other_allocator ? NOBODY : is_late ? CHECKED_CODE : EVERYONE;
    if (gradus_heap_clients != EVERYONE)
        gradus_other_blocks = BLOCKS_OUTSIDE_HEAP;
}
