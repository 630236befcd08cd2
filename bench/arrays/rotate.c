void rotate(int *a, int n)
//@ requires n > 0 && acc(a[0..n]);
//@ ensures acc(a[0..n]) && a[n - 1] == \old(a[0]);
//@ ensures \forall k in 0..n - 1: a[k] == \old(a[k + 1]);
{
  int first = a[0];
  //@ loop_invariant 0 <= i && i < n && acc(a[0..n]);
  //@ loop_invariant \forall k in 0..i: a[k] == \old(a[k + 1]);
  //@ loop_invariant \forall k in i..n: a[k] == \old(a[k]);
  //@ decreases n - i;
  for (int i = 0; i < n - 1; i++) a[i] = a[i + 1];
  a[n - 1] = first;
}
