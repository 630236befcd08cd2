// expect: passes
// Signal handlers, exit handlers and threads may use memory that the running function was not given.
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

static int events;

static void on_signal(int number)
{
    events += number == SIGUSR1;
}

static void *in_thread(void *unused)
{
    events += 10;
    return unused;
}

static void report(void)
{
    printf("%d\n", events);
}

static void stir(void)
{
    pthread_t thread;
    raise(SIGUSR1);
    if (pthread_create(&thread, NULL, in_thread, NULL) == 0)
        pthread_join(thread, NULL);
    exit(0);
}

//@ requires true;
static void confined(void)
{
    stir();
}

int main(void)
{
    signal(SIGUSR1, on_signal);
    atexit(report);
    confined();
    return signal(SIGUSR1, SIG_DFL) == on_signal;
}
