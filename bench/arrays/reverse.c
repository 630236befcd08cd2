void reverse(int *a, int n)
//@ requires n >= 0 && acc(a[0..n]);
//@ ensures acc(a[0..n]) && \forall k in 0..n: a[k] == \old(a[n - 1 - k]);
{
  int i = 0, j = n - 1;
  //@ loop_invariant 0 <= i && i <= j + 2 && j == n - 1 - i && i <= n && acc(a[0..n]);
  //@ loop_invariant \forall k in 0..i: a[k] == \old(a[n - 1 - k]);
  //@ loop_invariant \forall k in j + 1..n: a[k] == \old(a[n - 1 - k]);
  //@ loop_invariant \forall k in i..j + 1: a[k] == \old(a[k]);
  //@ decreases j - i + 2;
  while (i < j) {
    int t = a[i];
    a[i] = a[j];
    a[j] = t;
    i++;
    j--;
  }
}
