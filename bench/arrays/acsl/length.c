/*@ requires n > 0 && \valid_read(s + (0 .. n-1)) && \exists integer k; 0 <= k < n && s[k] == 0;
    assigns \nothing;
    ensures 0 <= \result < n && s[\result] == 0;
    ensures \forall integer k; 0 <= k < \result ==> s[k] != 0; */
int length(const char *s, int n) {
  int i = 0;
  /*@ loop invariant 0 <= i < n;
      loop invariant \forall integer k; 0 <= k < i ==> s[k] != 0;
      loop assigns i;
      loop variant n - i; */
  while (s[i] != 0) i++;
  return i;
}
