// expect: passes
// An alias stays one when it is declared again, and a pragma may place things in sections.
#include <stdio.h>

void ignore(void) { puts("ignored"); }
int count = 5;

#pragma weak on_timer = ignore
#pragma weak total = count
void on_timer(void);
extern int total;

void on_key(void) __attribute__((alias("ignore")));
void on_key(void);

#pragma clang section data = "filled" bss = "empty" rodata = "fixed" text = "code"
int first = 1, second = 2, none, zeros[2] = {0};
const int three = 3;
int four(void) { return 4; }
#pragma clang section data = "" bss = "" rodata = "" text = ""

extern int __start_filled[], __stop_filled[], __start_empty[], __stop_empty[];
extern const int __start_fixed[];
extern const char __start_code[], __stop_code[];

int main(void) {
    on_timer();
    on_key();
    printf("%d %d %d\n", total, __start_fixed[0], (unsigned long)__stop_code > (unsigned long)__start_code);
    printf("%td %td\n", __stop_filled - __start_filled, __stop_empty - __start_empty);
    return 0;
}
