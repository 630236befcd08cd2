find_library(Z3_LIBRARY z3 REQUIRED)

add_subdirectory(sorted)

gradus_component(smt
    SOURCES arithmetic.cpp back_translation.cpp definition.cpp horn.cpp interval.cpp matching.cpp model.cpp
        pattern.cpp quantifier.cpp relevance.cpp renewable_solver.cpp repair.cpp residue.cpp rewriter.cpp
        solver.cpp term.cpp term_bounds.cpp translation.cpp
    PUBLIC gradus_ir
    PRIVATE ${Z3_LIBRARY})
