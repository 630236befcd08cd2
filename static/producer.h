// The walk over one formula that is produced. It is spread over produce.cpp and produce_each.cpp.
#pragma once

#include "static/produce.h"

namespace gradus::verifier {

class Producer {
public:
    /// `instance` is the chunk whose body this is, if it is one.
    Producer(Context& context, Heap& heap, const Production& production, const Folded* instance)
        : context_(context), heap_(heap), production_(production), instance_(instance) {}

    void produce(const ir::Formula& formula, Term guard);

private:
    void produce(const ir::Part& part, Term guard);
    using Range = std::pair<Term, Term>;

    Outcome produce_each(const ir::Part& part, const Range& range, Evaluator& evaluator, Term guard);
    void hold_ranges(const ir::Part::Each& each, const Range& range, Evaluator& evaluator, Term guard);
    Outcome first_uncovered_read(const ir::Part& part, Term low, const std::function<Term(Term)>& has);
    Term at_element(const ir::Part& part, Term index, Term is_member,
                    const std::function<void(Producer&, Production&)>& work);

    void assume_string_bounds(const ir::Expression& condition, Scene scene, Term guard);
    Contents string_contents(const ir::Part& part);
    Tenure loan_tenure();
    Resource filled(Resource resource, const ir::Part& part, Term guard);
    void hold(Resource resource, const ir::Part& part, Term guard, bool is_loan);
    void relate_loan(const ir::Region& region, const Chunk& loan);
    void keep(Chunk chunk);
    bool join_group(const Chunk& chunk);

    Context& context_;
    Heap& heap_;
    const Production& production_;
    const Folded* instance_;
    bool is_in_quantifier_ = false;
    std::vector<std::pair<const ir::Region*, Chunk>> loans_;
};

} // namespace gradus::verifier
