// expect: caught assert
// A call may come back into the function and change its static local.
//@ requires true;
//@ ensures true;
void visit(int again)
{
    static int mark;
    mark = again;
    if (again) {
        visit(0);
        /*@ assert mark == again; @*/ // <- here
    }
}

int main(void)
{
    visit(1);
    return 0;
}
