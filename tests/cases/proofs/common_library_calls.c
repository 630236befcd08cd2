// expect: rejected requires
// Common library functions keep their caller precise, so they excuse nothing after them.
#include <stdio.h>
#include <string.h>
void positive(int x)
//@ requires x > 0;
//@ ensures true;
{
}
void report(int x)
//@ requires true;
//@ ensures true;
{
    char text[16];
    snprintf(text, sizeof text, "%d", x);
    strncpy(text, "ab", sizeof text);
    perror("report");
    positive(x); // <- here
}
