// A ring of globals whose capacity is a power of two. The bug lets the tail run off the end.
#include <stdbool.h>
#include <stdint.h>

static uint8_t ring[64];
static unsigned head, tail, used, capacity;

/*@ preserves acc(ring) && acc(head) && acc(tail) && acc(used) && acc(capacity) &&
              capacity >= 4 && capacity <= sizeof ring && (capacity & (capacity - 1)) == 0 &&
              head < capacity && used <= capacity && tail == (head + used) % capacity;
    ensures \result == (\old(used) < capacity);
@*/
bool put(uint8_t byte) {
    if (used == capacity)
        return false;
    ring[tail] = byte;
    used++;
#ifdef BUG
    tail = tail == capacity ? 0 : tail + 1;
#else
    tail = (tail + 1) & (capacity - 1);
#endif
    return true;
}
