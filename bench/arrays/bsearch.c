int bin_search(const int *a, int n, int key)
//@ requires n >= 0 && readable(a[0..n]);
//@ requires \forall i in 0..n: \forall j in i..n: a[i] <= a[j];
//@ ensures -1 <= \result && \result < n;
//@ ensures \result >= 0 ==> a[\result] == key;
//@ ensures \result == -1 ==> \forall k in 0..n: a[k] != key;
{
  int lo = 0, hi = n;
  //@ loop_invariant 0 <= lo && lo <= hi && hi <= n;
  //@ loop_invariant \forall k in 0..lo: a[k] < key;
  //@ loop_invariant \forall k in hi..n: a[k] > key;
  //@ decreases hi - lo;
  while (lo < hi) {
    int mid = lo + (hi - lo) / 2;
    if (a[mid] == key) return mid;
    if (a[mid] < key) lo = mid + 1;
    else hi = mid;
  }
  return -1;
}
