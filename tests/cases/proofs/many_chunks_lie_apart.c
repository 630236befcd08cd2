// expect: rejected assert
// Separation is known of any number of chunks, and only of those that are held apart.
#include <stdlib.h>
struct cells { int *at[40]; };

/*@ requires readable(*c) && acc(*c->at[0]) && acc(*c->at[1]) && acc(*c->at[2]) && acc(*c->at[3]) && acc(*c->at[4]);
    requires acc(*c->at[5]) && acc(*c->at[6]) && acc(*c->at[7]) && acc(*c->at[8]) && acc(*c->at[9]);
    requires acc(*c->at[10]) && acc(*c->at[11]) && acc(*c->at[12]) && acc(*c->at[13]) && acc(*c->at[14]);
    requires acc(*c->at[15]) && acc(*c->at[16]) && acc(*c->at[17]) && acc(*c->at[18]) && acc(*c->at[19]);
    requires acc(*c->at[20]) && acc(*c->at[21]) && acc(*c->at[22]) && acc(*c->at[23]) && acc(*c->at[24]);
    requires acc(*c->at[25]) && acc(*c->at[26]) && acc(*c->at[27]) && acc(*c->at[28]) && acc(*c->at[29]);
    requires acc(*c->at[30]) && acc(*c->at[31]) && acc(*c->at[32]) && acc(*c->at[33]) && acc(*c->at[34]);
    requires acc(*last) && (is_held ==> acc(*maybe)) && readable(*lent) && readable(*also_lent);
    ensures ?; @*/
void apart(struct cells *c, int *last, int is_held, int *maybe, int *lent, int *also_lent, int choice) {
  //@ assert last != c->at[0] && last != c->at[34] && lent != last && (char *)last + 3 != (char *)c->at[7];
  //@ assert is_held ==> maybe != last;
  int *fresh = last;
  if (choice > 3) fresh = malloc(sizeof *fresh);
  //@ assert choice > 3 ==> fresh != last;
  if (choice == 0) {
    //@ assert maybe != last; // <- error assert
  } else if (choice == 1) {
    //@ assert lent != also_lent; // <- error assert
  } else if (choice == 2) {
    //@ assert last + 1 != c->at[3]; // <- error assert
  } else {
    //@ assert fresh != last; // <- error assert
  }
}
