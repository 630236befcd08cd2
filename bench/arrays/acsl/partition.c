/*@ requires n >= 0 && \valid(a + (0 .. n-1));
    assigns a[0 .. n-1];
    ensures 0 <= \result <= n;
    ensures \forall integer k; 0 <= k < \result ==> a[k] < pivot;
    ensures \forall integer k; \result <= k < n ==> a[k] >= pivot; */
int partition(int *a, int n, int pivot) {
  int low = 0;
  /*@ loop invariant 0 <= low <= i <= n;
      loop invariant \forall integer k; 0 <= k < low ==> a[k] < pivot;
      loop invariant \forall integer k; low <= k < i ==> a[k] >= pivot;
      loop assigns i, low, a[0 .. n-1];
      loop variant n - i; */
  for (int i = 0; i < n; i++)
    if (a[i] < pivot) {
      int t = a[i];
      a[i] = a[low];
      a[low] = t;
      low++;
    }
  return low;
}
