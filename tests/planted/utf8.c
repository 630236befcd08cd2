// A decoder of UTF-8. The bug lets the first surrogates through.
#include <stddef.h>
#include <stdint.h>

//@ requires size > 0 && readable(bytes[0..size]);
//@ ensures -1 <= \result && \result <= 0x10FFFF && (\result < 0xD800 || \result > 0xDFFF);
int decode(const uint8_t* bytes, size_t size) {
    static const int least[] = {0, 0x80, 0x800, 0x10000};
    if (bytes[0] < 0x80)
        return bytes[0];
    const size_t trailing = bytes[0] >= 0xF0 ? 3 : bytes[0] >= 0xE0 ? 2 : 1;
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8 || size <= trailing)
        return -1;
    int point = bytes[0] & (0x3F >> trailing);
    for (size_t i = 1; i <= trailing; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return -1;
        point = point << 6 | (bytes[i] & 0x3F);
    }
#ifdef BUG
    if (point >> 8 > 0xD8 && point <= 0xDFFF)
#else
    if (point >> 8 >= 0xD8 && point <= 0xDFFF)
#endif
        return -1;
    return point < least[trailing] || point > 0x10FFFF ? -1 : point;
}
