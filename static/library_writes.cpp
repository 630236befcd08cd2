#include "static/library_writes.h"

#include "static/values.h"

namespace gradus::verifier {
namespace {

bool is_quantifier(const ir::Part& part) {
    const auto* pure = std::get_if<ir::Part::Pure>(&part.node);
    return pure != nullptr && std::holds_alternative<ir::Expression::Quantifier>(pure->condition->node);
}

/// Null if they are not known.
Contents exact_contents(Context& context, const LibraryCall& call, const Bytes& bytes, Term guard) {
    using enum ir::Function::Writes;
    if (call.function.writes == Zeros)
        return context.contents.zero();
    const auto argument = [&](size_t i) { return call.arguments.at(i).second.term; };
    if (call.function.writes == Fill)
        return context.contents.filled(modulo(argument(1), 256));
    if (call.function.writes != Copy)
        return nullptr;
    const Term source = as_address(context, argument(1)) + (bytes.start - as_address(context, argument(0)));
    const Cover found = search(context, call.old_heap, {Bytes{source, bytes.size}, guard, Need::Read});
    return found.failure ? nullptr : contents_of(context, call.old_heap, found.pieces);
}

} // namespace

void record_library_writes(Context& context, const LibraryCall& call) {
    Heap& heap = context.state.heap;
    for (const Chunk& chunk : call.written) {
        const auto* bytes = std::get_if<Bytes>(&chunk.resource);
        if (bytes == nullptr)
            continue;
        const Cover found = cover(context, heap, {*bytes, chunk.guard, Need::Write});
        if (found.failure) {
            context.mark_approximate();
            continue;
        }
        Contents contents = exact_contents(context, call, *bytes, chunk.guard);
        if (contents == nullptr && any_part(call.postcondition.formula, is_quantifier))
            continue;
        if (contents == nullptr)
            contents = context.contents.blurred(contents_of(context, heap, found.pieces));
        write(context, heap, found.pieces, {bytes->start, bytes->size, contents});
    }
}

} // namespace gradus::verifier
