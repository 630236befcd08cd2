// expect: proved
// Euclidean division leaves a remainder that is never negative, unlike C's `%`.
#include <limits.h>
#include <stdio.h>

/*@ preserves acc(*remainder);
  @ requires divisor > 0 && dividend > INT_MIN;
  @ ensures dividend == \result * divisor + *remainder;
  @ ensures 0 <= *remainder && *remainder < divisor;
  @*/
static int divide(int dividend, int divisor, int* remainder) {
    int quotient = dividend / divisor;
    *remainder = dividend % divisor;
    if (*remainder < 0) {
        quotient--;
        *remainder += divisor;
    }
    return quotient;
}

//@ requires true;
//@ ensures true;
int main(void) {
    for (int day = -10; day <= 10; day += 5)
    //@ loop_invariant -10 <= day;
    {
        int weekday = 0;
        const int week = divide(day, 7, &weekday);
        printf("day %d is day %d of week %d\n", day, weekday, week);
    }
    return 0;
}
