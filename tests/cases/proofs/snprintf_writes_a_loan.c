// expect: caught assert|ownership
// snprintf cannot write what a precise loop has on loan, so the two builds stop alike.
#include <stdio.h>
int main(void)
{ char text[8] = "a";
  for (int i = 0; i < 1; i++)
  //@ loop_invariant true;
  { snprintf(text, sizeof text, "%d", i); }
  //@ assert text[0] == 'a';
}
