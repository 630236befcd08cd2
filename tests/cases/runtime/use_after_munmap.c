// expect: fails ownership
// Pages that the program maps may be used until it unmaps them.
#include <sys/mman.h>

static int twice(int *cell)
{
    return 2 * *cell; // <- here
}

int main(void)
{
    int *page = mmap(0, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (page == MAP_FAILED)
        return 1;
    *page = twice(page);
    munmap(page, 4096);
    return twice(page);
}
