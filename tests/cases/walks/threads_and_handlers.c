// expect: passes
// Walks in a thread and in a signal handler meet the same list, and a handler jumps out of a walk.
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>

struct node {
    int value;
    struct node* next;
};

//@ predicate list(struct node* n) = n != NULL ==> acc(*n) && freeable(n) && n->value >= 0 && list(n->next);

static struct node* make(int count) {
    struct node* head = NULL;
    while (count-- > 0) {
        struct node* n = malloc(sizeof *n);
        *n = (struct node){count, head};
        head = n;
    }
    return head;
}

static struct node* shared;
static sigjmp_buf back;
static volatile int jumps;

static void look(void) {
    //@ assert ? && list(shared);
}

static void* look_often(void* unused) {
    for (int i = 0; i < 50; ++i)
        look();
    return unused;
}

static void interrupt(int number) {
    look();
    siglongjmp(back, number);
}

int main(void) {
    shared = make(2000);
    pthread_t thread;
    pthread_create(&thread, NULL, look_often, NULL);
    look_often(NULL);
    pthread_join(thread, NULL);

    signal(SIGALRM, interrupt);
    sigsetjmp(back, 1);
    if (++jumps < 10) {
        setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 500}, NULL);
        for (;;)
            look();
    }
    look();
}
