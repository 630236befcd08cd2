// expect: passes
// Each built-in contract admits a call that uses exactly the bytes that it has.
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int main(void)
{
    char word[4], copy[4];
    assert(strcpy(word, "12a") == word && strlen(word) == 3 && atoi(word) == 12);
    assert(memcpy(copy, word, 4) == copy && memcmp(word, word, 4) == 0 && strcmp(word, copy) == 0);
    assert(strchr(word, 0) == word + 3 && strstr(word, word) == word && strpbrk(word, "z") == NULL);
    assert(memset(copy, '\n', 4) == copy && fwrite(copy, 2, 2, stdout) == 2);

    int exponent;
    double whole;
    time_t now;
    assert(frexp(8, &exponent) == 0.5 && modf(2.5, &whole) == 0.5 && time(&now) <= time(NULL));
    assert(abs(-exponent) == 4 && labs(-5L) == 5 && rand() >= 0);
    return 0;
}
