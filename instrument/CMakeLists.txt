find_library(XXHASH_LIBRARY libxxhash.a REQUIRED)

add_subdirectory(plugin)

gradus_component(instrument
    SOURCES
        alignment.cpp annotations.cpp body.cpp briefing.cpp c_text.cpp call_graph.cpp check.cpp clause.cpp
        code.cpp contract.cpp control_flow.cpp counters.cpp definitions.cpp descent.cpp describe.cpp
        entry_values.cpp expression.cpp fingerprint.cpp formula_expression.cpp frame_flags.cpp ghosts.cpp
        hand_over.cpp instrument.cpp linking.cpp locals.cpp node.cpp number.cpp plan.cpp profile.cpp quick.cpp
        quick_writer.cpp selection.cpp shallow.cpp sweep.cpp temporaries.cpp
    PUBLIC gradus_ir
    PRIVATE ${XXHASH_LIBRARY})
add_dependencies(gradus_instrument gradus_runtime gradus_plugin)
