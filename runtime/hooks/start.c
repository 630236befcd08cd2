// What happens before any checked code runs.
#include "runtime/frames.h"
#include "runtime/hooks/hooks.h"
#include "runtime/shadow.h"

#include <pthread.h>
#include <string.h>

// NOLINTBEGIN(bugprone-reserved-identifier): what C++ uses to destroy a thread-local object.
int __cxa_thread_atexit_impl(void (*destroy)(void*), void* object, void* module);
extern void* __dso_handle;
// NOLINTEND(bugprone-reserved-identifier)

static void begin_exit(void* unused) {
    (void)unused;
    gradus_use_all_memory();
}

void gradus_start(int count, char** arguments, bool is_late) {
    static bool has_started;
    if (has_started)
        return;
    has_started = true;
    gradus_map_shadow();
    gradus_become_outermost();
    // By then the program may have changed its arguments, so they stay ambient.
    if (!is_late) {
        gradus_add_global((const void*)arguments, (count + 1) * sizeof *arguments);
        for (int i = 0; i < count; ++i)
            gradus_add_global(arguments[i], strlen(arguments[i]) + 1);
    }
    gradus_install_hooks(is_late);
    pthread_atfork(gradus_lock_heap, gradus_unlock_heap, gradus_unlock_heap);
    // `exit` runs this before its handlers and the destructors.
    __cxa_thread_atexit_impl(begin_exit, NULL, (void*)&__dso_handle);
    // So does `pthread_exit`, since keys are destroyed in the order in which they were made.
    static pthread_key_t key;
    if (pthread_key_create(&key, begin_exit) == 0)
        pthread_setspecific(key, &key);
}
