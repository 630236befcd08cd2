gradus_component(interpreter
    SOURCES interpreter.cpp
    PUBLIC gradus_ir)
