// expect: passes
// A thread's own variables lie in the block that is its stack, and their gaps end with it.
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { SIZE = 1 << 17 };
static _Thread_local char name[5];

static void* run(void* text) {
    return strcpy(name, text);
}

int main(void) {
    char* stack = aligned_alloc(4096, SIZE);
    if (stack == NULL)
        abort();
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, stack, SIZE);
    pthread_t thread;
    pthread_create(&thread, &attributes, run, "four");
    pthread_join(thread, NULL);
    memset(stack, 0, SIZE);
    free(stack);
}
