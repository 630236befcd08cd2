gradus_component(lattice
    SOURCES csv.cpp evaluation.cpp page.cpp paths.cpp plot.cpp processes.cpp sites.cpp size.cpp
            specification.cpp study.cpp summary.cpp
    PUBLIC gradus_ir
    PRIVATE gradus_annotation gradus_frontend gradus_interpreter gradus_static)

# The IR's headers take most of the time, so the files that share them are compiled as two batches.
set_target_properties(gradus_lattice PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
set_source_files_properties(paths.cpp sites.cpp size.cpp specification.cpp PROPERTIES UNITY_GROUP model)
set_source_files_properties(csv.cpp evaluation.cpp page.cpp study.cpp summary.cpp PROPERTIES UNITY_GROUP study)
