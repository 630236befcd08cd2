// expect: caught ownership
// Leaving a block by goto ends the lifetimes of its locals.
int main(void)
{
    int *escaped;
    {
        int inner = 1;
        escaped = &inner;
        goto out;
    }
out:
    return *escaped; // <- here
}
