// A trie that counts its words. The bug counts a word that it has already.
#include <stdbool.h>
#include <stdlib.h>

struct trie {
    bool is_word;
    int words;
    struct trie* next[2];
};

#define WORDS(t) ((t) == NULL ? 0 : (t)->words)
#define CHILD(c) ((c) != NULL ==> acc((c)->words) && trie(c, (c)->words))

/*@ predicate trie(struct trie* t, int words) =
      acc(t->is_word) && acc(t->next) && CHILD(t->next[0]) && CHILD(t->next[1]) &&
      words == t->is_word + WORDS(t->next[0]) + WORDS(t->next[1]);
@*/

//@ requires cstring(bits) && \forall i in 0..\strlen(bits): bits[i] == '0' || bits[i] == '1';
//@ preserves acc(t->words) && trie(t, t->words);
bool add(struct trie* t, const char* bits) {
    bool is_new = !t->is_word;
    if (*bits == '\0') {
        t->is_word = true;
    } else {
        struct trie** link = &t->next[*bits - '0'];
        if (*link == NULL && (*link = calloc(1, sizeof **link)) == NULL)
            abort();
        is_new = add(*link, bits + 1);
#ifdef BUG
        is_new = true;
#endif
    }
    t->words += is_new;
    return is_new;
}
