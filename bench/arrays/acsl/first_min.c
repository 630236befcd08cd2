/*@ requires 0 <= from < to && \valid_read(a + (from .. to-1));
    assigns \nothing;
    ensures from <= \result < to;
    ensures \forall integer k; from <= k < to ==> a[\result] <= a[k];
    ensures \forall integer k; from <= k < \result ==> a[\result] < a[k]; */
int first_min(const int *a, int from, int to) {
  int best = from;
  /*@ loop invariant from <= best < i <= to;
      loop invariant \forall integer k; from <= k < i ==> a[best] <= a[k];
      loop invariant \forall integer k; from <= k < best ==> a[best] < a[k];
      loop assigns i, best;
      loop variant to - i; */
  for (int i = from + 1; i < to; i++)
    if (a[i] < a[best]) best = i;
  return best;
}
