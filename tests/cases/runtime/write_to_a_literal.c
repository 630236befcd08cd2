// expect: fails ownership
// A string literal may be read and not written.
// stderr: read-only

static void capitalise(char *text)
{
    char first = text[0];
    text[0] = (char)(first & ~32); // <- here
}

int main(void)
{
    capitalise("word");
    return 0;
}
