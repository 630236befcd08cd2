void swap(int *p, int *q)
//@ requires acc(*p) && acc(*q);
//@ ensures acc(*p) && acc(*q) && *p == \old(*q) && *q == \old(*p);
{
  int t = *p;
  *p = *q;
  *q = t;
}
