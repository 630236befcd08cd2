gradus_component(static SOURCES verify.cpp PUBLIC gradus_ir)
