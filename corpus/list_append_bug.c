// expect: fails ensures
// The last node is linked to the wrong list, which closes a cycle.
#include <stdio.h>
#include <stdlib.h>

struct node {
    int value;
    struct node* next;
};

//@ predicate list(struct node* n) = n != NULL ==> acc(*n) && freeable(n) && list(n->next);

//@ requires list(rest);
//@ ensures list(\result) && \result != NULL;
static struct node* prepend(int value, struct node* rest) {
    struct node* n = malloc(sizeof *n);
    if (n == NULL)
        abort();
    n->value = value;
    n->next = rest;
    return n;
}

static struct node* range(int low, int high) {
    struct node* head = NULL;
    for (int value = high - 1; value >= low; value--)
        head = prepend(value, head);
    return head;
}

//@ requires ? && list(front) && list(back);
//@ ensures list(\result); // <- here
static struct node* append(struct node* front, struct node* back) {
    if (front == NULL)
        return back;
    struct node* last = front;
    while (last->next != NULL)
    //@ loop_invariant ? && last != NULL;
    {
        last = last->next;
    }
    last->next = front;
    return front;
}

int main(int argc, char** argv) {
    const int size = argc > 1 ? atoi(argv[1]) : 100;
    struct node* all = NULL;
    for (int start = 0; start < size; start += 10)
        all = append(all, range(start, start + 10));

    long sum = 0;
    while (all != NULL) {
        struct node* next = all->next;
        sum += all->value;
        free(all);
        all = next;
    }
    printf("the values add up to %ld\n", sum);
    return 0;
}
