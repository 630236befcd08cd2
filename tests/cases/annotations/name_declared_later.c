// expect: invalid
// An annotation sees only what is declared before it.
/*@ requires acc(later); @*/ // <- here
void early(void) {}

int later;
