int clamp(int x, int lo, int hi)
//@ requires lo <= hi;
//@ ensures lo <= \result && \result <= hi;
//@ ensures lo <= x && x <= hi ==> \result == x;
//@ ensures x < lo ==> \result == lo;
//@ ensures x > hi ==> \result == hi;
{
  if (x < lo) return lo;
  if (x > hi) return hi;
  return x;
}
