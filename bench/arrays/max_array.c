int max_index(const int *a, int n)
//@ requires n > 0 && readable(a[0..n]);
//@ ensures 0 <= \result && \result < n;
//@ ensures \forall k in 0..n: a[k] <= a[\result];
{
  int best = 0;
  //@ loop_invariant 1 <= i && i <= n && 0 <= best && best < i;
  //@ loop_invariant \forall k in 0..i: a[k] <= a[best];
  //@ decreases n - i;
  for (int i = 1; i < n; i++)
    if (a[i] > a[best]) best = i;
  return best;
}
