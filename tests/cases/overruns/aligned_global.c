// expect: caught ownership
// An overrun of a global that is aligned to a cache line is caught like that of any other.
_Alignas(64) int table[16] = {1};
int other[16] = {2};

int at(const int* p, int i) {
    return p[i]; // <- here
}

int main(int argc, char** argv) {
    (void)argv;
    return at(table, 15 + argc) & 0;
}
