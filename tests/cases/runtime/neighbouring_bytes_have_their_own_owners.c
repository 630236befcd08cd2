// expect: fails ownership
// A callee that is given one byte of a word may not touch the next.
// stderr: was not passed in by `requires`

static void set(char *byte)
{
    *byte = 1; // <- here
}

//@ requires acc(bytes[2]);
//@ ensures ?;
static void set_two(char *bytes)
{
    set(bytes + 2);
    set(bytes + 3);
}

int main(void)
{
    char bytes[8] = {0};
    set_two(bytes);
    return 0;
}
