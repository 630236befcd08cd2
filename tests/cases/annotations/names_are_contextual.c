// expect: passes
// Predicates may share names with C's functions and types, and with the language's own forms.
typedef struct list {
    int fold, in;
} list;

//@ predicate list(list* list) = acc(list->fold) && acc(list->in);
//@ predicate cstring(int requires) = requires > 0;

//@ preserves (list(this)) && cstring(this->fold);
static int unfold(list* this) {
    return this->in;
}

int main(void) {
    list l = {1, 3};
    return unfold(&l) - 3;
}
