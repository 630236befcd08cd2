// expect: fails division
// An operation that takes several lines is reported at its operator.
static int mean(int sum, int count)
{
    return sum
           / count; // <- here
}

int main(void) { return mean(1, 0); }
