// expect: passes
// With no path to a return, a refuted obligation is only a warning.
#include <stdlib.h>

void die(int zero)
{
    if (zero != 0)
        abort();
    exit(1 / zero); // <- warning division
}
