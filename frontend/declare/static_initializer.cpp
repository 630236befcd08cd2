#include "frontend/declare/static_initializer.h"

#include "frontend/declare/initializer_lists.h"
#include "frontend/declare/literals.h"
#include "frontend/declare/symbols.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>
#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

namespace gradus::frontend {
namespace {

std::string spell_integer(const llvm::APSInt& value) {
    const bool is_plain = value.isRepresentableByInt64() && value.getExtValue() != INT64_MIN;
    return llvm::toString(value, 10) + (is_plain ? "" : value.isUnsigned() ? "uwb" : "wb");
}

const clang::Expr& origin(const clang::Expr& initializer, const clang::ASTContext& context);

/// In `{.a = old, .a.b = 1}`: what `update` makes of `old`. Null stands for zero.
const clang::Expr* updated(const clang::Expr* old, const clang::Expr* update,
                           const clang::ASTContext& context) {
    if (update == nullptr || isa<clang::NoInitExpr>(update))
        return old;
    const auto* changes = dyn_cast<clang::InitListExpr>(update);
    const auto* kept = old != nullptr ? dyn_cast<clang::InitListExpr>(&origin(*old, context)) : nullptr;
    if (changes == nullptr || kept == nullptr ||
        changes->getInitializedFieldInUnion() != kept->getInitializedFieldInUnion())
        return update;
    const auto part = [](const clang::InitListExpr& list, unsigned i) {
        return i < list.getNumInits() ? list.getInit(i) : list.getArrayFiller();
    };
    std::vector<clang::Expr*> parts(std::max(changes->getNumInits(), kept->getNumInits()));
    for (unsigned i = 0; i < parts.size(); ++i)
        parts[i] = const_cast<clang::Expr*>(updated(part(*kept, i), part(*changes, i), context));
    auto* merged = new (context) clang::InitListExpr(context, {}, {}, {});
    merged->resizeInits(context, parts.size());
    std::ranges::copy(parts, merged->getInits());
    merged->setType(changes->getType());
    if (const clang::FieldDecl* field = changes->getInitializedFieldInUnion())
        merged->setInitializedFieldInUnion(const_cast<clang::FieldDecl*>(field));
    return merged;
}

/// What an aggregate is a copy of: a compound literal's list, or a constant's initialiser.
const clang::Expr& origin(const clang::Expr& initializer, const clang::ASTContext& context) {
    const clang::Expr& bare = without_wrappers(initializer);
    if (!bare.getType()->isRecordType() && !bare.getType()->isArrayType())
        return bare;
    const clang::Expr* copied = bare.IgnoreParenImpCasts();
    if (const auto* update = dyn_cast<clang::DesignatedInitUpdateExpr>(copied))
        return *updated(update->getBase(), update->getUpdater(), context);
    if (const auto* literal = dyn_cast<clang::CompoundLiteralExpr>(copied))
        return origin(*literal->getInitializer(), context);
    if (const auto* reference = dyn_cast<clang::DeclRefExpr>(copied))
        if (const auto* constant = dyn_cast<clang::VarDecl>(reference->getDecl()))
            if (const clang::Expr* value = constant->getAnyInitializer())
                return origin(*value, context);
    return bare;
}

/// An anonymous member with no value has left an empty part.
std::string braced(std::vector<std::string> parts) {
    std::erase(parts, "");
    return fmt::format("{{{}}}", fmt::join(parts, ", "));
}

/// Where a part of an initialiser goes.
struct Slot {
    uint64_t offset = 0;
    const ir::Field* field = nullptr;
};

/// Gives an initialiser's text, and on the way records its bytes.
class InitializerSpeller {
public:
    explicit InitializerSpeller(Symbols& symbols) : symbols_(symbols) {}

