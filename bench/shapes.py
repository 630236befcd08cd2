"""C programs of a chosen size. Every claim in them is true."""
from collections.abc import Callable, Iterable


def function(header: str, requires: str, ensures: str, body: Iterable[str]) -> str:
    statements = "".join(f"    {line}\n" for line in body)
    return f"{header}\n//@ requires {requires};\n//@ ensures {ensures};\n{{\n{statements}}}\n"


def counting_ifs(size: int) -> str:
    tests = (f"if (x > {i}) count++;" for i in range(size))
    return function("int f(int x)", "true", rf"0 <= \result && \result <= {size}",
                    ["int count = 0;", *tests, "return count;"])


def two_armed_ifs(size: int) -> str:
    tests = (f"if (x % {i + 2} == 0) sum += 2; else sum -= 1;" for i in range(size))
    return function("int f(int x)", "x >= 0", rf"{-size} <= \result && \result <= {2 * size}",
                    ["int sum = 0;", *tests, "return sum;"])


def returning_ifs(size: int) -> str:
    tests = (f"if (x == {i}) return {i + 1};" for i in range(size))
    return function("int f(int x)", f"0 <= x && x < {size}", r"\result == x + 1", [*tests, "return 0;"])


def storing_ifs(size: int) -> str:
    tests = (f"if (x > {i}) *p = *p + 1;" for i in range(size))
    return function("void f(int *p, int x)", "acc(*p) && *p == 0", f"acc(*p) && *p <= {size}", tests)


def unannotated_ifs(size: int) -> str:
    tests = "".join(f"    if (a[{i}] > x) x = x + a[{i}];\n" for i in range(size))
    return f"int f(int *a, int x)\n{{\n{tests}    return x;\n}}\n"


def unannotated_loops(size: int) -> str:
    loops = "".join(f"    for (int i = 0; i < 8; i++) t[i] ^= a[i + {i}];\n" for i in range(size))
    return f"int f(int *a)\n{{\n    int t[8] = {{0}};\n{loops}    return t[0];\n}}\n"


def interpreter(size: int) -> str:
    cases = "".join(f"        case {i}: if (*--top > {i}) sum += *top; else *top++ = *code++; break;\n"
                    for i in range(size))
    return ("int f(int *code, int *top)\n{\n    for (int sum = 0;;)\n        switch (*code++) {\n"
            f"{cases}        default: return sum;\n        }}\n}}\n")


def functions(size: int) -> str:
    return "".join(
        function(f"int f{i}(int *p)", "acc(*p) && 0 <= *p && *p < 100", rf"acc(*p) && \result == \old(*p) + {i}",
                 [f"return f{i - 1}(p) + 1;" if i else "return *p;"])
        for i in range(size))


def conjuncts(size: int) -> str:
    def owns_all(value: int) -> str:
        return " && ".join(f"acc(s->f{i}) && s->f{i} >= {value}" for i in range(size // 2))

    fields = "".join(f"    int f{i};\n" for i in range(size // 2))
    return f"struct s {{\n{fields}}};\n" + function("void f(struct s *s)", owns_all(1), owns_all(0),
                                                    ["s->f0 = s->f0 - 1;"])


def threaded_interpreter(size: int) -> str:
    table = ", ".join(f"&&op{i}" for i in range(size))
    steps = "".join(f"op{i}:\n    sum += code[{i % 7}];\n    goto *ops[*code++];\n" for i in range(1, size))
    return (f"int f(int *code)\n{{\n    static void *const ops[] = {{{table}}};\n    int sum = 0;\n"
            f"    goto *ops[*code++];\n{steps}op0:\n    return sum;\n}}\n")


def locals_in_memory(size: int) -> str:
    uses = "".join(f"    int v{i} = {i};\n    use(&v{i});\n    sum ^= v{i};\n" for i in range(size))
    return f"void use(int *);\nint f(void)\n{{\n    int sum = 0;\n{uses}    return sum;\n}}\n"


def annotated_loops(size: int) -> str:
    loop = ["//@ loop_invariant 0 <= i && i <= n && acc(a[0..n]);", "for (int i = 0; i < n; i++) a[i] = i;"]
    return function("void f(int *a, int n)", "n >= 0 && acc(a[0..n])", "acc(a[0..n])", loop * size)


def stores(size: int) -> str:
    return function("void f(int *a, int j)", f"0 <= j && j < 1000 && acc(a[0..j + {size + 1}])",
                    f"acc(a[0..j + {size + 1}])", (f"a[j + {i}] = a[j + {i + 1}];" for i in range(size)))


def separate_objects(size: int) -> str:
    owns_all = " && ".join(f"acc(*p{i})" for i in range(size // 2))
    parameters = ", ".join(f"int *p{i}" for i in range(size // 2))
    return function(f"void f({parameters})", owns_all, owns_all, ["*p0 = 0;"])


def fifty_lines() -> str:
    return "#include <stdio.h>\n#include <stdlib.h>\n" + functions(8)


GROWING: dict[str, Callable[[int], str]] = {
    "ifs that count": counting_ifs,
    "ifs with else": two_armed_ifs,
    "ifs that return": returning_ifs,
    "ifs that store": storing_ifs,
    "ifs with no annotation": unannotated_ifs,
    "loops with no annotation": unannotated_loops,
    "loops with an invariant": annotated_loops,
    "stores to one array": stores,
    "cases of an interpreter": interpreter,
    "labels of a computed goto": threaded_interpreter,
    "locals in memory": locals_in_memory,
    "functions in a file": functions,
    "conjuncts in a contract": conjuncts,
    "conjuncts on separate objects": separate_objects,
}
