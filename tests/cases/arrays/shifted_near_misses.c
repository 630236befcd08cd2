// expect: rejected ownership
// A shifted quantifier takes just the elements that it names, and no more than there are.
#include <stdlib.h>

//@ requires readable(m[0..n]) && \forall r in 0..n: acc(*m[r]);
//@ ensures true;
void keep(int **m, int n);

//@ requires n > 2 && readable(m[0..n]) && \forall r in 0..n: acc(*m[r]);
//@ ensures ?;
void uses_the_last_given(int **m, int n) {
  keep(m + 1, n - 1);
  *m[0] = 0;
  *m[n - 1] = 0; // <- error ownership
}

//@ requires n > 2 && readable(m[0..n]) && \forall r in 0..n: acc(*m[r]);
//@ ensures ?;
void uses_the_first_given(int **m, int n) {
  keep(m + 1, n - 2);
  *m[n - 1] = 0;
  *m[1] = 0; // <- error ownership
}

//@ requires n > 2 && readable(m[0..n + 1]) && \forall r in 0..n: acc(*m[r]);
//@ ensures ?;
void shifts_past_the_end(int **m, int n) {
  keep(m + 1, n); // <- error requires
}

//@ requires n > 2 && readable(m[0..n]) && \forall r in 0..n: acc(*m[r]);
//@ ensures \forall r in 0..n - 1: acc(*m[r]) && acc(*m[r + 1]); // <- warning undecided <- checked ensures
void names_each_twice(int **m, int n) {}

//@ requires n > 0 && acc(a[0..n]);
//@ ensures \forall i in 0..n: acc(a[i + 1]); // <- error ensures
void range_past_the_end(int *a, int n) {}

//@ requires n > 1 && acc(a[0..n]);
//@ ensures \forall i in 0..n: acc(a[1 - i]); // <- error ensures
void counts_down(int *a, int n) {}
