// A function with a large local buffer, of which each call uses little.
#include <stdio.h>

enum { LONGEST = 1024, NUMBERS = 300000 };

//@ requires true;
//@ ensures true;
unsigned hash_of_digits(unsigned number) {
    char digits[LONGEST];
    int length = 0;
    //@ loop_invariant 0 <= length && length <= LONGEST && acc(digits);
    for (; number > 0 && length < LONGEST; number /= 10)
        digits[length++] = (char)('0' + number % 10);
    unsigned hash = 0;
    //@ loop_invariant 0 <= length && length <= LONGEST;
    while (length > 0)
        hash = 31 * hash + (unsigned)digits[--length];
    return hash;
}

//@ requires true;
//@ ensures true;
int main(void) {
    unsigned sum = 0;
    //@ loop_invariant true;
    for (unsigned number = 0; number < NUMBERS; number++)
        sum += hash_of_digits(number);
    printf("%u\n", sum);
    return 0;
}
