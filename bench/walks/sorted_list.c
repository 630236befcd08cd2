// A sorted list
#include "list.h"

/*@ predicate sorted(struct node* n, int least) =
      n != NULL ==> acc(n->value) && acc(n->next) && n->value >= least && sorted(n->next, n->value); @*/
#define HOLDS(s) sorted(s, 0)

static bool check(const struct node* n) {
    for (int least = 0; n != NULL; least = n->value, n = n->next)
        if (n->value < least)
            return false;
    return true;
}

#include "harness.h"
