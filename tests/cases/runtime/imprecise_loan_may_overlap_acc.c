// expect: passes
// In an imprecise `requires`, `readable` lends nothing, so it may overlap an `acc`.

//@ predicate cell(int *p) = acc(*p);

//@ requires ? && readable(*from) && acc(*to);
static void copy(const int *from, int *to)
{
    *to = *from;
}

//@ requires ? && cell(to) && readable(cell(from)) && readable(*from) && cell(to + 1);
static void copy_twice(int *from, int *to)
{
    to[0] = to[1] = *from;
}

int main(void)
{
    int cells[2] = {0, 1};
    copy(cells, cells);
    copy_twice(cells, cells);
    copy_twice(cells + 1, cells);
    return cells[0];
}
