// Keeps argv[1] threads alive at once, each with a block and a local array.
#include <pthread.h>
#include <stdlib.h>

static pthread_barrier_t all_started;

static void* work(void* block) {
    long squares[64];
    for (long i = 0; i < 64; i++)
        squares[i] = i * i;
    pthread_barrier_wait(&all_started);
    *(long*)block = squares[*(long*)block % 64];
    free(block);
    return NULL;
}

int main(int argc, char** argv) {
    const unsigned count = argc > 1 ? (unsigned)atoi(argv[1]) : 1;
    pthread_t* threads = calloc(count, sizeof *threads);
    if (threads == NULL || pthread_barrier_init(&all_started, NULL, count) != 0)
        abort();
    for (unsigned i = 0; i < count; i++) {
        long* block = malloc(sizeof *block);
        if (block == NULL)
            abort();
        *block = i;
        if (pthread_create(&threads[i], NULL, work, block) != 0)
            abort();
    }
    for (unsigned i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    free(threads);
    return 0;
}
