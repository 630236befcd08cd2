// expect: fails assert
// What an imprecise `readable` names may be errno, which a direct assignment changes.
#include <errno.h>
static void watch(int *cell)
//@ requires ? && readable(*cell);
{
    int before = *cell;
    errno = 3;
    //@ assert *cell == before; // <- here
}
int main(void) {
    errno = 0;
    watch(&errno);
    return 0;
}
