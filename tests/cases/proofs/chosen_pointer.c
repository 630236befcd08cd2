// expect: proved
// A pointer that is one of two owned cells writes the right one.
//@ requires acc(*a) && acc(*b) && *a == 1 && *b == 2;
//@ ensures acc(*a) && acc(*b) && (first ? *a == 9 && *b == 2 : *a == 1 && *b == 9);
void set_one(int *a, int *b, int first)
{
    int *chosen = first ? a : b;
    *chosen = 9;
}
