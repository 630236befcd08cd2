file(GLOB rule_sources CONFIGURE_DEPENDS rules/*.cpp)

gradus_component(expectation
    SOURCES
        blame.cpp cases.cpp decide.cpp draws.cpp encode.cpp evaluator.cpp extremum.cpp flips.cpp flow.cpp
        functions.cpp idioms.cpp instances.cpp list_arguments.cpp lists.cpp loop_site.cpp position.cpp
        relevance.cpp rule.cpp synthesis.cpp theory.cpp theory_dependence.cpp transformer.cpp value.cpp
        verify.cpp ${rule_sources}
    PUBLIC gradus_heyvl_tree
    PRIVATE gradus_sorted_smt)
set_target_properties(gradus_expectation PROPERTIES UNITY_BUILD_BATCH_SIZE 15)

add_subdirectory(c)
