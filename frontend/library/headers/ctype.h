// <ctype.h>. Its macros stand for their own names, so each use is a call.
//
// The tests look into a table that reaches from -128 to 255. Beyond ASCII their answer is the locale's.

//@ requires -128 <= c && c <= 255;
/*@ ensures 0 <= c && c <= 127 ==> (\result != 0) ==
      (('0' <= c && c <= '9') || ('A' <= c && c <= 'Z') || ('a' <= c && c <= 'z')); @*/
//@ ensures c == -1 ==> \result == 0;
int isalnum(int c);

//@ requires -128 <= c && c <= 255;
//@ ensures 0 <= c && c <= 127 ==> (\result != 0) == (('A' <= c && c <= 'Z') || ('a' <= c && c <= 'z'));
//@ ensures c == -1 ==> \result == 0;
int isalpha(int c);

//@ requires -128 <= c && c <= 255;
//@ ensures 0 <= c && c <= 127 ==> (\result != 0) == (c == ' ' || c == '\t');
//@ ensures c == -1 ==> \result == 0;
int isblank(int c);

//@ requires -128 <= c && c <= 255;
//@ ensures 0 <= c && c <= 127 ==> (\result != 0) == (c < ' ' || c == 127);
//@ ensures c == -1 ==> \result == 0;
int iscntrl(int c);

//@ requires -128 <= c && c <= 255;
//@ ensures 0 <= c && c <= 127 ==> (\result != 0) == (' ' < c && c < 127);
//@ ensures c == -1 ==> \result == 0;
int isgraph(int c);

//@ requires -128 <= c && c <= 255;
//@ ensures 0 <= c && c <= 127 ==> (\result != 0) == ('a' <= c && c <= 'z');
//@ ensures c == -1 ==> \result == 0;
int islower(int c);

//@ requires -128 <= c && c <= 255;
//@ ensures 0 <= c && c <= 127 ==> (\result != 0) == (' ' <= c && c < 127);
//@ ensures c == -1 ==> \result == 0;
int isprint(int c);

//@ requires -128 <= c && c <= 255;
/*@ ensures 0 <= c && c <= 127 ==> (\result != 0) ==
      ((' ' < c && c < '0') || ('9' < c && c < 'A') || ('Z' < c && c < 'a') || ('z' < c && c < 127)); @*/
//@ ensures c == -1 ==> \result == 0;
int ispunct(int c);

//@ requires -128 <= c && c <= 255;
//@ ensures 0 <= c && c <= 127 ==> (\result != 0) == (c == ' ' || ('\t' <= c && c <= '\r'));
//@ ensures c == -1 ==> \result == 0;
int isspace(int c);

//@ requires -128 <= c && c <= 255;
//@ ensures 0 <= c && c <= 127 ==> (\result != 0) == ('A' <= c && c <= 'Z');
//@ ensures c == -1 ==> \result == 0;
int isupper(int c);

//@ requires -128 <= c && c <= 255;
//@ ensures (\result != 0) == ('0' <= c && c <= '9');
int isdigit(int c);

//@ requires -128 <= c && c <= 255;
//@ ensures (\result != 0) == (('0' <= c && c <= '9') || ('A' <= c && c <= 'F') || ('a' <= c && c <= 'f'));
int isxdigit(int c);

//@ ensures (\result != 0) == (0 <= c && c <= 127);
int isascii(int c);

//@ ensures \result == (c & 127);
int toascii(int c);

// These take any int. A Turkish locale pairs 'I' and 'i' with other letters, or with none.
//@ ensures -1 <= c && c <= 127 && c != 'I' ==> \result == ('A' <= c && c <= 'Z' ? c + 32 : c);
//@ ensures c == 'I' ==> \result == 'i' || \result == c || \result > 127;
//@ ensures 0 <= c && c <= 255 ==> 0 <= \result && \result <= 255 && (\result == 0) == (c == 0);
int tolower(int c);

//@ ensures -1 <= c && c <= 127 && c != 'i' ==> \result == ('a' <= c && c <= 'z' ? c - 32 : c);
//@ ensures c == 'i' ==> \result == 'I' || \result == c || \result > 127;
//@ ensures 0 <= c && c <= 255 ==> 0 <= \result && \result <= 255 && (\result == 0) == (c == 0);
int toupper(int c);
