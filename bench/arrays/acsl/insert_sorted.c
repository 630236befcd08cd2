/*@ requires 0 <= n < 1000000 && \valid(a + (0 .. n));
    requires \forall integer i, j; 0 <= i <= j < n ==> a[i] <= a[j];
    assigns a[0 .. n];
    ensures 0 <= \result <= n && a[\result] == value;
    ensures \forall integer k; 0 <= k < \result ==> a[k] == \old(a[k]) && a[k] <= value;
    ensures \forall integer k; \result < k <= n ==> a[k] == \old(a[k-1]) && a[k] > value; */
int insert_sorted(int *a, int n, int value) {
  int hole = n;
  /*@ loop invariant 0 <= hole <= n;
      loop invariant \forall integer k; 0 <= k < hole ==> a[k] == \at(a[k], Pre);
      loop invariant \forall integer k; hole < k <= n ==> a[k] == \at(a[k-1], Pre) && a[k] > value;
      loop assigns hole, a[0 .. n];
      loop variant hole; */
  while (hole > 0 && a[hole - 1] > value) {
    a[hole] = a[hole - 1];
    hole--;
  }
  a[hole] = value;
  return hole;
}
