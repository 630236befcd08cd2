#include <stdbool.h>
#include <stdlib.h>

struct node {
    int value;
    struct node* next;
};
typedef struct node* subject;

static subject make(void) {
    struct node* head = NULL;
    for (int i = SIZE; i > 0; --i) {
        struct node* n = malloc(sizeof *n);
        *n = (struct node){i, head};
        head = n;
    }
    return head;
}
