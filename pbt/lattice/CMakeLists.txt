gradus_component(lattice
    SOURCES csv.cpp evaluation.cpp page.cpp paths.cpp sites.cpp size.cpp
            specification.cpp study.cpp summary.cpp variant.cpp
    PUBLIC gradus_instrument gradus_ir
    PRIVATE gradus_annotation gradus_frontend gradus_interpreter gradus_plot gradus_process gradus_static)
