// version_1.profile was made from this very text, so neither may change.
static int ratio(int n, int d)
//@ requires ? && n >= 0;
{
    return n / d;
}

int (*volatile unseen)(int, int) = ratio;

int main(void) {
    for (int i = 0; i < 5; i++)
        ratio(i, 1);
    unseen(1, 1);
    unseen(2, 1);
}
