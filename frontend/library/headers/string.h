// <string.h> and <strings.h>. docs/library.md tells how to read these files.

// Copying and filling.

//@ requires readable(((char *)s)[0..n]);
//@ preserves acc(((char *)d)[0..n]);
//@ ensures \result == d;
#pragma writes copy
void* memcpy(void* d, const void* s, size_t n);
void* __memcpy_chk(void* d, const void* s, size_t n, size_t room);

//@ requires readable(((char *)s)[0..n]);
//@ preserves acc(((char *)d)[0..n]);
//@ ensures \result == (char *)d + n;
#pragma writes copy
void* mempcpy(void* d, const void* s, size_t n);
void* __mempcpy_chk(void* d, const void* s, size_t n, size_t room);

// What the source shares with the destination is owned already.
/*@ requires (char *)s <= (char *)d
      ? readable(((char *)s)[0..((char *)d - (char *)s < n ? (char *)d - (char *)s : n)])
      : readable(((char *)s)[((char *)s - (char *)d < n ? n - ((char *)s - (char *)d) : 0)..n]); @*/
//@ preserves acc(((char *)d)[0..n]);
//@ ensures \result == d;
#pragma writes copy
void* memmove(void* d, const void* s, size_t n);
void* __memmove_chk(void* d, const void* s, size_t n, size_t room);

/*@ requires (char *)s <= (char *)d
      ? readable(((char *)s)[0..((char *)d - (char *)s < n ? (char *)d - (char *)s : n)])
      : readable(((char *)s)[((char *)s - (char *)d < n ? n - ((char *)s - (char *)d) : 0)..n]); @*/
//@ preserves acc(((char *)d)[0..n]);
void bcopy(const void* s, void* d, size_t n);

//@ requires readable(((char *)s)[0..n]);
//@ preserves acc(((char *)d)[0..n]);
//@ ensures \result != NULL ==> (char *)d < (char *)\result && (char *)\result <= (char *)d + n;
#pragma test gradus_check_memccpy(d, s, c, n)
void* memccpy(void* d, const void* s, int c, size_t n);

//@ preserves acc(((char *)d)[0..n]);
//@ ensures \result == d;
#pragma writes fill
void* memset(void* d, int c, size_t n);
void* __memset_chk(void* d, int c, size_t n, size_t room);

//@ preserves acc(((char *)d)[0..n]);
//@ ensures \result == d;
void* memfrob(void* d, size_t n);

//@ preserves acc(((char *)d)[0..n]);
#pragma writes zeros
void bzero(void* d, size_t n);
void explicit_bzero(void* d, size_t n);

//@ requires cstring(s);
//@ preserves acc(d[0..\strlen(s) + 1]);
//@ ensures \result == d && \strlen(d) == \strlen(s);
#pragma writes copy
char* strcpy(char* d, const char* s);
char* __strcpy_chk(char* d, const char* s, size_t room);

//@ requires cstring(s);
//@ preserves acc(d[0..\strlen(s) + 1]);
//@ ensures \result == d + \strlen(s) && \strlen(d) == \strlen(s);
#pragma writes copy
char* stpcpy(char* d, const char* s);
char* __stpcpy_chk(char* d, const char* s, size_t room);

// The range is the string with its terminator, or n bytes if that is less.
//@ requires n > 0 ==> readable(s[0..\strnlen(s, n - 1) + 1]);
//@ preserves acc(d[0..n]);
//@ ensures \result == d && \strnlen(d, n) == \strnlen(s, n);
//@ ensures \forall i in 0..n: d[i] == (i < \strnlen(s, n) ? s[i] : 0);
char* strncpy(char* d, const char* s, size_t n);
char* __strncpy_chk(char* d, const char* s, size_t n, size_t room);

//@ requires n > 0 ==> readable(s[0..\strnlen(s, n - 1) + 1]);
//@ preserves acc(d[0..n]);
//@ ensures \result == d + \strnlen(s, n) && \strnlen(d, n) == \strnlen(s, n);
//@ ensures \forall i in 0..n: d[i] == (i < \strnlen(s, n) ? s[i] : 0);
char* stpncpy(char* d, const char* s, size_t n);
char* __stpncpy_chk(char* d, const char* s, size_t n, size_t room);

//@ requires cstring(s);
//@ requires acc(d[0..\strlen(d) + \strlen(s) + 1]);
//@ ensures acc(d[0..\old(\strlen(d)) + \strlen(s) + 1]);
//@ ensures \result == d && \strlen(d) == \old(\strlen(d)) + \strlen(s);
//@ ensures \forall i in 0..\old(\strlen(d)): d[i] == \old(d[i]);
//@ ensures \forall i in \old(\strlen(d))..\strlen(d): d[i] == s[i - \old(\strlen(d))];
char* strcat(char* d, const char* s);
char* __strcat_chk(char* d, const char* s, size_t room);

