#include "frontend/declare/static_initializer.h"
#include "frontend/lower/lowering.h"

#include <fmt/format.h>

namespace gradus::frontend {
namespace {

using clang::Stmt;

std::string type_name(const ir::Type& type) {
    return escape_dollars(type.declare());
}

} // namespace

std::string escape_dollars(std::string_view text) {
    std::string escaped;
    for (const char character : text)
        escaped.append(character == '$' ? 2 : 1, character);
    return escaped;
}

std::string placeholders(size_t count) {
    std::string text;
    for (size_t i = 0; i < count; ++i)
        text += fmt::format("{}${}", i > 0 ? ", " : "", i);
    return text;
}

ir::Expr Lowering::opaque(const ir::Type* type, ir::Opaque operation, const Stmt& node) {
    if (type->kind != ir::Type::Kind::Void)
        return compute(type, site(node), std::move(operation));
    graph_.emit({std::move(operation), locate(node.getSourceRange())});
    return nullptr;
}

ir::Expr Lowering::opaque(const ir::Type* type, std::string text, Operands operands, const Stmt& node,
                          bool writes_memory) {
    return opaque(type, {nullptr, std::move(text), std::move(operands), writes_memory}, node);
}

/// Reads and writes `target`, which is `$0`. If that is atomic, it is a `?` call.
ir::Expr Lowering::opaque_update(const ir::Type* type, std::string text, const Place& target,
                                 const clang::Expr& lvalue, Operands rest, const clang::Expr& node) {
    const bool is_atomic = lvalue.getType()->isAtomicType();
    if (is_atomic)
        assert_unknown(locate(node.getSourceRange()));
    rest.insert(rest.begin(), accessed(target, true, lvalue));
    return opaque(type, {.text = std::move(text), .operands = std::move(rest), .synchronises = is_atomic},
                  node);
}

/// Any conversion; it is opaque only if one of the types is.
ir::Expr Lowering::opaque_conversion(const Expr& operand, const ir::Type* type, const clang::Expr& node) {
    const auto is_opaque = [](const ir::Type* each) { return each->kind == ir::Type::Kind::Opaque; };
    if (operand->type == type || (!is_opaque(operand->type) && !is_opaque(type)))
        return convert(operand, type);
    const auto* cast = dyn_cast<clang::CastExpr>(&node);
    const bool is_splat = cast != nullptr && cast->getCastKind() == clang::CK_VectorSplat;
    return opaque(type, is_splat ? "$0 - (" + type_name(*type) + "){0}" : "(" + type_name(*type) + ")$0",
                  {operand}, node);
}

/// The list for a vector or a complex number.
ir::Expr Lowering::opaque_list(const clang::InitListExpr& list) {
    const std::vector<Expr> evaluated = values({list.getInits(), list.getNumInits()});
    return opaque(type_of(list),
                  fmt::format("({}){{{}}}", type_name(*type_of(list)), placeholders(evaluated.size())),
                  {evaluated.begin(), evaluated.end()}, list);
}

ir::Expr Lowering::unmodelled(const clang::Expr& node) {
    const ir::Type* type = type_of(node);
    switch (node.getStmtClass()) {
    case Stmt::VAArgExprClass:
        return next_argument(cast<clang::VAArgExpr>(node));
    case Stmt::AtomicExprClass:
        return atomic_operation(cast<clang::AtomicExpr>(node));
    case Stmt::PseudoObjectExprClass: // `__builtin_dump_struct`, as the calls that it stands for.
        for (const clang::Expr* step : cast<clang::PseudoObjectExpr>(node).semantics()) {
            if (const auto* shared = dyn_cast<clang::OpaqueValueExpr>(step))
                shared_values_.insert_or_assign(shared, hold(value(*shared->getSourceExpr()), site(node)));
            else
                discard(*step);
        }
        return nullptr;
    case Stmt::ShuffleVectorExprClass: {
        const auto& shuffle = cast<clang::ShuffleVectorExpr>(node);
        std::vector<const clang::Expr*> arguments(shuffle.getNumSubExprs());
        for (unsigned i = 0; i < arguments.size(); ++i)
            arguments[i] = shuffle.getExpr(i);
        return opaque_call("__builtin_shufflevector", arguments, node);
    }
    case Stmt::ConvertVectorExprClass:
        return opaque(type, "__builtin_convertvector($0, " + type_name(*type) + ")",
                      {value(*cast<clang::ConvertVectorExpr>(node).getSrcExpr())}, node);
    case Stmt::ImaginaryLiteralClass:
        return opaque(type, "(" + type_name(*type) + "){0, $0}",
                      {value(*cast<clang::ImaginaryLiteral>(node).getSubExpr())}, node);
    case Stmt::InitListExprClass:
        return opaque_list(cast<clang::InitListExpr>(node));
    case Stmt::SourceLocExprClass:
        return opaque(type, escape_dollars(spell_initializer(unit_.symbols, node).text), {}, node);
    default:
        unit_.symbols.report_unsupported(node.getSourceRange(), "this kind of expression");
        return opaque(type, "0", {}, node);
    }
}

/// Tests the access that an opaque operation is about to make.
ir::PlacePtr Lowering::accessed(const Place& place, bool is_write, const clang::Expr& node) {
    const Site where = site(node);
    if (const auto ownership =
            place->is_memory() ? oblige_code(ir::ObligationKind::Ownership, where) : std::nullopt)
        graph_.emit({ir::CheckAccess{place, is_write, *ownership}, where.location});
    return place;
}

// A lane has no address, and a swizzle names several, so the place is a copy of them:
//   v.xy += w;  =>  lanes = v.xy; lanes = lanes + w; v.xy = lanes;
ir::PlacePtr Lowering::lanes(const clang::Expr& node) {
    const Site where = site(node);
    Place whole;
    Expr index = constant(int_type_, 0);
    std::string text = "$0[$1]";
    if (const auto* swizzle = dyn_cast<clang::ExtVectorElementExpr>(&node)) {
        const clang::Expr& base = *swizzle->getBase();
        whole = hold(swizzle->isArrow() ? dereference(base) : object(base, false), where);
        text = "$0." + swizzle->getAccessor().getName().str();
    } else {
        const auto& subscript = cast<clang::ArraySubscriptExpr>(node);
        whole = hold(object(*subscript.getBase(), false), where);
        index = hold(value(*subscript.getIdx()), where);
        check_index(*subscript.getBase(), index, false, where);
    }
    const ir::Variable& copy = add_local({.name = names_.invent("lanes"),
                                          .source_name = where.text,
                                          .type = type_of(node),
                                          .location = where.location});
    graph_.emit({ir::Opaque{&copy, text, {accessed(whole, false, node), index}}, where.location});
    write_backs_[&copy] = [=, this, &node, &copy] {
        opaque(types_.of(context_.VoidTy), text + " = $2",
               {accessed(whole, true, node), index, ir::value_of(&copy)}, node);
        write_back(*whole);
    };
    return ir::place_of(&copy);
}

/// Follows each write to a Register, in case that is a copy of lanes.
void Lowering::write_back(const ir::Place& written) {
    if (const auto found = write_backs_.find(written.root()); found != write_backs_.end())
        found->second();
}

} // namespace gradus::frontend
