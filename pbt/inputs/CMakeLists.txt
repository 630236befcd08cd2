find_package(rapidcheck REQUIRED)

gradus_component(inputs
    SOURCES command_line.cpp completion.cpp draws.cpp evaluator.cpp generator.cpp input.cpp landmarks.cpp
            layout.cpp literals.cpp phrases.cpp premises.cpp reproducer.cpp search.cpp shrinking.cpp sketch.cpp
            store.cpp variation.cpp
    PUBLIC gradus_ir rapidcheck)
set_target_properties(gradus_inputs PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
