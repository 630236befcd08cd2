// expect: passes
// A handler may use all live memory, whichever function installed it, and each of them gives it back.
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>

#pragma clang diagnostic ignored "-Wdeprecated-declarations"

static int seen[2];

static void note(int number) {
    seen[number == SIGUSR1]++;
}

//@ requires true; ensures true;
static void provoke(void) {
    raise(SIGUSR1);
}

int main(void) {
    signal(SIGUSR1, note);
    printf("%d\n", sigset(SIGUSR1, SIG_HOLD) == note);
    sigset(SIGUSR1, note);
    provoke();
    printf("%d\n", sysv_signal(SIGUSR1, note) == note);
    provoke();
    ssignal(SIGUSR1, note);
    provoke();
    printf("%d\n", seen[1]);
}
