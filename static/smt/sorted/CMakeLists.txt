gradus_component(sorted_smt
    SOURCES arithmetic.cpp bounds.cpp comparison.cpp solver.cpp substitution.cpp term.cpp translation.cpp
    PUBLIC gradus_ir ${GMP_LIBRARY}
    PRIVATE ${Z3_LIBRARY})
