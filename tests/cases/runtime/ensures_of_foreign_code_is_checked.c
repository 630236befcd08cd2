// expect: fails ensures
// A function that Gradus did not build is trusted with memory, but its `ensures` is tested.

//@ requires true;
/*@ ensures \result > 0; @*/ // <- here
int ffs(int bits);

int main(void)
{
    ffs(8);
    ffs(0);
    return 0;
}
