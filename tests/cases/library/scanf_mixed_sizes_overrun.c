// expect: caught ownership
// Objects of several sizes may overlap, but each must still be there.
#include <stdio.h>

int main(int argc, char** argv) {
    long first;
    int second[1];
    return sscanf("1 2", "%ld %d", &first, second + argc) != 2; // <- here
}
