// expect: caught ownership
// strncpy demands the bytes that it writes.
#include <string.h>
static void pad(char *to, size_t count) {
    strncpy(to, "a", count); // <- here
}
int main(void) {
    char small[4];
    pad(small, 6);
    return 0;
}
