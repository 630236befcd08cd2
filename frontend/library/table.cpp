#include "frontend/library/table.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

#include <vector>

namespace gradus::frontend::library {
namespace {

constexpr std::string_view points_into_string =
    R"(\result != NULL ==> s <= \result && \result <= s + \strlen(s))";

const std::vector<Entry> entries = {
    // These touch none of the caller's memory.
    {"abort exit _Exit _exit quick_exit __assert_fail __errno_location"},
    {"srand srandom random drand48 lrand48 srand48 clock difftime getpid sleep usleep div ldiv lldiv"},
    {"abs", "x", "", "", R"(x > -2147483648 ==> \result == (x < 0 ? -x : x))"},
    {"labs llabs imaxabs", "x", "", "", R"(x >= -9223372036854775807 ==> \result == (x < 0 ? -x : x))"},
    {"rand", "", "", "", R"(0 <= \result)"},
    {"putchar putc fputc ungetc fflush feof ferror clearerr fileno ftell fseek rewind"},
    {"getchar getc fgetc", "", "", "", R"(-1 <= \result && \result <= 255)"},
    {"isalnum isalpha isascii isblank iscntrl isdigit isgraph islower isprint ispunct isspace isupper"},
    {"isxdigit tolower toupper toascii htonl htons ntohl ntohs"},

    {"printf", "format"},
    {"fprintf dprintf", "stream format"},
    {"puts fputs perror atoi atol atoll atof remove", "text"},
    {"strcmp strcoll strcasecmp strspn strcspn fopen rename", "text text"},
    {"snprintf", "d n format", "acc(d[0..n])"},
    {"fgets", "d n", "acc(d[0..n])", "", R"(\result == NULL || \result == d)"},
    {"fread", "d size n", "acc(((char *)d)[0..size * n])", "", R"(\result <= n)"},
    // Its source need not be terminated, so only the destination is checked.
    {"strncpy", "d s n", "acc(d[0..n])", "", R"(\result == d)"},
    {"time", "t", "t != NULL ==> acc(*t)"},
    {"frexp frexpf frexpl modf modff modfl", "x part", "acc(*part)"},
    {"fwrite", "s size n", "", "readable(((char *)s)[0..size * n])", R"(\result <= n)"},
    {"strlen", "s", "", "cstring(s)", R"(\result == \strlen(s))"},
    {"strchr strrchr", "s", "", "cstring(s)", points_into_string},
    {"strstr strpbrk", "s text", "", "cstring(s)", points_into_string},
    {"strcpy", "d s", R"(acc(d[0..\strlen(s) + 1]))", "cstring(s)", R"(\result == d)"},

    {"memset", "d c n", "acc(((char *)d)[0..n])", "", R"(\result == d)"},
    {"memcpy", "d s n", "acc(((char *)d)[0..n])", "readable(((char *)s)[0..n])", R"(\result == d)"},
    {"memcmp", "a b n", "", "readable(((char *)a)[0..n]) && readable(((char *)b)[0..n])"},
    // What the source shares with the destination is owned already.
    {"memmove", "d s n", "acc(((char *)d)[0..n])",
     "(char *)s <= (char *)d"
     " ? readable(((char *)s)[0..((char *)d - (char *)s < n ? (char *)d - (char *)s : n)])"
     " : readable(((char *)s)[((char *)s - (char *)d < n ? n - ((char *)s - (char *)d) : 0)..n])",
     R"(\result == d)"},
};

/// Each also has a form that ends in `f` and one that ends in `l`.
const Entry mathematics = {
    "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp2 expm1 fabs fdim "
    "floor fma fmax fmin fmod hypot ilogb ldexp lgamma llrint llround log log10 log1p log2 logb lrint lround "
    "nearbyint nextafter nexttoward pow remainder rint round scalbln scalbn sin sinh sqrt tan tanh tgamma "
    "trunc"};

llvm::StringMap<const Entry*> index_entries() {
    llvm::StringMap<const Entry*> index;
    for (const Entry& entry : entries)
        for (const llvm::StringRef function : llvm::split(entry.functions, ' '))
            index[function] = &entry;
    for (const llvm::StringRef function : llvm::split(mathematics.functions, ' '))
        for (const char* suffix : {"", "f", "l"})
            index[function.str() + suffix] = &mathematics;
    return index;
}

} // namespace

const Entry* find_entry(std::string_view function) {
    static const llvm::StringMap<const Entry*> index = index_entries();
    return index.lookup(function);
}

} // namespace gradus::frontend::library
