gradus_component(pcsp
    SOURCES abstraction.cpp analysis.cpp budget.cpp checker.cpp clause.cpp cnf.cpp decimation.cpp
        elimination.cpp exploration.cpp formula.cpp hull.cpp inlining.cpp lattice.cpp learner.cpp
        normalisation.cpp qualifier_choice.cpp qualifiers.cpp samples.cpp script.cpp script_printer.cpp
        simplification.cpp simulation.cpp solve.cpp spacer.cpp synthesis.cpp unrolling.cpp validation.cpp
        vocabulary.cpp
    PUBLIC gradus_smt)
