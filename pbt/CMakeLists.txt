find_package(nlohmann_json REQUIRED)
find_package(rapidcheck REQUIRED)

add_subdirectory(lattice)

gradus_component(pbt
    SOURCES
        behaviour.cpp campaign.cpp cases.cpp examiner.cpp examiner_builds.cpp json.cpp messages.cpp report.cpp
        retrial.cpp shrink.cpp subject.cpp workers.cpp
        generate/arrays.cpp generate/calls.cpp generate/cells.cpp generate/control.cpp generate/data.cpp
        generate/derivation.cpp generate/expressions.cpp generate/formulas.cpp generate/grammar.cpp
        generate/program.cpp generate/shapes.cpp
        mutate/code.cpp mutate/common.cpp mutate/false_assertions.cpp mutate/mutator.cpp
        mutate/specification.cpp
        source/brackets.cpp source/edits.cpp source/operands.cpp source/outline.cpp source/tokens.cpp
    PUBLIC gradus_instrument gradus_ir rapidcheck
    PRIVATE gradus_frontend gradus_infer gradus_interpreter gradus_lattice gradus_process gradus_static
            nlohmann_json::nlohmann_json)
# A campaign spends its time in the other components, so optimising this one would only slow the build.
target_compile_options(gradus_pbt PRIVATE -O0)
set_target_properties(gradus_pbt PROPERTIES UNITY_BUILD_BATCH_SIZE 17)

file(GLOB corpus CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    ${PROJECT_SOURCE_DIR}/corpus/*.c ${PROJECT_SOURCE_DIR}/corpus/*.c0)
foreach(program ${corpus})
    configure_file(${PROJECT_SOURCE_DIR}/${program} ${PROJECT_BINARY_DIR}/lib/gradus/${program} COPYONLY)
endforeach()

file(GLOB shapes CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} shapes/*.shapes)
foreach(file ${shapes})
    configure_file(${file} ${PROJECT_BINARY_DIR}/lib/gradus/${file} COPYONLY)
endforeach()
