// expect: fails ownership
// A literal has a gap after its terminator.
// stderr: out of bounds, 0 bytes past the end

static char at(const char *text, int index)
{
    return text[index]; // <- here
}

int main(void)
{
    return at("abc", 3) + at("abc", 4);
}
