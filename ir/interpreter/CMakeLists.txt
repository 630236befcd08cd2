gradus_component(interpreter
    SOURCES arithmetic.cpp calls.cpp expressions.cpp formulas.cpp instructions.cpp interpreter.cpp library.cpp
            library_output.cpp library_strings.cpp machine.cpp memory.cpp monitor.cpp ownership.cpp span_set.cpp
            value.cpp
    PUBLIC gradus_ir)

# Boost.Multiprecision takes most of the time to compile, and the small functions gain from being inlined.
set_target_properties(gradus_interpreter PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