//@ requires n > 0 ==> readable(s[0..\strnlen(s, n - 1) + 1]);
//@ requires acc(d[0..\strlen(d) + \strnlen(s, n) + 1]);
//@ ensures acc(d[0..\old(\strlen(d)) + \strnlen(s, n) + 1]);
//@ ensures \result == d && \strlen(d) == \old(\strlen(d)) + \strnlen(s, n);
//@ ensures \forall i in 0..\old(\strlen(d)): d[i] == \old(d[i]);
//@ ensures \forall i in \old(\strlen(d))..\strlen(d): d[i] == s[i - \old(\strlen(d))];
char* strncat(char* d, const char* s, size_t n);
char* __strncat_chk(char* d, const char* s, size_t n, size_t room);

//@ requires cstring(s);
/*@ ensures \result != NULL ==> acc(\result[0..\strlen(s) + 1]) && freeable(\result, \strlen(s) + 1) &&
      \strlen(\result) == \strlen(s) && \forall i in 0..\strlen(s): \result[i] == s[i]; @*/
char* strdup(const char* s);

//@ requires n > 0 ==> readable(s[0..\strnlen(s, n - 1) + 1]);
/*@ ensures \result != NULL ==> acc(\result[0..\strnlen(s, n) + 1]) && freeable(\result, \strnlen(s, n) + 1)
      && \strlen(\result) == \strnlen(s, n) && \forall i in 0..\strnlen(s, n): \result[i] == s[i]; @*/
char* strndup(const char* s, size_t n);

//@ requires cstring(s);
//@ preserves acc(d[0..n]);
//@ ensures \result < n ==> \strlen(d) == \result;
#pragma test gradus_check_strxfrm(d, s, n)
size_t strxfrm(char* d, const char* s, size_t n);

//@ requires acc(s[0..\strlen(s)]);
//@ ensures acc(s[0..\old(\strlen(s))]) && \result == s && \strlen(s) == \old(\strlen(s));
char* strfry(char* s);

// Lengths and comparisons.

//@ requires cstring(s);
//@ ensures \result == \strlen(s);
size_t strlen(const char* s);

//@ requires n > 0 ==> readable(s[0..\strnlen(s, n - 1) + 1]);
//@ ensures \result == \strnlen(s, n);
size_t strnlen(const char* s, size_t n);

//@ requires readable(((char *)a)[0..n]) && readable(((char *)b)[0..n]);
//@ ensures (\result == 0) == (\forall i in 0..n: ((char *)a)[i] == ((char *)b)[i]);
int memcmp(const void* a, const void* b, size_t n);
int bcmp(const void* a, const void* b, size_t n);

//@ requires cstring(a);
//@ requires cstring(b);
//@ ensures \result == 0 ==> \strlen(a) == \strlen(b) && \forall i in 0..\strlen(a): a[i] == b[i];
/*@ ensures \result != 0 ==> \exists i in 0..\strlen(a) + 1: i <= \strlen(b) && a[i] != b[i] &&
      (\result < 0) == ((unsigned char)a[i] < (unsigned char)b[i]); @*/
#pragma shortcut gradus_check_strcmp(a, b)
int strcmp(const char* a, const char* b);

//@ requires n > 0 ==> readable(a[0..\strnlen(a, n - 1) + 1]) && readable(b[0..\strnlen(b, n - 1) + 1]);
//@ ensures \result == 0 ==> \strnlen(a, n) == \strnlen(b, n) && \forall i in 0..\strnlen(a, n): a[i] == b[i];
//@ ensures \result != 0 ==> \exists i in 0..n: i <= \strnlen(a, n) && i <= \strnlen(b, n) && a[i] != b[i];
#pragma test gradus_check_strncmp(a, b, n)
int strncmp(const char* a, const char* b, size_t n);

//@ requires cstring(a);
//@ requires cstring(b);
//@ ensures \result == 0 ==> \strlen(a) == \strlen(b);
#pragma shortcut gradus_check_strcasecmp(a, b)
int strcasecmp(const char* a, const char* b);

//@ requires n > 0 ==> readable(a[0..\strnlen(a, n - 1) + 1]) && readable(b[0..\strnlen(b, n - 1) + 1]);
//@ ensures \result == 0 ==> \strnlen(a, n) == \strnlen(b, n);
#pragma test gradus_check_strncasecmp(a, b, n)
int strncasecmp(const char* a, const char* b, size_t n);

//@ requires cstring(a);
//@ requires cstring(b);
int strcoll(const char* a, const char* b);
int strverscmp(const char* a, const char* b);
int strcoll_l(const char* a, const char* b, locale_t locale);
int strcasecmp_l(const char* a, const char* b, locale_t locale);

// Searches.

//@ requires readable(((char *)s)[0..n]);
/*@ ensures \result != NULL ==> (char *)s <= (char *)\result && (char *)\result < (char *)s + n &&
      ((char *)\result)[0] == (char)c; @*/
//@ ensures \forall i in 0..(\result != NULL ? (char *)\result - (char *)s : n): ((char *)s)[i] != (char)c;
#pragma test gradus_check_memchr(s, c, n)
void* memchr(const void* s, int c, size_t n);

