// expect: fails ensures
// The solver runs out of its budget on the assertions, and must not prove what comes after them.
/*@ function int total(long* a, int lo, int hi) requires readable(a[lo..hi])
    = lo < hi ? total(a, lo, hi - 1) + a[hi - 1] : 0; @*/
//@ ensures (total(a, i, n) == \old(total(a, i, n))); // <- here
int f(long* a, long* b, unsigned n, unsigned i, unsigned m, int x) {
    a[i] = a[m] + 1;
    a[1] = x;
    //@ assert \forall j in i..n: b[j] != 0;
    //@ assert !(n == 2u && i == 0u && m == 3u);
    //@ assert !(n == 4u && i == 1u);
    return 0;
}

int main(void) {
    long v[16];
    for (int j = 0; j < 16; j++)
        v[j] = 1;
    return f(v + 1, v + 3, 2, 0, 1, 1);
}
