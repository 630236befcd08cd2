// Named settings, with a table of keywords and floats. The bug lets a value reach its limit.
#include <stdbool.h>
#include <string.h>

struct setting {
    unsigned char name[12];
    double value;
};

static const struct {
    const char* name;
    double limit;
} known[] = {{"gain", 40}, {"ratio", 0.7}};

//@ requires readable(*s) && \strnlen((const char*)s->name, 12) < 12;
//@ ensures \result && s->name[0] == 'r' ==> s->value < 0.7;
bool is_valid(const struct setting* s) {
    for (int i = 0; i < 2; i++)
        if (strcmp((const char*)s->name, known[i].name) == 0)
#ifdef BUG
            return s->value <= known[i].limit;
#else
            return s->value < known[i].limit;
#endif
    return false;
}
