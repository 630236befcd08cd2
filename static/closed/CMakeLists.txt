gradus_component(closed
    SOURCES closed.cpp equalities.cpp explore.cpp knowledge.cpp shallow.cpp survey.cpp terms.cpp typing.cpp
    PUBLIC gradus_ir)
