// expect: proved
// An owning quantifier follows from one whose indices are all moved by the same amount.
#include <stdlib.h>

//@ requires n >= 0 && readable(m[0..n]) && \forall r in 0..n: acc(*m[r]) && freeable(m[r]);
//@ ensures true;
void free_all(int **m, int n) {
  if (n == 0) return;
  free(m[0]);
  free_all(m + 1, n - 1);
}

//@ requires n >= 0 && readable(m[0..n]) && \forall r in 0..n: acc(*m[r]);
//@ ensures \forall r in 0..n: acc(*m[r]) && *m[r] == 0;
void clear_all(int **m, int n) {
  if (n == 0) return;
  *m[0] = 0;
  clear_all(m + 1, n - 1);
}

//@ requires 0 <= k && k <= n && readable(m[0..n]) && \forall r in 0..n: acc(*m[r]);
//@ ensures \forall r in 0..n: acc(*m[r]);
void clear_tail(int **m, int k, int n) { clear_all(m + k, n - k); }

//@ requires readable(m[0..n]) && \forall r in 0..n: acc(*m[r]);
//@ ensures \forall r in 1..n + 1: acc(*m[r - 1]);
void renumber(int **m, int n) {}

//@ requires n > 0 && acc(a[0..n]);
//@ ensures acc(a[0]) && \forall i in 0..n - 1: acc(a[i + 1]);
void split_off_head(int *a, int n) {}

//@ requires n >= 0 && \forall i in 1..n + 1: acc(a[i - 1]);
//@ ensures acc(a[0..n]);
void gather(int *a, int n) {}
