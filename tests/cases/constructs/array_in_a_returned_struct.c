// expect: passes
// An array in a struct that a call returns lasts for all of its full expression, and a compound literal for longer.
#include <stdio.h>
#include <string.h>

struct name {
    char text[2][4];
};

static struct name make(char first) {
    return (struct name){{{first}, "yz"}};
}

int main(int argc, char** argv) {
    (void)argv;
    const char* text;
    const char* kept = (const char[]){make('a').text[0][0], 0};
    text = make('b').text[0], puts(text);
    puts(argc > 5 ? make('c').text[0] : make('d').text[1]);
    if ((text = make('e').text[0]) != NULL && puts(text) >= 0)
        puts(kept);
    for (int i = 0; i < (int)strlen(make('f').text[1]); i += make(1).text[0][0])
        puts(make('g').text[i]);
    switch (make('h').text[0][0]) {
    case 'h':
        puts(make('i').text[0]);
    }
    return make(0).text[0][0];
}
