find_library(Z3_LIBRARY z3 REQUIRED)

add_subdirectory(sorted)

gradus_component(smt
    SOURCES arithmetic.cpp definition.cpp horn.cpp interval.cpp matching.cpp model.cpp quantifier.cpp
        repair.cpp residue.cpp rewriter.cpp solver.cpp term.cpp translation.cpp
    PUBLIC gradus_ir
    PRIVATE ${Z3_LIBRARY})
