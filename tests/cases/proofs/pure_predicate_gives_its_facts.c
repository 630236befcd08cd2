// expect: proved
// A predicate that owns nothing is as good as its body, however often it is used.
//@ predicate positive(int n) = n > 0;
//@ predicate small(int n) = positive(n) && n < 100;
//@ predicate even(int n) = n <= 0 ? n == 0 : even(n - 2);

//@ requires small(n);
//@ ensures small(\result);
int shrink(int n)
{
    return 99 / n;
}

//@ requires small(n) && even(n);
//@ ensures small(n) && even(n + 2) && even(6);
void twice(int n)
{
    shrink(n);
    shrink(n);
}
