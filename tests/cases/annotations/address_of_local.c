// expect: proved
// A local whose address only an annotation takes is memory.
//@ predicate holds(int *cell, int value) = acc(*cell) && *cell == value;

//@ requires true;
//@ ensures true;
int main(void)
{
    int x = 3;
    //@ assert holds(&x, 3);
    return 0;
}
