// expect: caught decreases
// A measure must fall on each call of a cycle, also between two functions.
int pong(int n);

/*@ decreases n; @*/ // <- here
int ping(int n) { return n <= 0 ? 0 : pong(n - 1); }

//@ decreases n;
int pong(int n) { return ping(n); }

int main(void) { return ping(3); }
