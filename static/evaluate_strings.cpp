// The length of a string is the first offset at which memory holds 0.
#include "static/evaluate.h"

#include "ir/print.h"
#include "static/glimpse.h"
#include "static/values.h"

namespace gradus::verifier {
namespace {

/// How many characters are looked at one by one, for as long as none of them can be the terminator.
constexpr unsigned evident_length_limit = 256;
constexpr Shape character = {1, true};

/// The length of a string that starts inside a literal at a known place.
std::optional<Integer> length_in_literal(Context& context, Term start) {
    for (const ir::Variable* variable : context.variables_under(start)) {
        const std::optional<Integer> skipped = distance(start, context.address_of(*variable));
        if (!variable->is_literal || !skipped || *skipped < 0 || variable->type->stride() != 1)
            continue;
        for (const ir::KnownScalar& each : ir::known_scalars(*variable))
            if (each.offset >= *skipped && each.value == 0)
                return each.offset - *skipped;
    }
    return std::nullopt;
}

std::optional<Integer> evident_length(Context& context, Contents contents) {
    Path path = context.state.path;
    for (unsigned length = 0; length < evident_length_limit; ++length) {
        const Term is_end =
            equal(context.contents.read(contents, context.terms.number(length), character, path), 0);
        if (path.is_evident(is_end))
            return length;
        if (!path.is_evident(!is_end))
            break;
    }
    return std::nullopt;
}

Term first_zero(Context& context, Contents contents, Term end) {
    smt::Terms& terms = context.terms;
    const Term offset = terms.binder({0, ir::address_limit});
    Term is_end;
    {
        const smt::BinderScope scope(offset);
        Path path = context.state.path;
        is_end = equal(context.contents.read(contents, offset, character, path), 0);
    }
    return first(offset, terms.number(0), end, is_end);
}

Term at_most(const Path& path, Term value, Term limit) {
    return limit.is_null() ? value : select(path.simplify(value <= limit), value, limit);
}

} // namespace

/// The limit, if there is one, is not negative.
Evaluator::Scan Evaluator::scan_contents(Term start, Contents contents, Term limit) {
    const Path& path = context_.state.path;
    std::optional<Integer> known = length_in_literal(context_, start);
    if (!known)
        known = evident_length(context_, contents);
    const Term length =
        at_most(path,
                known ? context_.terms.number(*known)
                      : first_zero(context_, contents, context_.terms.number(ir::address_limit)),
                limit);
    return {length, {start, at_most(path, length + 1, limit), contents}};
}

Evaluator::Scan Evaluator::scan_string(Term start, Term limit) {
    Heap& heap = *scene_.heap;
    const Term zero = context_.terms.number(0);
    const Request head{Bytes{start, context_.terms.number(1)},
                       limit.is_null() ? guard_ : guard_ && zero < limit, Need::Read};
    // Mostly one chunk has all of it. What its contents say past its end is not so of memory.
    const std::optional<Pieces> named =
        scene_.shortcut != nullptr ? evident_cover(context_, *scene_.shortcut, head) : std::nullopt;
    const Pieces pieces = named ? *named : scene_.is_hasty ? Pieces() : search(context_, heap, head).pieces;
    Contents contents = nullptr;
    Term room;
    for (const Piece& piece : pieces) {
        const auto& held = std::get<Bytes>((named ? *scene_.shortcut : heap)[piece.chunk].resource);
        const Contents rest = context_.contents.slice(held.contents, piece.offset);
        room = contents == nullptr ? held.size - piece.offset
                                   : select(piece.when, held.size - piece.offset, room);
        contents = contents == nullptr ? rest : context_.contents.choice(piece.when, rest, contents);
    }
    if (contents != nullptr) {
        Scan scan = scan_contents(start, contents, limit);
        scan.is_covered = context_.find(head.guard && room < scan.bytes.size).is_impossible();
        if (scan.is_covered)
            return scan;
    }
    return scan_contents(start, glimpse(context_, heap, start, context_.contents.unknown()), limit);
}

Term Evaluator::string_length(const E::StringLength& length) {
    const Term start = as_address(context_, term(length.string));
    Term limit;
    if (length.limit) {
        const Term zero = context_.terms.number(0);
        limit = term(length.limit);
        limit = select(context_.state.path.simplify(zero <= limit), limit, zero);
    }
    const Scan scan = scan_string(start, limit);
    if (!scan.is_covered)
        demand_readable({scan.bytes, guard_, Need::Read},
                        [&] { return "string(" + to_string(*length.string) + ")"; });
    return scan.length;
}

} // namespace gradus::verifier
