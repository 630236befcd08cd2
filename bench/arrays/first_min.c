int first_min(const int *a, int from, int to)
//@ requires 0 <= from && from < to && readable(a[from..to]);
//@ ensures from <= \result && \result < to;
//@ ensures \forall k in from..to: a[\result] <= a[k];
//@ ensures \forall k in from..\result: a[\result] < a[k];
{
  int best = from;
  //@ loop_invariant from <= best && best < i && i <= to;
  //@ loop_invariant \forall k in from..i: a[best] <= a[k];
  //@ loop_invariant \forall k in from..best: a[best] < a[k];
  //@ decreases to - i;
  for (int i = from + 1; i < to; i++)
    if (a[i] < a[best]) best = i;
  return best;
}
