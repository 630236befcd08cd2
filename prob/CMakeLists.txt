add_subdirectory(expectation)

gradus_component(network
    SOURCES
        sampler.cpp sequential_test.cpp
        exact/collapse.cpp exact/discretise.cpp exact/distribution.cpp exact/enumerate.cpp exact/linear.cpp
        exact/reduce.cpp
        network/batch.cpp network/builder.cpp network/graphviz.cpp network/network.cpp network/range.cpp
    PUBLIC gradus_ir
    PRIVATE Threads::Threads)
set_target_properties(gradus_network PROPERTIES UNITY_BUILD_BATCH_SIZE 0)

# In one batch, so that the quick path of the machine has memory's loads and stores inline.
gradus_component(extract
    SOURCES
        comparisons.cpp program.cpp
        extract/extraction.cpp extract/guard.cpp extract/image.cpp extract/machine.cpp
        extract/machine_paths.cpp extract/memory.cpp extract/routine.cpp extract/services.cpp
        extract/services_library.cpp extract/translate_expressions.cpp extract/translate_formulas.cpp
        extract/translate_instructions.cpp extract/translate_steps.cpp extract/world.cpp
        extract/world_pointers.cpp
    PUBLIC gradus_network)
set_target_properties(gradus_extract PROPERTIES UNITY_BUILD_BATCH_SIZE 0)

gradus_component(prob
    SOURCES explain.cpp settle.cpp surveyor.cpp compiled/compiled_program.cpp compiled/hooks.cpp compiled/sources.cpp
    PUBLIC gradus_extract gradus_process)

# For the programs that are sampled.
add_library(gradus_sampler STATIC compiled/server.c)
target_include_directories(gradus_sampler PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(gradus_sampler PRIVATE _GNU_SOURCE)
set_target_properties(gradus_sampler PROPERTIES
    POSITION_INDEPENDENT_CODE ON ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/gradus)
add_dependencies(gradus_prob gradus_sampler)
