// expect: fails ownership
// A variable-length array ends with its pass of the loop, also on continue.
int main(int argc, char **argv)
{
    int *escaped = 0;
    for (int i = 0; i < 1; i++) {
        int row[argc + 1];
        row[0] = 0;
        escaped = row;
        continue;
    }
    return *escaped; // <- here
}
