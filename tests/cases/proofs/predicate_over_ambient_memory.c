// expect: fails assert
// An instance that reads ambient memory can turn false while it is held.
#include <unistd.h>

//@ predicate at_start() = optind == 1;

//@ requires true;
//@ ensures true;
void advance(void)
{
    optind = 2;
}

//@ requires at_start();
//@ ensures true;
void parse(void)
{
    advance();
    /*@ assert at_start(); @*/ // <- here
}

int main(void)
{
    parse();
    return 0;
}
