int partition(int *a, int n, int pivot)
//@ requires n >= 0 && acc(a[0..n]);
//@ ensures acc(a[0..n]) && 0 <= \result && \result <= n;
//@ ensures \forall k in 0..\result: a[k] < pivot;
//@ ensures \forall k in \result..n: a[k] >= pivot;
{
  int low = 0;
  //@ loop_invariant 0 <= low && low <= i && i <= n && acc(a[0..n]);
  //@ loop_invariant \forall k in 0..low: a[k] < pivot;
  //@ loop_invariant \forall k in low..i: a[k] >= pivot;
  //@ decreases n - i;
  for (int i = 0; i < n; i++)
    if (a[i] < pivot) {
      int t = a[i];
      a[i] = a[low];
      a[low] = t;
      low++;
    }
  return low;
}
