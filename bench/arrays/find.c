int find(const int *a, int n, int key)
//@ requires n >= 0 && readable(a[0..n]);
//@ ensures 0 <= \result && \result <= n;
//@ ensures \result < n ==> a[\result] == key;
//@ ensures \forall k in 0..\result: a[k] != key;
{
  int i = 0;
  //@ loop_invariant 0 <= i && i <= n;
  //@ loop_invariant \forall k in 0..i: a[k] != key;
  //@ decreases n - i;
  while (i < n && a[i] != key) i++;
  return i;
}
