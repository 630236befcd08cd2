#include "frontend/lower/lowering.h"
#include "ir/overloaded.h"

namespace gradus::frontend {
namespace {

using clang::Stmt;

/// The last member of a struct may be allocated longer than it is declared, and so may one of a union.
bool is_trailing_member(const clang::Expr& array) {
    const auto* access = dyn_cast<clang::MemberExpr>(array.IgnoreParens());
    if (access == nullptr)
        return false;
    const auto& field = cast<clang::FieldDecl>(*access->getMemberDecl());
    const clang::RecordDecl& record = *field.getParent();
    if (record.isUnion())
        return access->isArrow() || isa<clang::UnaryOperator>(access->getBase()->IgnoreParens()) ||
               is_trailing_member(*access->getBase());
    return field.getFieldIndex() + 1 == std::distance(record.field_begin(), record.field_end());
}

} // namespace

ir::PlacePtr Lowering::place(const clang::Expr& node, bool may_be_past_end) {
    const clang::Expr& bare = *node.IgnoreParens();
    if (bare.getType().hasAddressSpace())
        unit_.symbols.report_unsupported(bare.getSourceRange(), "an object in another address space");
    switch (bare.getStmtClass()) {
    case Stmt::DeclRefExprClass:
        return named(*cast<clang::VarDecl>(cast<clang::DeclRefExpr>(bare).getDecl()));
    case Stmt::StringLiteralClass:
        return ir::place_of(&unit_.symbols.literal(cast<clang::StringLiteral>(bare)));
    case Stmt::PredefinedExprClass:
        return place(*cast<clang::PredefinedExpr>(bare).getFunctionName());
    case Stmt::ArraySubscriptExprClass:
        return subscript(cast<clang::ArraySubscriptExpr>(bare), may_be_past_end);
    case Stmt::MemberExprClass: {
        const auto& access = cast<clang::MemberExpr>(bare);
        return member(access.isArrow() ? dereference(*access.getBase()) : object(*access.getBase(), true),
                      *cast<clang::FieldDecl>(access.getMemberDecl()));
    }
    case Stmt::CompoundLiteralExprClass: {
        evaluate_bounds(bare.getType());
        Place literal = ir::place_of(&temporary(types_.of(bare.getType()), site(bare), ir::Storage::Stack));
        initialize(literal, *cast<clang::CompoundLiteralExpr>(bare).getInitializer());
        return literal;
    }
    case Stmt::UnaryOperatorClass: {
        const auto& operation = cast<clang::UnaryOperator>(bare);
        if (operation.getOpcode() == clang::UO_Deref)
            return dereference(*operation.getSubExpr());
        return complex_part(operation);
    }
    case Stmt::ExtVectorElementExprClass:
        return lanes(bare);
    default:
        unit_.symbols.report_unsupported(bare.getSourceRange(), "this kind of lvalue");
        return ir::place_of(&temporary(types_.of(bare.getType()), site(bare), ir::Storage::Stack));
    }
}

ir::PlacePtr Lowering::object(const clang::Expr& node, bool needs_address) {
    const auto* access = dyn_cast<clang::MemberExpr>(node.IgnoreParens());
    if (node.isLValue())
        return place(node);
    if (access != nullptr && !access->isArrow())
        return member(object(*access->getBase(), needs_address),
                      *cast<clang::FieldDecl>(access->getMemberDecl()));

    const Expr whole = value(node);
    if (const auto* read = std::get_if<ir::Expression::Read>(&whole->node); read != nullptr && !needs_address)
        return read->place;
    const Site where = site(node);
    Place copy = ir::place_of(&temporary(
        whole->type, where, needs_address ? ir::Storage::Stack : ir::Storage::Register, full_expression_));
    set(copy, whole, where.location);
    return copy;
}

ir::PlacePtr Lowering::named(const clang::VarDecl& variable) {
    if (!variable.hasLocalStorage())
        return ir::place_of(&unit_.symbols.variable(variable));
    const ir::Variable* local = locals_.at(&variable);
    return variable.getType()->isVariableArrayType() ? pointee(ir::value_of(local)) : ir::place_of(local);
}

ir::PlacePtr Lowering::dereference(const clang::Expr& pointer) {
    if (const auto* call = dyn_cast<clang::CallExpr>(pointer.IgnoreParens()))
        if (const clang::FunctionDecl* callee = call->getDirectCallee())
            if (callee->getName() == "__errno_location" && !callee->isDefined())
                return ir::place_of(&unit_.symbols.error_number(*callee));
    return pointee(convert(value(pointer), type_of(pointer)));
}

ir::PlacePtr Lowering::member(const Place& record, const clang::FieldDecl& field) {
    const ir::Field& found = types_.field(*record->type, field);
    return ir::make_place(found.type, ir::Place::Member{record, &found});
}

ir::PlacePtr Lowering::subscript(const clang::ArraySubscriptExpr& node, bool may_be_past_end) {
    const clang::Expr& base = *node.getBase();
    const clang::Expr& written_index = *node.getIdx();
    if (base.getType()->isVectorType())
        return lanes(node);

    const clang::Expr* array = decayed_array(base);
    if (array != nullptr && !array->getType()->isVariableArrayType() &&
        !node.getType()->isVariableArrayType()) {
        Place whole = object(*array, true);
        if (may_assign(written_index))
            whole = hold(whole, site(*array));
        const Expr index = value(written_index);
        check_index(*array, index, may_be_past_end, site(node));
        return ir::make_place(whole->type->element, ir::Place::Element{whole, index});
    }
    Expr pointer = array != nullptr ? address_of(object(*array, true), type_of(base))
                                    : convert(value(base), type_of(base));
    if (may_assign(written_index))
        pointer = hold(pointer, site(base));
    const Expr index = value(written_index);
    if (array != nullptr)
        check_index(*array, index, may_be_past_end, site(node));
    return pointee(offset(ir::BinaryOp::PointerAdd, pointer, base.getType(), index));
}

/// `__real__ z` or `__imag__ z`, reached as if `z` were an array.
ir::PlacePtr Lowering::complex_part(const clang::UnaryOperator& node) {
    const Expr first =
        address_of(place(*node.getSubExpr()), types_.of(context_.getPointerType(node.getType())));
    return pointee(binary(ir::BinaryOp::PointerAdd, first->type, first,
                          constant(int_type_, node.getOpcode() == clang::UO_Imag ? 1 : 0)));
}

void Lowering::check_index(const clang::Expr& array, const Expr& index, bool may_be_past_end,
                           const Site& site) {
    Expr limit;
    if (const clang::VariableArrayType* variable = context_.getAsVariableArrayType(array.getType()))
        limit = bound(*variable);
    else if (const clang::ConstantArrayType* sized = context_.getAsConstantArrayType(array.getType()))
        limit = sized->isZeroSize() ? nullptr : constant(size_type_, sized->getZExtSize());
    else if (const auto* vector = array.getType()->getAs<clang::VectorType>())
        limit = constant(size_type_, vector->getNumElements());
    if (limit == nullptr || function_.is_trusted ||
        (array.getType()->isArrayType() && is_trailing_member(array)))
        return;
    if (may_be_past_end)
        limit = binary(ir::BinaryOp::Add, size_type_, limit, constant(size_type_, 1));
    const Integer* known = constant_value(index);
    if (known == nullptr || constant_value(limit) == nullptr || *known < 0 ||
        *known >= *constant_value(limit))
        graph_.emit({ir::CheckIndex{index, limit, oblige(ir::ObligationKind::Index, site)}, site.location});
}

ir::PlacePtr Lowering::hold(const Place& place, const Site& site) {
    using P = ir::Place;
    return match(
        place->node, [&](const P::Named&) { return place; },
        [&](const P::Pointee& node) {
            return ir::make_place(place->type, P::Pointee{hold(node.pointer, site)});
        },
        [&](const P::Member& node) {
            return ir::make_place(place->type, P::Member{hold(node.record, site), node.field});
        },
        [&](const P::Element& node) {
            return ir::make_place(place->type, P::Element{hold(node.array, site), hold(node.index, site)});
        });
}

ir::Expr Lowering::load(const Place& source, const clang::Expr& node) {
    const ir::Variable* root = source->root();
    if (source->is_memory() || source->is_volatile()) {
        const Site where = site(node);
        ir::Load load{.source = source};
        if (source->is_memory() && (root == nullptr || !unit_.symbols.is_always_readable(*root)))
            load.ownership = oblige_code(ir::ObligationKind::Ownership, where);
        Expr result;
        as_call_if_atomic(node, [&] { result = compute(type_of(node), where, load); });
        return result;
    }
    const Expr read = ir::make_expr(source->type, ir::Expression::Read{source});
    // Any call may change a static local.
    return root->storage == ir::Storage::PrivateStatic ? hold(read, site(node)) : read;
}

/// A plain read or assignment of an `_Atomic` object is a `?` call, like any other atomic operation.
void Lowering::as_call_if_atomic(const clang::Expr& lvalue, llvm::function_ref<void()> access) {
    if (!lvalue.getType()->isAtomicType())
        return access();
    assert_unknown(locate(lvalue.getSourceRange()));
    access();
    opaque(types_.of(context_.VoidTy), {.text = "(void)0", .synchronises = true}, lvalue);
}

void Lowering::store(const Place& target, const Expr& value, const clang::Expr& node) {
    as_call_if_atomic(node, [&] { write(target, value, node); });
}

void Lowering::write(const Place& target, const Expr& value, const clang::Expr& node) {
    if (node.getType()->isAtomicType() &&
        !value->type->is_scalar()) { // A struct is otherwise copied bytewise.
        opaque(types_.of(context_.VoidTy), "$0 = $1", {accessed(target, true, node), value}, node);
        return;
    }
    if (!target->is_memory() || unit_.symbols.is_error_number(target->root())) {
        set(target, value, locate(node.getSourceRange()));
        return write_back(*target);
    }
    const Site where = site(node);
    graph_.emit(
        {ir::Assign{target, value, oblige_code(ir::ObligationKind::Ownership, where)}, where.location});
}

void Lowering::set(const Place& target, const Expr& value, const ir::Location& location) {
    if (!redirect_result(value, *target))
        graph_.emit({ir::Assign{target, value}, location});
}

// t = f(); x = t;  =>  x = f();
// The temporary must have no other use, so nothing else may share the expression that reads it.
bool Lowering::redirect_result(const Expr& value, const ir::Place& target) {
    const auto* variable = std::get_if<ir::Place::Named>(&target.node);
    const auto* read = std::get_if<ir::Expression::Read>(&value->node);
    ir::Instruction* last = graph_.last_instruction();
    std::vector<const ir::Variable*>& locals = function_.body->locals;
    if (variable == nullptr || variable->variable->storage != ir::Storage::Register ||
        target.type != value->type || read == nullptr || value.use_count() != 1 || last == nullptr)
        return false;
    const auto* source = std::get_if<ir::Place::Named>(&read->place->node);
    if (source == nullptr || !source->variable->is_temporary || locals.back() != source->variable)
        return false;
    return match(last->node, [&](auto& instruction) {
        if constexpr (requires { instruction.result; }) {
            if (instruction.result == source->variable) {
                instruction.result = variable->variable;
                locals.pop_back();
                return true;
            }
        }
        return false;
    });
}

} // namespace gradus::frontend
