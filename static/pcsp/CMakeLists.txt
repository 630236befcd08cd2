gradus_component(pcsp
    SOURCES abstraction.cpp analysis.cpp budget.cpp checker.cpp clause.cpp cnf.cpp elimination.cpp
        exploration.cpp formula.cpp hull.cpp inlining.cpp lattice.cpp learner.cpp qualifiers.cpp
        refinement.cpp samples.cpp script.cpp script_printer.cpp solve.cpp spacer.cpp survey.cpp synthesis.cpp
        unrolling.cpp validation.cpp vocabulary.cpp
    PUBLIC gradus_smt)
