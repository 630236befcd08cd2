// expect: fails requires
// A transfer tests that the amount is covered but forgets the fee.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

struct account {
    long balance;
};

//@ predicate solvent(struct account* a) = acc(a->balance) && a->balance >= 0;

static void deposit(struct account* a, long amount) {
    a->balance += amount;
}

//@ requires acc(a->balance) && 0 <= amount && amount <= a->balance;
//@ ensures solvent(a);
static void withdraw(struct account* a, long amount) {
    a->balance -= amount;
}

static bool transfer(struct account* from, struct account* to, long amount) {
    const long fee = amount / 100;
    if (amount > from->balance)
        return false;
    withdraw(from, amount + fee); // <- here
    deposit(to, amount);
    return true;
}

int main(int argc, char** argv) {
    const int months = argc > 1 ? atoi(argv[1]) : 24;
    struct account tenant = {1007};
    struct account landlord = {0};
    int missed = 0;
    for (int month = 0; month < months; month++)
    //@ loop_invariant ? && solvent(&tenant) && solvent(&landlord);
    {
        deposit(&tenant, 404);
        if (!transfer(&tenant, &landlord, 500))
            missed++;
    }
    printf("tenant %ld, landlord %ld, %d payments missed\n", tenant.balance, landlord.balance, missed);
    return 0;
}
