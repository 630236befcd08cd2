// expect: fails ownership
// The first global of a section has a gap in front of it too.
int table[4];

int at(const int *cells, int index)
{
    return cells[index]; // <- here
}

int main(void)
{
    return at(table, -1);
}
