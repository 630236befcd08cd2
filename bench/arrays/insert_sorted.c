int insert_sorted(int *a, int n, int value)
//@ requires 0 <= n && n < 1000000 && acc(a[0..n + 1]);
//@ requires \forall i in 0..n: \forall j in i..n: a[i] <= a[j];
//@ ensures acc(a[0..n + 1]) && 0 <= \result && \result <= n && a[\result] == value;
//@ ensures \forall k in 0..\result: a[k] == \old(a[k]) && a[k] <= value;
//@ ensures \forall k in \result + 1..n + 1: a[k] == \old(a[k - 1]) && a[k] > value;
{
  int hole = n;
  //@ loop_invariant 0 <= hole && hole <= n && acc(a[0..n + 1]);
  //@ loop_invariant \forall k in 0..hole: a[k] == \old(a[k]);
  //@ loop_invariant \forall k in hole + 1..n + 1: a[k] == \old(a[k - 1]) && a[k] > value;
  //@ decreases hole;
  while (hole > 0 && a[hole - 1] > value) {
    a[hole] = a[hole - 1];
    hole--;
  }
  a[hole] = value;
  return hole;
}
