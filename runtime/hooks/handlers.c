// Signal handlers and exit handlers may use all live memory, whichever owner they interrupt.
#include "runtime/frames.h"
#include "runtime/walk.h"

#include <signal.h>
#include <stdlib.h>

typedef void (*full_handler)(int, siginfo_t*, void*);

/// The program's own. On x86-64 one that takes only the number may be called with all three arguments.
static full_handler handlers[NSIG];

static void run_handler(int number, siginfo_t* information, void* context) {
    const struct gradus_rights rights = gradus_rights;
    struct gradus_walk* walks = gradus_suspend_walks();
    gradus_use_all_memory();
    handlers[number](number, information, context);
    gradus_resume_walks(walks);
    gradus_rights = rights;
}

/// Puts `run_handler` in the place of `*handler`, and gives the program's handler before that.
static full_handler interpose(int number, void** handler) {
    if (number <= 0 || number >= NSIG)
        return NULL;
    const full_handler previous = handlers[number];
    if (*handler != SIG_DFL && *handler != SIG_IGN && *handler != SIG_ERR && *handler != run_handler) {
        handlers[number] = (full_handler)*handler;
        *handler = run_handler;
    }
    return previous;
}

static void* set_handler(void* (*install)(int, void*), int number, void* handler) {
    const full_handler previous = interpose(number, &handler);
    void* replaced = install(number, handler);
    return replaced == run_handler ? (void*)previous : replaced;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker gives these names.

void* __real_signal(int number, void* handler);
void* __real___sysv_signal(int number, void* handler);
int __real_sigaction(int number, const struct sigaction* action, struct sigaction* old);
int __real_atexit(void (*handler)(void));
int __real_at_quick_exit(void (*handler)(void));
int __real_on_exit(void (*handler)(int, void*), void* argument);

void* __wrap_signal(int number, void* handler) {
    return set_handler(__real_signal, number, handler);
}

/// What `signal` means under a strict `-std`.
void* __wrap___sysv_signal(int number, void* handler) {
    return set_handler(__real___sysv_signal, number, handler);
}

int __wrap_sigaction(int number, const struct sigaction* action, struct sigaction* old) {
    struct sigaction wrapped = action != NULL ? *action : (struct sigaction){0};
    const full_handler previous = interpose(number, (void**)&wrapped.sa_sigaction);
    const int status = __real_sigaction(number, action != NULL ? &wrapped : NULL, old);
    if (status == 0 && old != NULL && old->sa_sigaction == run_handler)
        old->sa_sigaction = previous;
    return status;
}

// Exit handlers run in reverse order.

int __wrap_atexit(void (*handler)(void)) {
    return __real_atexit(handler) || __real_atexit(gradus_use_all_memory);
}

int __wrap_at_quick_exit(void (*handler)(void)) {
    return __real_at_quick_exit(handler) || __real_at_quick_exit(gradus_use_all_memory);
}

int __wrap_on_exit(void (*handler)(int, void*), void* argument) {
    return __real_on_exit(handler, argument) || __real_atexit(gradus_use_all_memory);
}

// NOLINTEND(bugprone-reserved-identifier)
