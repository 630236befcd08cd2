// Preloaded, this runs a program's `main` $REPEATS times, so that a short one can be timed just as it was
// built.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>

typedef int Main(int, char**, char**);
typedef int Start(Main*, int, char**, void*, void*, void*, void*);

static Main* repeated;

static int repeat(int argc, char** argv, char** environment) {
    int status = 0;
    for (long left = atol(getenv("REPEATS")); left > 0 && status == 0; left--)
        status = repeated(argc, argv, environment);
    return status;
}

int __libc_start_main(Main* main, int argc, char** argv, void* init, void* fini, void* unload,
                      void* stack_end) {
    repeated = main;
    return ((Start*)dlsym(RTLD_NEXT, "__libc_start_main"))(repeat, argc, argv, init, fini, unload, stack_end);
}
