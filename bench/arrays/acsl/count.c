/*@ requires n >= 0 && \valid_read(a + (0 .. n-1));
    assigns \nothing;
    ensures 0 <= \result <= n;
    ensures \result == 0 ==> \forall integer k; 0 <= k < n ==> a[k] != key;
    ensures \result == n ==> \forall integer k; 0 <= k < n ==> a[k] == key; */
int count(const int *a, int n, int key) {
  int found = 0;
  /*@ loop invariant 0 <= found <= i <= n;
      loop invariant found == 0 ==> \forall integer k; 0 <= k < i ==> a[k] != key;
      loop invariant found == i ==> \forall integer k; 0 <= k < i ==> a[k] == key;
      loop assigns i, found;
      loop variant n - i; */
  for (int i = 0; i < n; i++)
    if (a[i] == key) found++;
  return found;
}
