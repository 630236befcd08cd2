// A search between two pointers. The bug skips the element before the middle.
#include <stddef.h>

/*@ requires begin <= end && readable(begin[0..end - begin]) &&
             \forall i in 1..end - begin: begin[i - 1] < begin[i];
    ensures \result == NULL ? \forall i in 0..end - begin: begin[i] != key : *\result == key;
@*/
const short* find(const short* begin, const short* end, short key) {
    while (begin < end) {
        const short* middle = begin + (end - begin) / 2;
        if (*middle == key)
            return middle;
        if (*middle < key)
            begin = middle + 1;
        else
#ifdef BUG
            end = middle - begin > 2 ? middle - 1 : middle;
#else
            end = middle;
#endif
    }
    return NULL;
}
