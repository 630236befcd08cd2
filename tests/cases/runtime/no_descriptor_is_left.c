// expect: passes
// New memory can be used by a process that can open no more files.
#define _DEFAULT_SOURCE
#include <sys/mman.h>
#include <sys/resource.h>

int main(void) {
    enum { SIZE = 1 << 20 };
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, 0});
    char* pages = mmap(0, SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return pages == MAP_FAILED ? 1 : pages[0] + pages[SIZE / 2];
}
