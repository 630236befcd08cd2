#include "frontend/declare/constants.h"

#include "frontend/c_text.h"
#include "frontend/declare/symbols.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>
#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

namespace gradus::frontend {
namespace {

constexpr uint64_t largest_known_object = 1024;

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

class InitializerSpeller {
public:
    explicit InitializerSpeller(Symbols& symbols) : symbols_(symbols) {}

    std::string spell(const clang::Expr& initializer) {
        const clang::Expr& value = origin(initializer);
        if (const auto* literal = dyn_cast<clang::StringLiteral>(&value))
            return spell_literal(*literal);
        if (const auto* list = dyn_cast<clang::InitListExpr>(&value)) {
            std::vector<std::string> parts;
            if (list->getType()->isRecordType())
                members(*list, parts);
            else
                elements(*list, parts);
            return fmt::format("{{{}}}", fmt::join(parts, ", "));
        }
        clang::Expr::EvalResult result;
        if (value.EvaluateAsRValue(result, symbols_.context, true))
            if (std::optional<std::string> text = scalar(result.Val, value.getType()))
                return *text;
        symbols_.report_unsupported(value.getSourceRange(), "this form of static initialiser");
        return "0";
    }

    bool names_label = false;

private:
    void members(const clang::InitListExpr& list, std::vector<std::string>& parts) {
        for_each_member(list, [&](const clang::FieldDecl& field, const clang::Expr& value) {
            const auto* inner = dyn_cast<clang::InitListExpr>(&value);
            if (field.isAnonymousStructOrUnion() && inner != nullptr)
                members(*inner, parts);
            else
                parts.push_back(fmt::format(".{} = {}", field.getNameAsString(), spell(value)));
        });
    }

    void elements(const clang::InitListExpr& list, std::vector<std::string>& parts) {
        for (unsigned i = 0; i < list.getNumInits(); ++i) {
            if (is_omitted(list.getInit(i)))
                continue;
            const bool follows_gap = i > 0 && is_omitted(list.getInit(i - 1));
            parts.push_back((follows_gap ? fmt::format("[{}] = ", i) : "") + spell(*list.getInit(i)));
        }
    }

    std::optional<std::string> scalar(const clang::APValue& value, clang::QualType type) {
        const auto component = [&](const llvm::APFloat& part) {
            return spell_float(part,
                               *symbols_.types.of(type->castAs<clang::ComplexType>()->getElementType()));
        };
        switch (value.getKind()) {
        case clang::APValue::Int:
            return spell_integer(value.getInt());
        case clang::APValue::Float:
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
            return address(value, type);
        default:
            return std::nullopt;
        }
    }

    std::optional<std::string> address(const clang::APValue& value, clang::QualType type) {
        const std::string cast = fmt::format("({})", symbols_.types.of_value(type)->declare());
        const int64_t offset = value.getLValueOffset().getQuantity();
        if (!value.getLValueBase())
            return offset == 0 ? "0" : cast + std::to_string(offset);
        const std::optional<std::string> start = base(value.getLValueBase());
        if (!start)
            return std::nullopt;
        return offset == 0 ? cast + *start : fmt::format("{}((char *){} + {})", cast, *start, offset);
    }

    std::optional<std::string> base(const clang::APValue::LValueBase& base) {
        if (const auto* declaration = base.dyn_cast<const clang::ValueDecl*>()) {
            if (const auto* function = dyn_cast<clang::FunctionDecl>(declaration))
                return symbols_.escaping_function(*function).name;
            symbols_.declare_early(*cast<clang::VarDecl>(declaration));
            return "&" + symbols_.variable(*cast<clang::VarDecl>(declaration)).name;
        }
        const auto* expression = base.dyn_cast<const clang::Expr*>();
        if (const auto* predefined = dyn_cast_or_null<clang::PredefinedExpr>(expression))
            expression = predefined->getFunctionName();
        if (const auto* literal = dyn_cast_or_null<clang::StringLiteral>(expression))
            return symbols_.literal(*literal).name;
        if (const auto* literal = dyn_cast_or_null<clang::CompoundLiteralExpr>(expression))
            return "&" + symbols_.file_scope_literal(*literal).name;
        if (const auto* target = dyn_cast_or_null<clang::AddrLabelExpr>(expression))
            return label(*target);
        return std::nullopt;
    }

    std::string label(const clang::AddrLabelExpr& address) {
        names_label = true;
        return "&&" + label_name(*address.getLabel());
    }

    Symbols& symbols_;
};

/// Collects the integers of one object. A null initialiser stands for zeros.
struct ScalarCollector {
    void collect(const ir::Type& type, const clang::Expr* initializer, uint64_t offset) {
        const clang::Expr* value = is_omitted(initializer) ? nullptr : &origin(*initializer);
        const auto* list = dyn_cast_or_null<clang::InitListExpr>(value);
        if (type.is_volatile)
            return;
        if (type.is_integral()) {
            clang::Expr::EvalResult result;
            if (value == nullptr)
                found.push_back({offset, &type, 0});
            else if (value->EvaluateAsInt(result, symbols.context))
                found.push_back({offset, &type, to_integer(result.Val.getInt())});
        } else if (const auto* literal = dyn_cast_or_null<clang::StringLiteral>(value)) {
            characters(type, *literal, offset);
        } else if (type.kind == ir::Type::Kind::Array && (value == nullptr || list != nullptr) &&
                   type.size != 0) {
            for (unsigned i = 0; i < *type.count; ++i)
                collect(*type.element,
                        list != nullptr && i < list->getNumInits() ? list->getInit(i) : nullptr,
                        offset + i * type.stride());
        } else if (type.kind == ir::Type::Kind::Record && (value == nullptr || list != nullptr)) {
            members(type, list, offset);
        }
    }

    void characters(const ir::Type& array, const clang::StringLiteral& literal, uint64_t offset) {
        const ir::Type& element = *array.element;
        for (uint64_t i = 0; i < array.count.value_or(0); ++i) {
            Integer unit = i < literal.getLength() ? literal.getCodeUnit(i) : 0;
            if (unit > element.max())
                unit -= Integer(1) << element.bits;
            found.push_back({offset + i * element.size, &element, unit});
        }
    }

    void members(const ir::Type& record, const clang::InitListExpr* list, uint64_t offset) {
        std::map<const ir::Field*, const clang::Expr*> values;
        if (list != nullptr)
            for_each_member(*list, [&](const clang::FieldDecl& field, const clang::Expr& value) {
                values[&symbols.types.field(record, field)] = &value;
            });
        for (const ir::Field& field : record.fields)
            if (field.bit_width == 0 && (!record.is_union || values.contains(&field)))
                collect(*field.type, values[&field], offset + field.offset);
    }

    Symbols& symbols;
    std::vector<ir::KnownScalar> found;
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
    std::string text = speller.spell(initializer);
    return {std::move(text), speller.names_label};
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

std::vector<ir::KnownScalar> known_scalars(Symbols& symbols, const ir::Type& type,
                                           const clang::Expr* initializer) {
    ScalarCollector collector{symbols};
    if (type.size <= largest_known_object)
        collector.collect(type, initializer, 0);
    return std::move(collector.found);
}

} // namespace gradus::frontend
