// expect: caught ownership
// An array in a struct that a call returns lives only to the end of the full expression (C11 6.2.4p8).
struct name {
    char text[8];
};

static struct name make(void) {
    return (struct name){"abc"};
}

int main(void) {
    const char* text = make().text;
    return text[0] & 0; // <- here
}
