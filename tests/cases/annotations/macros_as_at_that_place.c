// expect: proved
// An annotation expands the macros that are defined where it stands, and leaves its own words alone.
#include <limits.h>
#include <stdbool.h>

struct pair {
    int first, second;
};

#define LIMIT 10
#define OWNS(p) acc((p)->first) && acc((p)->second)
#define SMALL \result < LIMIT
#define acc(x) no_such_thing

//@ requires acc(p->first) && 0 <= p->first && p->first < LIMIT && LIMIT < INT_MAX;
//@ ensures acc(p->first) && SMALL && true;
int first_of(struct pair *p)
{
#undef LIMIT
#define LIMIT 20
    //@ assert LIMIT == 20;
    return p->first;
}

#undef acc
//@ preserves OWNS(p);
void swap(struct pair *p)
{
    *p = (struct pair){p->second, p->first};
}
#undef LIMIT
