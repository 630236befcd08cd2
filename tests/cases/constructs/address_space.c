// expect: invalid
// An address in another segment would be checked as an ordinary one.
int main(void) {
    return *(const long __seg_fs*)16 == 0; // <- here
}
