// expect: invalid
// A prototype and a definition that both state a contract must state the same one.
//@ requires a > 0;
int identity(int a);

/*@ requires b > 1; @*/ // <- here
int identity(int b) { return b; }
