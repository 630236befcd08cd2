// expect: fails ownership
// A jump to a `setjmp` of the same function ends the locals of the blocks that it leaves, and no others.
#include <setjmp.h>

static jmp_buf landing;
static int *inner, *outer;

static void leap(void) {
    longjmp(landing, 1);
}

int main(int argc, char** argv) {
    int stays = 1;
    outer = &stays;
    if (setjmp(landing) == 0) {
        int ends = 4;
        inner = &ends;
        leap();
    }
    if (*outer != 1 || argc > 1)
        return argv == 0;
    return *inner; // <- here
}
