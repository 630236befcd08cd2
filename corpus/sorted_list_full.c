// expect: proved
// Insertion keeps a list sorted, so its values come out in order.
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

struct node {
    int value;
    struct node* next;
};

/*@ predicate sorted(struct node* n, int least) =
  @     n != NULL ==> acc(*n) && freeable(n) && least <= n->value && sorted(n->next, n->value);
  @*/

// `least` serves the contract: it is the value of the node before `head`.
//@ requires sorted(head, least) && least <= value;
//@ ensures sorted(\result, least) && \result != NULL;
static struct node* insert(struct node* head, int value, int least) {
    if (head != NULL && head->value < value) {
        head->next = insert(head->next, value, head->value);
        return head;
    }
    struct node* n = malloc(sizeof *n);
    if (n == NULL)
        abort();
    n->value = value;
    n->next = head;
    return n;
}

//@ requires sorted(head, INT_MIN);
//@ ensures true;
static void print_and_free(struct node* head) {
    int previous = INT_MIN;
    while (head != NULL)
    //@ loop_invariant sorted(head, previous);
    {
        //@ assert previous <= head->value;
        previous = head->value;
        printf(" %d", previous);
        struct node* next = head->next;
        free(head);
        head = next;
    }
    printf("\n");
}

//@ requires true;
//@ ensures true;
int main(void) {
    struct node* head = NULL;
    for (int i = 0; i < 20; i++)
    //@ loop_invariant 0 <= i && sorted(head, INT_MIN);
    {
        head = insert(head, i * 37 % 50, INT_MIN);
    }
    print_and_free(head);
    return 0;
}
