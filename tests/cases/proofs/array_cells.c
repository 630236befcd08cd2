// expect: proved
// Reads and writes at symbolic indices are related exactly.
//@ requires 0 <= i && i < n && 0 <= j && j < n && acc(a[0..n]);
//@ ensures acc(a[0..n]) && a[i] == \old(a[j]) && a[j] == \old(a[i]);
void swap(int *a, int n, int i, int j)
{
    int saved = a[i];
    a[i] = a[j];
    a[j] = saved;
}

//@ requires 0 <= k && k <= n && acc(a[0..k]) && acc(a[k..n]);
//@ ensures acc(a[0..n]);
void merge(int *a, int k, int n)
{
}
