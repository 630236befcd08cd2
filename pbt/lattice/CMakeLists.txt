gradus_component(lattice
    SOURCES sites.cpp specification.cpp
    PUBLIC gradus_ir
    PRIVATE gradus_annotation)
