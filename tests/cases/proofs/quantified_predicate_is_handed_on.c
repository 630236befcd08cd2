// expect: proved
// A predicate whose quantifier reads only what it owns can be passed along without a check.
//@ predicate positive(int *a, int n) = acc(a[0..n]) && \forall i in 0..n: a[i] > 0;

//@ preserves positive(a, n);
void visit(int *a, int n)
{
}

//@ preserves positive(a, n);
void twice(int *a, int n)
{
    visit(a, n);
    visit(a, n);
}
