// expect: rejected ownership
// An array is whole again after a call only if all that was given has come back, and that part is then new.

//@ requires acc(a[0..n]);
//@ ensures acc(a[0..n]);
void scramble(int *a, int n);

//@ requires n > 0 && acc(a[0..n]);
//@ ensures acc(a[0..n - 1]);
void keep_last(int *a, int n);

//@ requires acc(a[0..n]);
//@ ensures \result ? acc(a[0..n]) : true;
int maybe_keep(int *a, int n);

//@ requires 0 < k && k < n && acc(a[0..n]) && a[k - 1] == 1 && a[k] == 2;
//@ ensures acc(a[0..n]);
void given_part_is_new(int *a, int k, int n) {
  scramble(a, k);
  //@ assert a[k] == 2;
  //@ assert a[k - 1] == 1; // <- error assert
}

//@ requires 1 < k && k < n && acc(a[0..n]);
//@ ensures ?;
void less_comes_back(int *a, int k, int n) {
  keep_last(a, k);
  a[k - 2] = a[k] = 0;
  a[k - 1] = 0; // <- error ownership
}

//@ requires 0 < k && k < n && acc(a[0..n]);
//@ ensures ?;
void may_not_come_back(int *a, int k, int n) {
  if (maybe_keep(a, k)) a[0] = 0;
  a[k] = 0;
  a[0] = 0; // <- error ownership
}
