// A sorted list, by `unfolding`
#include "list.h"

/*@ predicate sorted(struct node* n) =
      n != NULL ==> acc(*n) && sorted(n->next) &&
                    (n->next != NULL ==> unfolding sorted(n->next) in (n->value <= n->next->value)); @*/
#define HOLDS(s) sorted(s)

static bool check(const struct node* n) {
    for (; n != NULL; n = n->next)
        if (n->next != NULL && n->value > n->next->value)
            return false;
    return true;
}

#include "harness.h"
