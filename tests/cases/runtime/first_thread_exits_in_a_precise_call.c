// expect: passes
// After pthread_exit in the first thread, the destructors of its keys may use all live memory.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static void release(void* count) {
    printf("%d\n", *(int*)count);
    free(count);
}

//@ requires true; ensures true;
static void leave(void) {
    pthread_exit(NULL);
}

int main(void) {
    pthread_key_t key;
    pthread_key_create(&key, release);
    pthread_setspecific(key, calloc(1, sizeof(int)));
    leave();
}
