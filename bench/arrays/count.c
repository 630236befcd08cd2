int count(const int *a, int n, int key)
//@ requires n >= 0 && readable(a[0..n]);
//@ ensures 0 <= \result && \result <= n;
//@ ensures \result == 0 ==> \forall k in 0..n: a[k] != key;
//@ ensures \result == n ==> \forall k in 0..n: a[k] == key;
{
  int found = 0;
  //@ loop_invariant 0 <= found && found <= i && i <= n;
  //@ loop_invariant found == 0 ==> \forall k in 0..i: a[k] != key;
  //@ loop_invariant found == i ==> \forall k in 0..i: a[k] == key;
  //@ decreases n - i;
  for (int i = 0; i < n; i++)
    if (a[i] == key) found++;
  return found;
}
