// expect: passes
// A static local that a callee fails to hand back is ambient again.

static int *counter(void)
{
    static int count;
    return &count;
}

//@ requires acc(*cell);
//@ ensures true;
static void swallow(int *cell)
{
    *cell = 7;
}

static int peek(void)
{
    return *counter();
}

//@ requires true;
static int look(void)
{
    return peek();
}

int main(void)
{
    swallow(counter());
    return look() == 7 ? 0 : 1;
}
