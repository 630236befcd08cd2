// expect: rejected requires
// One location given twice fails whenever it is reached, so '?' cannot excuse it on the only path.
void both(int *a, int *b)
//@ requires acc(*a) && acc(*b);
//@ ensures acc(*a) && acc(*b);
{
}
int main(void) {
    int x = 0;
    both(&x, &x); // <- here
    return 0;
}
