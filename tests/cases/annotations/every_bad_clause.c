// expect: invalid
// Each faulty clause of a file is reported, with the likely cure.
// says: did you mean 'count'?
// says: add parentheses
struct box {
    int count;
};

//@ requires acc(b->cuont); // <- here <- error annotation
//@ ensures acc(b->count) && b->count > 0 ? \result : !\result; // <- error annotation
int is_full(struct box* b) {
    //@ assert b->count = 1; // <- error annotation
    //@ asert b != 0; // <- error annotation
    return b->count > 0;
}
