gradus_component(bounds
    SOURCES
        phrases.cpp prover.cpp routine.cpp routine_calls.cpp routine_instructions.cpp sampling.cpp settle.cpp
        text.cpp
    PUBLIC gradus_ir
    PRIVATE gradus_expectation gradus_heyvl_reader gradus_interpreter gradus_network)
