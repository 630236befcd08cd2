// expect: proved
// Appending two separate lists gives one list, all of whose nodes are freed in the end.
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

//@ requires true;
//@ ensures list(\result) && (low < high ==> \result != NULL);
static struct node* range(int low, int high) {
    struct node* head = NULL;
    for (int value = high; value > low; value--)
    //@ loop_invariant list(head) && (value < high ==> head != NULL);
    //@ decreases value - low;
    {
        head = prepend(value - 1, head);
    }
    return head;
}

//@ requires list(front) && list(back);
//@ ensures list(\result) && \result == (front == NULL ? back : front);
static struct node* append(struct node* front, struct node* back) {
    if (front == NULL)
        return back;
    front->next = append(front->next, back);
    return front;
}

//@ requires readable(list(n));
//@ ensures true;
static void print(struct node* n) {
    if (n == NULL) {
        printf("\n");
        return;
    }
    printf(" %d", n->value);
    print(n->next);
}

//@ requires list(head);
//@ ensures true;
static void destroy(struct node* head) {
    while (head != NULL)
    //@ loop_invariant list(head);
    {
        struct node* next = head->next;
        free(head);
        head = next;
    }
}

//@ requires true;
//@ ensures true;
int main(void) {
    struct node* front = range(0, 5);
    struct node* back = range(10, 15);
    struct node* both = append(front, back);
    print(both);
    destroy(both);
    return 0;
}
