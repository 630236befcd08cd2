gradus_component(ir
    SOURCES expression.cpp formula.cpp instruction.cpp obligation.cpp program.cpp source.cpp type.cpp
    PUBLIC Boost::headers fmt::fmt)
