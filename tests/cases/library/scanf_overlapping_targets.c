// expect: passes
// The objects that one call stores to may overlap, whatever their sizes.
#include <stdio.h>

int main(void) {
    union {
        long whole;
        int halves[2];
    } number;
    char letters[4] = "";
    sscanf("1 2 3", "%ld %d %d", &number.whole, &number.halves[0], &number.halves[1]);
    sscanf("abcd", "%2c%2c", letters, letters + 1);
    printf("%d %d %s\n", number.halves[0], number.halves[1], letters);
    printf("%ln%s%n\n", &number.whole, letters, &number.halves[1]);
    return number.halves[1] != 3;
}
