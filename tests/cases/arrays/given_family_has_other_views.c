// expect: fails ownership
// A cell that is known only from a check may be one of those that a quantifier gives away.
#include <stdlib.h>

//@ requires n >= 0 && readable(m[0..n]) && \forall r in 0..n: acc(*m[r]);
//@ ensures true;
void keep(int **m, int n) {}

//@ requires ? && n >= 0 && readable(m[0..n]) && \forall r in 0..n: acc(*m[r]);
//@ ensures ?;
void use_after_giving(int **m, int n, int *cell) {
  *cell = 1;
  keep(m, n);
  *cell = 2; // <- here
}

int main(void) {
  int *m[2] = {malloc(sizeof(int)), malloc(sizeof(int))};
  if (m[0] && m[1]) use_after_giving(m, 2, m[1]);
  return 0;
}
