void copy(int *dst, const int *src, int n)
//@ requires n >= 0 && acc(dst[0..n]) && readable(src[0..n]);
//@ ensures acc(dst[0..n]) && \forall k in 0..n: dst[k] == src[k];
{
  //@ loop_invariant 0 <= i && i <= n && acc(dst[0..n]);
  //@ loop_invariant \forall k in 0..i: dst[k] == src[k];
  //@ decreases n - i;
  for (int i = 0; i < n; i++) dst[i] = src[i];
}
