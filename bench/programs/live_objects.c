// Keeps argv[1] blocks alive at once.
#include <stdlib.h>

struct node {
    struct node* next;
    long value;
};

int main(int argc, char** argv) {
    const long count = argc > 1 ? atol(argv[1]) : 0;
    struct node* head = NULL;
    for (long i = 0; i < count; i++) {
        struct node* added = malloc(sizeof *added);
        if (added == NULL)
            abort();
        *added = (struct node){head, i};
        head = added;
    }
    long sum = 0;
    while (head != NULL) {
        struct node* next = head->next;
        sum += head->value;
        free(head);
        head = next;
    }
    return sum != count * (count - 1) / 2;
}
