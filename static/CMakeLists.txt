add_subdirectory(closed)
add_subdirectory(infer)
add_subdirectory(inspect)
add_subdirectory(pcsp)
add_subdirectory(smt)

gradus_component(static
    SOURCES applications.cpp bodies.cpp cache/anchors.cpp cache/idle_constants.cpp cache/key.cpp
        cache/recall.cpp cache/record.cpp certainty.cpp chunk.cpp claim.cpp claim_each.cpp consume.cpp
        contents.cpp contents_read.cpp contents_snapshots.cpp context.cpp context_addresses.cpp contiguous.cpp
        control_flow.cpp counterexample.cpp counters.cpp cover.cpp definition_order.cpp effects.cpp
        evaluate.cpp evaluate_functions.cpp evaluate_quantifiers.cpp evaluate_strings.cpp execute.cpp
        execute_calls.cpp execute_flow.cpp execute_loops.cpp explain.cpp failure.cpp family.cpp framing.cpp
        glimpse.cpp heap.cpp insight.cpp jobs.cpp join.cpp judge.cpp keepers.cpp leaks.cpp library_writes.cpp
        loop_bounds.cpp loop_relations.cpp loop_survivors.cpp memory.cpp path.cpp path_bounds.cpp
        private_locals.cpp produce.cpp produce_each.cpp products.cpp prove.cpp prover.cpp prover_solve.cpp
        refinement.cpp reunion.cpp runs.cpp sameness.cpp search.cpp separation.cpp solver_use.cpp totality.cpp
        unchanged.cpp unfold.cpp values.cpp verify.cpp entry_state.cpp
    PUBLIC gradus_closed gradus_ir gradus_smt
    PRIVATE Threads::Threads)
