// expect: fails ensures
// Under a quantifier `\old` sees each element as it was, and the report names the one at fault.
// stderr: k = 2

struct row {
    int length;
    int cells[4];
};

//@ function int sum(int *a, int n) requires acc(a[0..n]) decreases n = n <= 0 ? 0 : sum(a, n - 1) + a[n - 1];

//@ requires ?;
//@ ensures ? && \forall k in 1..n + 1: sum(a, k) == \old(sum(a, k)) + 1;
static void raise_first(int *a, int n)
{
    a[0] += n > 0;
}

static void double_some(int *cells)
{
    cells[0] *= 2;
    cells[1] *= 2;
}

//@ requires acc(*r) && r->length <= 4;
/*@ ensures ? && \forall k in 0..r->length: r->cells[k] == 2 * \old(r->cells[k]); @*/ // <- here
static void double_all(struct row *r)
{
    double_some(r->cells);
}

static void run(struct row *r)
{
    raise_first(r->cells, 4);
    double_all(r);
    r->length = 3;
    double_all(r);
}

int main(void)
{
    struct row r = {2, {1, 2, 3, 4}};
    run(&r);
    return 0;
}
