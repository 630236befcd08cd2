// expect: passes
// Recursive functions on numbers, ranges and lists need no `decreases`.
#include <stddef.h>

struct node {
    struct node* next;
};

/*@ predicate list(struct node* n) = n != NULL ==> acc(n->next) && list(n->next);
  @ function int length(struct node* n) requires list(n) =
  @     n == NULL ? 0 : 1 + unfolding list(n) in (length(n->next));
  @ function int sum(int* a, int i, int n) requires readable(a[i..n]) = i < n ? a[i] + sum(a, i + 1, n) : 0;
  @ function int halves(int n) = n <= 0 ? 0 : 1 + halves(n - 2);
  @ function int gcd(int a, int b) = b == 0 ? a : gcd(b, a % b);
  @*/

int main(void) {
    struct node last = {NULL}, first = {&last};
    int values[] = {1, 2, 3};
    //@ assert length(&first) == 2 && sum(values, 0, 3) == 6 && halves(7) == 4 && gcd(12, 18) == 6;
    return values[0] - (first.next == &last);
}
