gradus_component(inspect
    SOURCES candidates.cpp clause_edits.cpp conjuncts.cpp corrections.cpp edits.cpp fixes.cpp gaps.cpp
        holdings.cpp inspect.cpp knowledge.cpp names.cpp reasons.cpp scope.cpp source_forms.cpp standing.cpp
        wants.cpp
    PUBLIC gradus_infer)
