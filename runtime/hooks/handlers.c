// Signal handlers and exit handlers may use all live memory, whichever owner they interrupt.
#include "runtime/frames.h"
#include "runtime/hooks/hooks.h"
#include "runtime/walk.h"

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
    if (*handler != SIG_DFL && *handler != SIG_IGN && *handler != SIG_ERR && *handler != SIG_HOLD &&
        *handler != run_handler) {
        handlers[number] = (full_handler)*handler;
        *handler = run_handler;
    }
    return previous;
}

static sighandler_t set_handler(__typeof__(signal)* install, int number, void* handler) {
    void* previous = interpose(number, &handler);
    void* replaced = install(number, handler);
    return replaced == run_handler ? previous : replaced;
}

#define DEFINE_SIGNAL_HOOK(name)                                                                             \
    sighandler_t gradus_hook_##name(int number, sighandler_t handler) {                                      \
        return set_handler(gradus_real_##name, number, handler);                                             \
    }                                                                                                        \
    OFFER_HOOK(name);
SIGNAL_HOOKS(DEFINE_SIGNAL_HOOK) // NOLINT(bugprone-reserved-identifier)

int gradus_hook_sigaction(int number, const struct sigaction* action, struct sigaction* old) {
    struct sigaction wrapped = action != NULL ? *action : (struct sigaction){0};
    const full_handler previous = interpose(number, (void**)&wrapped.sa_sigaction);
    const int status = gradus_real_sigaction(number, action != NULL ? &wrapped : NULL, old);
    if (status == 0 && old != NULL && old->sa_sigaction == run_handler)
        old->sa_sigaction = previous;
    return status;
}
OFFER_HOOK(sigaction);

void gradus_hook_quick_exit(int status) {
    gradus_use_all_memory();
    gradus_real_quick_exit(status);
}
OFFER_HOOK(quick_exit);
