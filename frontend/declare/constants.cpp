#include "frontend/declare/constants.h"

#include "frontend/c_text.h"
#include "frontend/declare/symbols.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>
#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

namespace gradus::frontend {
namespace {

std::string spell_integer(const llvm::APSInt& value) {
    if (value.isRepresentableByInt64())
        return llvm::toString(value, 10);
    if (value.getBitWidth() <= 64)
        return llvm::toString(value, 10) + "u";
    const llvm::APSInt wide = value.extOrTrunc(128);
    return fmt::format("((unsigned __int128){}u << 64 | {}u)", wide.extractBitsAsZExtValue(64, 64),
                       wide.extractBitsAsZExtValue(64, 0));
}

/// What an aggregate is a copy of: a compound literal's list, or a constant's initialiser.
const clang::Expr& origin(const clang::Expr& initializer) {
    const clang::Expr& bare = without_wrappers(initializer);
    if (bare.getType()->isScalarType())
        return bare;
    const clang::Expr* copied = bare.IgnoreParenCasts();
    if (const auto* literal = dyn_cast<clang::CompoundLiteralExpr>(copied))
        return origin(*literal->getInitializer());
    if (const auto* reference = dyn_cast<clang::DeclRefExpr>(copied))
        if (const auto* constant = dyn_cast<clang::VarDecl>(reference->getDecl()))
            if (const clang::Expr* value = constant->getAnyInitializer())
                return origin(*value);
    return bare;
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
        const clang::Expr& value = origin(initializer);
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
            return fmt::format("{{{}}}", fmt::join(parts, ", "));
        }
        clang::Expr::EvalResult result;
        if (value.EvaluateAsRValue(result, symbols_.context, true))
            if (std::optional<std::string> text = scalar(result.Val, value.getType(), slot))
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

    void members(const clang::InitListExpr& list, uint64_t offset, std::vector<std::string>& parts) {
        const ir::Type& type = *symbols_.types.of(list.getType());
        for_each_member(list, [&](const clang::FieldDecl& field, const clang::Expr& value) {
            const ir::Field& member = symbols_.types.field(type, field);
            const auto* inner = dyn_cast<clang::InitListExpr>(&value);
            if (field.isAnonymousStructOrUnion() && inner != nullptr)
                members(*inner, offset + member.offset, parts);
            else
                parts.push_back(fmt::format(".{} = {}", field.getNameAsString(),
                                            spell(value, {offset + member.offset, &member})));
        });
    }

    void elements(const clang::InitListExpr& list, uint64_t offset, std::vector<std::string>& parts) {
        const ir::Type& type = *symbols_.types.of(list.getType());
        const bool is_array = type.kind == ir::Type::Kind::Array;
        is_modelled = is_modelled && is_array;
        const uint64_t stride = is_array ? type.stride() : 0;
        for (unsigned i = 0; i < list.getNumInits(); ++i) {
            if (is_omitted(list.getInit(i)))
                continue;
            const bool follows_gap = i > 0 && is_omitted(list.getInit(i - 1));
            parts.push_back((follows_gap ? fmt::format("[{}] = ", i) : "") +
                            spell(*list.getInit(i), {offset + i * stride}));
        }
    }

    std::optional<std::string> scalar(const clang::APValue& value, clang::QualType type, Slot slot) {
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

bool is_omitted(const clang::Expr* element) {
    return element == nullptr || isa<clang::ImplicitValueInitExpr, clang::NoInitExpr>(element);
}

const clang::Expr& without_wrappers(const clang::Expr& initializer) {
    const clang::Expr* bare = initializer.IgnoreParens();
    if (const auto* constant = dyn_cast<clang::ConstantExpr>(bare))
        return without_wrappers(*constant->getSubExpr());
    if (const auto* predefined = dyn_cast<clang::PredefinedExpr>(bare))
        return *predefined->getFunctionName();
    const auto* list = dyn_cast<clang::InitListExpr>(bare);
    if (list != nullptr && list->getNumInits() == 1 &&
        (list->isStringLiteralInit() || list->getType()->isScalarType() || list->isTransparent()))
        return without_wrappers(*list->getInit(0));
    return *bare;
}

void for_each_member(const clang::InitListExpr& list,
                     const std::function<void(const clang::FieldDecl&, const clang::Expr&)>& visit) {
    const clang::RecordDecl& record = *list.getType()->getAsRecordDecl();
    unsigned next = 0;
    for (const clang::FieldDecl* field : record.fields()) {
        if (field->isUnnamedBitField() || (record.isUnion() && field != list.getInitializedFieldInUnion()))
            continue;
        if (next < list.getNumInits() && !is_omitted(list.getInit(next)))
            visit(*field, *list.getInit(next));
        ++next;
    }
}

Initializer spell_initializer(Symbols& symbols, const clang::Expr& initializer) {
    InitializerSpeller speller(symbols);
    std::string text = speller.spell(initializer, {});
    return {std::move(text), speller.names_label,
            speller.is_modelled ? std::optional(std::move(speller.initial)) : std::nullopt};
}

std::string spell_literal(const clang::StringLiteral& literal) {
    if (literal.getCharByteWidth() == 1)
        return quote(literal.getString());
    std::string text = literal.isWide() ? "L\"" : literal.isUTF16() ? "u\"" : "U\"";
    for (unsigned i = 0; i < literal.getLength(); ++i) {
        const uint32_t unit = literal.getCodeUnit(i);
        if (unit == ' ' || (unit < 0x80 && llvm::isAlnum(static_cast<char>(unit))))
            text += static_cast<char>(unit);
        else // A hexadecimal escape would run on into the next character.
            text += unit < 0x200 ? fmt::format("\\{:03o}", unit) : fmt::format("\\x{:x}\" \"", unit);
    }
    return text + '"';
}

std::string spell_float(const llvm::APFloat& value, const ir::Type& type) {
    const llvm::fltSemantics* format = &value.getSemantics();
    llvm::SmallString<40> digits;
    llvm::abs(value).toString(digits);
    std::string text(digits);
    if (text.find_first_of(".E") == std::string::npos)
        text += ".0";

    if (!value.isFinite())
        text = fmt::format("(({})__builtin_{})", type.declare(), value.isNaN() ? "nan(\"\")" : "inf()");
    else if (format == &llvm::APFloat::IEEEsingle())
        text += 'f';
    else if (format == &llvm::APFloat::x87DoubleExtended())
        text += 'L';
    else if (format == &llvm::APFloat::IEEEquad())
        text += 'Q';
    else if (format != &llvm::APFloat::IEEEdouble())
        text = fmt::format("(({}){})", type.declare(), text);
    return value.isNegative() ? "(-" + text + ")" : text;
}

} // namespace gradus::frontend
