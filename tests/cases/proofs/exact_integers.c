// expect: proved
// Wrap-around, truncation, narrowing and bit operations are modelled exactly.
//@ requires -100 <= a && a <= 100 && u == 0 && 1 <= n && n <= 8;
//@ ensures true;
void f(int a, unsigned u, unsigned any, int n)
{
    unsigned wrapped = u - 1;
    signed char narrow = (signed char)(wrapped - 127);
    int half = a / 2, rest = a % 2;
    unsigned low = any & 0xf0, flagged = any | 1;
    int bit = 1 << n;
    //@ assert wrapped == 4294967295 && narrow == -128;
    //@ assert 2 * half + rest == a && (a < 0 ==> rest <= 0) && (-7 >> 1) == -4;
    //@ assert low % 16 == 0 && low <= 240 && flagged != 0 && 2 <= bit && bit <= 256;
}
