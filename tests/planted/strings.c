// Quoting a string into a buffer. The bug leaves no room for the terminator after an escape.
#include <string.h>

//@ requires cstring(text) && size > 0 && acc(out[0..size]);
//@ ensures acc(out[0..size]) && \strnlen(out, size) < size;
void escape(char* out, size_t size, const char* text) {
    size_t used = 0;
    for (; *text != '\0'; text++) {
        const int is_special = strchr("\"\\", *text) != NULL;
#ifdef BUG
        if (used + 1 >= size)
#else
        if (used + 1 + is_special >= size)
#endif
            break;
        if (is_special)
            out[used++] = '\\';
        out[used++] = *text;
    }
    out[used] = '\0';
}
