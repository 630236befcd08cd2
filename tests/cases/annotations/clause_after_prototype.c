// expect: invalid
// A clause on the line of a prototype's semicolon does not pass to the next function.
int half(int x); /*@ requires x >= 0; @*/ // <- here
int third(int x);
