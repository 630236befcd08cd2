int all_equal(const int *a, const int *b, int n)
//@ requires n >= 0 && readable(a[0..n]) && readable(b[0..n]);
//@ ensures \result == 0 || \result == 1;
//@ ensures \result == 1 ? (\forall k in 0..n: a[k] == b[k]) : (\exists k in 0..n: a[k] != b[k]);
{
  //@ loop_invariant 0 <= i && i <= n;
  //@ loop_invariant \forall k in 0..i: a[k] == b[k];
  //@ decreases n - i;
  for (int i = 0; i < n; i++)
    if (a[i] != b[i]) return 0;
  return 1;
}
