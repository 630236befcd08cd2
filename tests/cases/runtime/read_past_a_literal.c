// expect: fails ownership
// A literal has a gap after its terminator.
// stderr: offset 4 is out of bounds of an object of 4 bytes

static char at(const char *text, int index)
{
    return text[index]; // <- here
}

int main(void)
{
    return at("abc", 3) + at("abc", 4);
}
