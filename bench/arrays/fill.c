void fill(int *a, int n, int v)
//@ requires n >= 0 && acc(a[0..n]);
//@ ensures acc(a[0..n]) && \forall k in 0..n: a[k] == v;
{
  //@ loop_invariant 0 <= i && i <= n && acc(a[0..n]);
  //@ loop_invariant \forall k in 0..i: a[k] == v;
  //@ decreases n - i;
  for (int i = 0; i < n; i++) a[i] = v;
}
