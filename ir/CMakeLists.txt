gradus_component(ir
    SOURCES
        blame.cpp c_syntax.cpp chance.cpp constant.cpp definitions.cpp digraph.cpp expression.cpp floats.cpp
        formula.cpp initial_value.cpp instruction.cpp obligation.cpp print.cpp print_module.cpp program.cpp
        queries.cpp scanner.cpp source.cpp traversal.cpp type.cpp
    PUBLIC Boost::headers fmt::fmt)
set_target_properties(gradus_ir PROPERTIES UNITY_BUILD_BATCH_SIZE 0)

add_subdirectory(heyvl)
add_subdirectory(interpreter)
