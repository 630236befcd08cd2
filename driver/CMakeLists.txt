find_package(nlohmann_json REQUIRED)
find_program(GRADUS_CLANG clang-19 REQUIRED DOC "The compiler of the programs that Gradus builds")
find_library(XXHASH_LIBRARY libxxhash.a REQUIRED)
find_library(JEMALLOC_LIBRARY libjemalloc.a REQUIRED)

gradus_component(driver
    SOURCES analysis.cpp baseline.cpp baseline_comparison.cpp baseline_file.cpp bounds.cpp build_command.cpp
            build_plan.cpp claims.cpp cleanup.cpp diagnostic_printer.cpp diff.cpp disk_cache.cpp files.cpp
            fuzz_command.cpp heyvl_file.cpp infer_command.cpp inputs.cpp lattice_command.cpp places.cpp
            printable.cpp progress.cpp proof_session.cpp report.cpp report_json.cpp report_sarif.cpp
            report_table.cpp solve_command.cpp sources.cpp summary.cpp supervisor.cpp terminal.cpp
            toolchain.cpp trust.cpp trust_text.cpp verification.cpp verify_command.cpp
    PUBLIC gradus_ir gradus_process
    PRIVATE gradus_bounds gradus_expectation gradus_frontend gradus_heyvl_reader gradus_infer
            gradus_instrument gradus_lattice gradus_pbt gradus_pcsp gradus_prob gradus_smtlib gradus_static
            nlohmann_json::nlohmann_json Threads::Threads ${XXHASH_LIBRARY})
target_compile_definitions(gradus_driver PRIVATE GRADUS_CLANG="${GRADUS_CLANG}"
    PUBLIC GRADUS_VERSION="${PROJECT_VERSION}")
# The cache tells one build of Gradus from another by its build ID.
target_link_options(gradus_driver INTERFACE LINKER:--build-id)

add_executable(gradus allocator.cpp main.cpp)
target_link_libraries(gradus PRIVATE gradus_driver ${JEMALLOC_LIBRARY})
# Relocating Clang's tables would take a third of the start-up.
target_link_options(gradus PRIVATE -no-pie)
add_dependencies(gradus gradus_runtime)

add_subdirectory(cc)
add_subdirectory(command_line)
add_subdirectory(lsp)
add_subdirectory(page)
add_subdirectory(test)
