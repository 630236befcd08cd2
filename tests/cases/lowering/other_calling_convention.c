// expect: invalid
// A calling convention that the checked build would not keep is refused.
// says: calling convention
__attribute__((ms_abi)) int foreign(int n);

int main(void)
{
    return foreign(1);
}
