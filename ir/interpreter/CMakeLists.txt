gradus_component(interpreter
    SOURCES
        arithmetic.cpp calls.cpp expressions.cpp formulas.cpp instructions.cpp interpreter.cpp jumps.cpp
        library.cpp library_c0.cpp library_general.cpp library_input.cpp library_output.cpp library_random.cpp
        library_strings.cpp machine.cpp memory.cpp monitor.cpp opaque.cpp ownership.cpp span_set.cpp trial.cpp
        value.cpp
    PUBLIC gradus_ir)
