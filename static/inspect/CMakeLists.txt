gradus_component(inspect
    SOURCES candidates.cpp clause_edits.cpp fixes.cpp gaps.cpp holdings.cpp inspect.cpp knowledge.cpp names.cpp reasons.cpp
        source_forms.cpp wants.cpp
    PUBLIC gradus_infer)
