// expect: passes
// A store of a long double or of a short vector need not write its padding.
typedef char triple __attribute__((ext_vector_type(3)));

int main(void) {
    union { long double real; _Complex long double pair; triple lanes; double plain; char bytes[32]; }
        from = {.bytes = {[3] = 1, [12] = 1}}, a = {.bytes = {0}}, b = a, c = a, d = a;
    a.real = from.real;
    b.pair = from.pair;
    c.lanes = from.lanes;
    d.plain = from.plain;
    if (from.plain == 7) {
        //@ assert a.bytes[12] == 1; // <- checked assert
        //@ assert b.bytes[12] == 1; // <- checked assert
        //@ assert c.bytes[3] == 1; // <- checked assert
    }
    //@ assert d.bytes[3] == 1;
    return 0;
}
