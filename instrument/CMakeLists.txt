find_library(XXHASH_LIBRARY libxxhash.a REQUIRED)

add_subdirectory(plugin)

gradus_component(instrument
    SOURCES alignment.cpp annotations.cpp body.cpp c_text.cpp clause.cpp contract.cpp control_flow.cpp definitions.cpp descent.cpp
            describe.cpp entry_values.cpp expression.cpp fingerprint.cpp formula_expression.cpp frame_flags.cpp
            ghosts.cpp hand_over.cpp instrument.cpp locals.cpp number.cpp plan.cpp selection.cpp temporaries.cpp
            briefing.cpp node.cpp quick.cpp quick_writer.cpp shallow.cpp sweep.cpp counters.cpp profile.cpp
    PUBLIC gradus_ir
    PRIVATE ${XXHASH_LIBRARY})
add_dependencies(gradus_instrument gradus_runtime gradus_plugin)
