// expect: caught index
// The row one past the end of a variable-length matrix has an address but no elements.
int main(int argc, char **argv)
{
    int n = argc + 1;
    int matrix[n][n];
    int(*end)[n] = &matrix[n];
    matrix[n][0] = end - matrix; // <- here
    return 0;
}
