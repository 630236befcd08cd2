int divmod(int a, int b, int *rem)
//@ requires a >= 0 && b > 0 && acc(*rem);
//@ ensures acc(*rem) && a == \result * b + *rem;
//@ ensures 0 <= *rem && *rem < b;
{
  int q = 0, r = a;
  //@ loop_invariant a == q * b + r;
  //@ loop_invariant 0 <= r && 0 <= q && q + r <= a;
  //@ decreases r;
  while (r >= b) {
    r -= b;
    q++;
  }
  *rem = r;
  return q;
}
