int length(const char *s, int n)
//@ requires n > 0 && readable(s[0..n]) && \exists k in 0..n: s[k] == 0;
//@ ensures 0 <= \result && \result < n && s[\result] == 0;
//@ ensures \forall k in 0..\result: s[k] != 0;
{
  int i = 0;
  //@ loop_invariant 0 <= i && i < n;
  //@ loop_invariant \forall k in 0..i: s[k] != 0;
  //@ decreases n - i;
  while (s[i] != 0) i++;
  return i;
}
