// expect: proved
// Transfers between two bank accounts keep both solvent and never create or lose money.
#include <stdbool.h>
#include <stdio.h>

#define MAX_BALANCE 1000000000

struct account {
    int balance;
};

//@ predicate holds(struct account* a, int sum) = acc(a->balance) && a->balance == sum;

//@ requires acc(a->balance) && 0 <= amount && 0 <= a->balance && a->balance + amount <= MAX_BALANCE;
//@ ensures holds(a, \old(a->balance) + amount);
static void deposit(struct account* a, int amount) {
    a->balance += amount;
}

//@ requires acc(a->balance) && 0 <= amount && amount <= a->balance;
//@ ensures holds(a, \old(a->balance) - amount);
static void withdraw(struct account* a, int amount) {
    a->balance -= amount;
}

/*@ preserves acc(from->balance) && acc(to->balance) && 0 <= from->balance && 0 <= to->balance;
  @ requires 0 <= amount && from->balance + to->balance <= MAX_BALANCE;
  @ ensures \result == (amount <= \old(from->balance));
  @ ensures from->balance == \old(from->balance) - (\result ? amount : 0);
  @ ensures from->balance + to->balance == \old(from->balance + to->balance);
  @*/
static bool transfer(struct account* from, struct account* to, int amount) {
    if (amount > from->balance)
        return false;
    withdraw(from, amount);
    deposit(to, amount);
    return true;
}

//@ requires true;
//@ ensures true;
int main(void) {
    struct account tenant = {5000};
    struct account landlord = {0};
    for (int month = 1; month <= 12; month++)
    //@ loop_invariant acc(tenant.balance) && acc(landlord.balance);
    //@ loop_invariant 0 <= tenant.balance && 0 <= landlord.balance;
    //@ loop_invariant tenant.balance + landlord.balance == 5000;
    {
        if (!transfer(&tenant, &landlord, 450))
            printf("month %d: the rent is not covered\n", month);
    }
    printf("tenant %d, landlord %d\n", tenant.balance, landlord.balance);
    return 0;
}