//@ requires readable(((char *)s)[0..n]);
/*@ ensures \result != NULL ==> (char *)s <= (char *)\result && (char *)\result < (char *)s + n &&
      ((char *)\result)[0] == (char)c; @*/
/*@ ensures \forall i in (\result != NULL ? (char *)\result - (char *)s + 1 : 0)..n:
      ((char *)s)[i] != (char)c; @*/
void* memrchr(const void* s, int c, size_t n);

//@ requires false;
#pragma test gradus_check_rawmemchr(s, c)
void* rawmemchr(const void* s, int c);

//@ requires readable(((char *)s)[0..n]) && readable(((char *)part)[0..length]);
/*@ ensures \result != NULL ==> (char *)s <= (char *)\result && (char *)\result <= (char *)s + n &&
      (char *)\result - (char *)s + length <= n; @*/
void* memmem(const void* s, size_t n, const void* part, size_t length);

//@ requires cstring(s);
//@ ensures \result != NULL ==> s <= \result && \result <= s + \strlen(s) && *\result == (char)c;
//@ ensures \forall i in 0..(\result != NULL ? \result - s : \strlen(s) + 1): s[i] != (char)c;
#pragma shortcut gradus_check_strchr(s, c)
char* strchr(const char* s, int c);
char* index(const char* s, int c);

//@ requires cstring(s);
//@ ensures s <= \result && \result <= s + \strlen(s) && (*\result == (char)c || *\result == 0);
//@ ensures \forall i in 0..\result - s: s[i] != (char)c;
#pragma shortcut gradus_check_strchr(s, c)
char* strchrnul(const char* s, int c);

//@ requires cstring(s);
//@ ensures \result != NULL ==> s <= \result && \result <= s + \strlen(s) && *\result == (char)c;
//@ ensures \forall i in (\result != NULL ? \result - s + 1 : 0)..\strlen(s) + 1: s[i] != (char)c;
char* strrchr(const char* s, int c);
char* rindex(const char* s, int c);

//@ requires cstring(s);
//@ requires cstring(part);
/*@ ensures \result != NULL ==> s <= \result && \result <= s + \strlen(s) &&
      \result - s + \strlen(part) <= \strlen(s) && \forall i in 0..\strlen(part): \result[i] == part[i]; @*/
#pragma shortcut gradus_check_strstr(s, part)
char* strstr(const char* s, const char* part);

//@ requires cstring(s);
//@ requires cstring(part);
/*@ ensures \result != NULL ==> s <= \result && \result <= s + \strlen(s) &&
      \result - s + \strlen(part) <= \strlen(s); @*/
#pragma shortcut gradus_check_strcasestr(s, part)
char* strcasestr(const char* s, const char* part);

//@ requires cstring(s);
//@ requires cstring(set);
//@ ensures \result <= \strlen(s) && \forall i in 0..\strlen(set): s[\result] != set[i];
#pragma shortcut gradus_check_strspn(s, set)
size_t strspn(const char* s, const char* set);

//@ requires cstring(s);
//@ requires cstring(set);
//@ ensures \result <= \strlen(s) && \exists i in 0..\strlen(set) + 1: s[\result] == set[i];
#pragma shortcut gradus_check_strcspn(s, set)
size_t strcspn(const char* s, const char* set);

//@ requires cstring(s);
//@ requires cstring(set);
//@ ensures \result != NULL ==> s <= \result && \result < s + \strlen(s);
//@ ensures \result != NULL ==> \exists i in 0..\strlen(set): *\result == set[i];
#pragma shortcut gradus_check_strcspn(s, set)
char* strpbrk(const char* s, const char* set);

// The GNU form, which writes nothing. That of <libgen.h> has another name.
//@ requires cstring(s);
//@ ensures s <= \result && \result <= s + \strlen(s);
char* basename(const char* s);

// Tokens.

//@ requires ?;
//@ requires false;
#pragma replace gradus_strtok(s, set)
char* strtok(char* s, const char* set);

//@ requires false;
#pragma test gradus_check_strtok_r(s, set, rest)
char* strtok_r(char* s, const char* set, char** rest);

//@ requires false;
#pragma test gradus_check_strsep(rest, set)
char* strsep(char** rest, const char* set);

// Messages.

//@ ensures ? && \result != NULL && \strlen(\result) >= 0;
char* strerror(int number);
char* strsignal(int number);
char* strerror_l(int number, locale_t locale);

//@ ensures ?;
const char* strerrorname_np(int number);
const char* strerrordesc_np(int number);
const char* sigabbrev_np(int number);
const char* sigdescr_np(int number);

// The POSIX form returns an int.
//@ preserves acc(d[0..n]);
//@ ensures ?;
char* strerror_r(int number, char* d, size_t n);

//@ ensures 0 <= \result && \result <= 8 * sizeof x && (\result == 0) == (x == 0);
int ffs(int x);
int ffsl(long x);
int ffsll(long long x);
