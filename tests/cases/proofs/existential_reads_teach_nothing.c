// expect: fails ownership
// A quantifier that stops early has not shown the rest of its range to be readable.
int first(int *a)
{
    //@ assert \exists i in 0..1000: a[i] == 1;
    return a[2]; // <- here
}

int main(void)
{
    int two[2] = {1, 2};
    return first(two);
}
