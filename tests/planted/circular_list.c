// An intrusive ring with a sentinel. The bug leaves a back pointer stale when a ring is reversed.
struct ring {
    struct ring *next, *previous;
};

/*@ predicate rest(struct ring* r, struct ring* before, struct ring* head, struct ring* last) =
      r == head ? before == last : acc(*r) && r->previous == before && rest(r->next, r, head, last);
@*/

//@ preserves acc(*head) && rest(head->next, head, head, head->previous);
void reverse(struct ring* head) {
    struct ring* r = head;
    do {
        struct ring* next = r->next;
        r->next = r->previous;
#ifdef BUG
        if (next != head)
#endif
            r->previous = next;
        r = next;
    } while (r != head);
}
