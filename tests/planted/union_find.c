// Disjoint sets in which ranks rise towards the roots. The bug does not raise a rank after a tie.
/*@ predicate forest(int* parent, int* rank, int n) =
      acc(parent[0..n]) && acc(rank[0..n]) && (\forall i in 0..n: 0 <= parent[i] && parent[i] < n) &&
      \forall i in 0..n: 0 <= rank[i] && (parent[i] == i || rank[i] < rank[parent[i]]);
@*/

//@ requires forest(parent, rank, n) && 0 <= a && a < n && 0 <= b && b < n;
//@ requires unfolding forest(parent, rank, n) in (\forall i in 0..n: rank[i] < 1000);
//@ ensures forest(parent, rank, n);
void unite(int* parent, int* rank, int n, int a, int b) {
    while (parent[a] != a)
        a = parent[a];
    while (parent[b] != b)
        b = parent[b];
    if (a == b)
        return;
    if (rank[a] < rank[b]) {
        parent[a] = b;
        return;
    }
    parent[b] = a;
#ifndef BUG
    rank[a] += rank[a] == rank[b];
#endif
}
