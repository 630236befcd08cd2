// Structs by value, floats and a matrix. The bug takes the wrong stride.
struct range {
    float low, high;
};

/*@ requires 0 < rows && rows <= 40 && 0 < columns && columns <= 40 && readable(m[0..rows * columns]) &&
             bounds.low < bounds.high && 0 <= column && column < columns &&
             \forall i in 0..rows * columns: bounds.low <= m[i] && m[i] <= bounds.high;
    ensures bounds.low <= \result.low && \result.low <= \result.high && \result.high <= bounds.high;
@*/
struct range span(const float* m, int rows, int columns, int column, struct range bounds) {
    struct range found = {bounds.high, bounds.low};
    for (int row = 0; row < rows; row++) {
#ifdef BUG
        const float value = m[row * rows + column];
#else
        const float value = m[row * columns + column];
#endif
        found.low = value < found.low ? value : found.low;
        found.high = value > found.high ? value : found.high;
    }
    return found;
}