    std::string spell(const clang::Expr& initializer, Slot slot) {
        const clang::Expr& value = origin(initializer, symbols_.context);
        if (const auto* literal = dyn_cast<clang::StringLiteral>(&value)) {
            // An array may be too short for its literal.
            const auto room = symbols_.context.getTypeSizeInChars(literal->getType()).getQuantity();
            initial.set_bits(slot.offset, literal->getBytes().take_front(room));
            return spell_literal(*literal);
        }
        if (const auto* list = dyn_cast<clang::InitListExpr>(&value)) {
            std::vector<std::string> parts;
            if (list->getType()->isRecordType())
                members(*list, slot.offset, parts);
            else
                elements(*list, slot.offset, parts);
            return braced(std::move(parts));
        }
        if (const auto* cast = dyn_cast<clang::CastExpr>(&value);
            cast != nullptr && cast->getCastKind() == clang::CK_ToUnion)
            return braced({member(*cast->getTargetUnionField(), slot.offset,
                                  [&](Slot part) { return spell(*cast->getSubExpr(), part); })});
        clang::Expr::EvalResult result;
        if (value.EvaluateAsRValue(result, symbols_.context, true))
            if (std::optional<std::string> text =
                    evaluated(result.Val, value.getType().getAtomicUnqualifiedType(), slot))
                return *text;
        symbols_.report_unsupported(value.getSourceRange(), "this form of static initialiser");
        return "0";
    }

    bool names_label = false;
    bool is_modelled = true;
    ir::InitialValue initial;

private:
    void record(llvm::APInt bits, Slot slot) {
        if (const ir::Field* field = slot.field; field != nullptr && field->bit_width != 0)
            bits = bits.zextOrTrunc(field->bit_width).zext(field->bit_offset + field->bit_width)
                   << field->bit_offset;
        const llvm::StringRef words(reinterpret_cast<const char*>(bits.getRawData()),
                                    llvm::divideCeil(bits.getBitWidth(), 8));
        initial.set_bits(slot.offset, words);
    }

    /// Its designator and value. An anonymous member has no designator, but each of its own members does.
    std::string member(const clang::FieldDecl& field, uint64_t offset,
                       llvm::function_ref<std::string(Slot)> spell_value) {
        TypeTable& types = symbols_.types;
        const ir::Field& found =
            types.field(*types.of(symbols_.context.getRecordType(field.getParent())), field);
        const std::string text = spell_value({offset + found.offset, &found});
        return field.isAnonymousStructOrUnion() ? text.substr(1, text.size() - 2)
                                                : fmt::format(".{} = {}", found.name, text);
    }

    void members(const clang::InitListExpr& list, uint64_t offset, std::vector<std::string>& parts) {
        for_each_member(list, [&](const clang::FieldDecl& field, const clang::Expr& value) {
            parts.push_back(member(field, offset, [&](Slot part) { return spell(value, part); }));
        });
    }

    void elements(const clang::InitListExpr& list, uint64_t offset, std::vector<std::string>& parts) {
        const ir::Type& type = *symbols_.types.of(list.getType());
        const bool is_array = type.kind == ir::Type::Kind::Array;
        is_modelled = is_modelled && is_array;
        const uint64_t stride = is_array ? type.stride() : 0;
        uint64_t next = 0;
        for_each_element(list, [&](uint64_t index, const clang::Expr& element) {
            parts.push_back((index != next ? fmt::format("[{}] = ", index) : "") +
                            spell(element, {offset + index * stride}));
            next = index + 1;
        });
    }

    /// A struct, union, array or vector that only Clang's evaluator can take apart, such as `table[2]`.
    std::string aggregate(const clang::APValue& value, clang::QualType type, uint64_t offset) {
        std::vector<std::string> parts;
        const auto spell_part = [&](const clang::APValue& part, clang::QualType part_type, Slot slot) {
            return evaluated(part, part_type.getAtomicUnqualifiedType(), slot).value_or("{}");
        };
        if (const clang::RecordDecl* record = type->getAsRecordDecl()) {
            for (const clang::FieldDecl* field : record->fields()) {
                if (field->isUnnamedBitField() || (value.isUnion() && field != value.getUnionField()))
                    continue;
                const clang::APValue& part =
                    value.isUnion() ? value.getUnionValue() : value.getStructField(field->getFieldIndex());
                parts.push_back(member(*field, offset,
                                       [&](Slot slot) { return spell_part(part, field->getType(), slot); }));
            }
            return braced(parts);
        }
        const clang::QualType element = value.isVector() ? type->castAs<clang::VectorType>()->getElementType()
                                                         : type->getAsArrayTypeUnsafe()->getElementType();
        const unsigned count = value.isVector() ? value.getVectorLength() : value.getArrayInitializedElts();
        parts.reserve(count);
        for (unsigned i = 0; i < count; ++i)
            parts.push_back(
                spell_part(value.isVector() ? value.getVectorElt(i) : value.getArrayInitializedElt(i),
                           element, {offset + i * symbols_.types.of(element)->size}));
        return braced(parts);
    }

