// expect: caught requires
// A contract on a definition binds a call that comes before it.
int identity(int);

int main(void)
{
    return identity(0); // <- here
}

int identity(int b)
//@ requires b > 0;
{
    return b;
}
