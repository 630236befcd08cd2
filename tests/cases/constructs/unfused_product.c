// expect: passes
// A pragma forbids fusing a product and a sum, which Clang otherwise does when it folds constants.
#include <assert.h>

static double error(double a, double b, double product) {
#pragma STDC FP_CONTRACT OFF
    return a * b - product;
}

int main(void) {
    assert(error(0.1, 10, 1) == 0);
    return 0;
}