    std::optional<std::string> evaluated(const clang::APValue& value, clang::QualType type, Slot slot) {
        is_modelled = is_modelled && (value.isInt() || value.isFloat() || value.isLValue());
        const auto component = [&](const llvm::APFloat& part) {
            return spell_float(part,
                               *symbols_.types.of(type->castAs<clang::ComplexType>()->getElementType()));
        };
        switch (value.getKind()) {
        case clang::APValue::Int:
            record(value.getInt(), slot);
            return spell_integer(value.getInt());
        case clang::APValue::Float:
            record(value.getFloat().bitcastToAPInt(), slot);
            return spell_float(value.getFloat(), *symbols_.types.of_value(type));
        case clang::APValue::ComplexInt:
            return fmt::format("{{{}, {}}}", spell_integer(value.getComplexIntReal()),
                               spell_integer(value.getComplexIntImag()));
        case clang::APValue::ComplexFloat:
            return fmt::format("{{{}, {}}}", component(value.getComplexFloatReal()),
                               component(value.getComplexFloatImag()));
        case clang::APValue::AddrLabelDiff:
            return label(*value.getAddrLabelDiffLHS()) + " - " + label(*value.getAddrLabelDiffRHS());
        case clang::APValue::LValue:
            return address(value, type, slot);
        case clang::APValue::Struct:
        case clang::APValue::Union:
        case clang::APValue::Array:
        case clang::APValue::Vector:
            return aggregate(value, type, slot.offset);
        default:
            return std::nullopt;
        }
    }

    std::optional<std::string> address(const clang::APValue& value, clang::QualType type, Slot slot) {
        const std::string cast = fmt::format("({})", symbols_.types.of_value(type)->declare());
        const int64_t offset = value.getLValueOffset().getQuantity();
        if (!value.getLValueBase()) {
            record(llvm::APInt(symbols_.context.getIntWidth(type), offset), slot);
            return offset == 0 ? "0" : cast + std::to_string(offset);
        }
        const std::optional<std::string> start = base(value.getLValueBase(), slot, offset);
        if (!start)
            return std::nullopt;
        return offset == 0 ? cast + *start : fmt::format("{}((char *){} + {})", cast, *start, offset);
    }

    std::optional<std::string> base(const clang::APValue::LValueBase& base, Slot slot, int64_t addend) {
        const auto name = [&](const auto& target) {
            initial.addresses.push_back({slot.offset, &target, addend});
            return target.name;
        };
        if (const auto* declaration = base.dyn_cast<const clang::ValueDecl*>()) {
            if (const auto* function = dyn_cast<clang::FunctionDecl>(declaration))
                return name(symbols_.escaping_function(*function));
            symbols_.declare_early(*cast<clang::VarDecl>(declaration));
            return "&" + name(symbols_.variable(*cast<clang::VarDecl>(declaration)));
        }
        const auto* expression = base.dyn_cast<const clang::Expr*>();
        if (const auto* predefined = dyn_cast_or_null<clang::PredefinedExpr>(expression))
            expression = predefined->getFunctionName();
        if (const auto* literal = dyn_cast_or_null<clang::StringLiteral>(expression))
            return name(symbols_.literal(*literal));
        if (const auto* literal = dyn_cast_or_null<clang::CompoundLiteralExpr>(expression))
            return "&" + name(symbols_.file_scope_literal(*literal));
        if (const auto* target = dyn_cast_or_null<clang::AddrLabelExpr>(expression))
            return label(*target);
        return std::nullopt;
    }

    std::string label(const clang::AddrLabelExpr& address) {
        names_label = true;
        is_modelled = false;
        return "&&" + label_name(*address.getLabel());
    }

    Symbols& symbols_;
};

} // namespace

Initializer spell_initializer(Symbols& symbols, const clang::Expr& initializer) {
    InitializerSpeller speller(symbols);
    std::string text = speller.spell(initializer, {});
    return {std::move(text), speller.names_label,
            speller.is_modelled ? std::optional(std::move(speller.initial)) : std::nullopt};
}

} // namespace gradus::frontend
