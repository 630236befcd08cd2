#include "instrument/body.h"

#include "instrument/alignment.h"
#include "instrument/annotations.h"
#include "instrument/briefing.h"
#include "instrument/control_flow.h"
#include "instrument/hand_over.h"
#include "instrument/locals.h"
#include "ir/overloaded.h"
#include "ir/print.h"

#include <algorithm>

namespace gradus::instrument {
namespace {

using ir::BinaryOp;
using Kind = ir::Type::Kind;

/// Fills in `$0`, `$1`, ... and `$$`.
std::string substitute(std::string_view text, const std::vector<std::string>& operands) {
    std::string result;
    for (size_t dollar = text.find('$'); dollar != std::string_view::npos; dollar = text.find('$')) {
        result += text.substr(0, dollar);
        text.remove_prefix(dollar + 1);
        const size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
        result += digits == 0 ? "$" : operands.at(std::stoul(std::string(text.substr(0, digits))));
        text.remove_prefix(std::min(std::max<size_t>(digits, 1), text.size()));
    }
    return result.append(text);
}

class BodyWriter {
public:
    BodyWriter(Context& context, const ir::Function& function)
        : context_(context), function_(function), body_(*function.body), callee_(context, function, names_),
          locals_(body_, context.plan.tracks_ownership(), names_), temporaries_(body_, names_, out_),
          printer_(names_, context.plan.tracks_ownership()),
          annotations_(context, out_, function, names_, callee_.entry_values()),
          briefings_(context.closed, function, out_) {}

    void write_function(Code& out) {
        const Entries& entries = context_.plan.entries(function_);
        name_contract_parameters();
        for (const ir::Variable* local : body_.locals)
            if (annotations_.is_left_out(*local))
                temporaries_.leave_out(local);
        write_control_flow(body_, out_, [&](const ir::Block& block) { return write_block(block); });
        Code entry;
        if (entries.is_self_contained)
            write_entry_precondition(context_, entry, function_, names_);
        callee_.entry_values().write_entry(entry);

        std::vector<std::string> parameters;
        parameters.reserve(body_.parameters.size());
        for (const ir::Variable* parameter : body_.parameters)
            parameters.push_back(locals_.declare(*parameter->type, parameter->name));
        out.locate(function_.location);
        out.open(function_header(function_, entries.direct, parameters));
        out.leave_source();
        if (!body_.prologue.empty())
            out.add(body_.prologue);
        if (context_.plan.tracks_ownership() && uses_all_memory(function_))
            out.add("GRADUS_USE_ALL_MEMORY;");
        for (const auto& [parameter, own] : changed_parameters_)
            if (names_.used.contains(parameter))
                out.line("{} = {};", own->type->declare(names_.of(parameter).text), own->name);
        out.append(entry);
        annotations_.write_declarations(out);
        briefings_.write_declarations(out);
        locals_.write_declarations(out, temporaries_);
        out.append(out_);
        out.leave_source();
        out.close("\n");
    }

private:
    /// A parameter of the contract is the body's own, or a copy if the body changes that.
    void name_contract_parameters() {
        const std::vector<const ir::Variable*>& parameters = function_.contract.parameters;
        for (size_t i = 0; i < std::min(parameters.size(), body_.parameters.size()); ++i) {
            const ir::Variable* own = body_.parameters[i];
            const bool is_changed = temporaries_.is_assigned(own);
            names_.terms[parameters[i]] = {is_changed ? "gradus_entry_" + own->name : own->name};
            if (is_changed)
                changed_parameters_.emplace_back(parameters[i], own);
        }
    }

    /// Whether it is no step of the source, so that a debugger should not stop at it.
    [[nodiscard]] bool is_unwritten(const ir::Block& block, const ir::Instruction& instruction) const {
        const auto is_received = [&](const ir::Variable* each) {
            return each->location == instruction.location;
        };
        return std::holds_alternative<ir::BeginLifetime>(instruction.node) ||
               std::holds_alternative<ir::EndLifetime>(instruction.node) ||
               (&block == &body_.blocks.front() && std::ranges::any_of(body_.parameters, is_received));
    }

    Term write_block(const ir::Block& block) {
        briefings_.begin(block);
        for (const ir::Instruction& instruction : block.instructions) {
            if (is_unwritten(block, instruction))
                out_.leave_source();
            else
                out_.locate(instruction.location);
            temporaries_.begin(instruction);
            std::visit([&](const auto& node) { write(node); }, instruction.node);
        }
        out_.locate(block.terminator.location);
        temporaries_.begin(block.terminator);
        temporaries_.flush();
        briefings_.end(block);
        Term operand;
        for_each_operand(block.terminator, [&](const ir::Expr& expression) { operand = value(expression); });
        if (const auto* exit = std::get_if<ir::Return>(&block.terminator.node))
            write_return(*exit, operand);
        if (const auto* end = std::get_if<ir::Unreachable>(&block.terminator.node))
            write_unreachable(*end);
        return operand;
    }

    Term value(const ir::Expr& expression) { return printer_.value(*expression); }

    /// Writes a statement that may change what a value held back would read.
    void statement(const Term& term) {
        temporaries_.flush();
        out_.line("{};", term.text);
    }

    /// `result` is null if the value is not wanted.
    void produce(const ir::Variable* result, const Term& value) {
        if (result == nullptr)
            statement(value);
        else if (result->type->kind == Kind::Record)
            statement(call("GRADUS_COPY", {result->name, value.text}));
        else
            statement(assignment({result->name}, *result->type, value));
    }

    /// For a value that cannot fail and changes nothing.
    void produce_quietly(const ir::Variable* result, const Term& value) {
        if (!temporaries_.hold_back(result, value))
            statement(assignment({result->name}, *result->type, value));
    }

    void check_access(const ir::Place& place, bool is_write, std::optional<ir::ObligationId> ownership) {
        if (!context_.checks_ownership(ownership) || place.size() == 0)
            return;
        context_.counters.count(out_, ownership);
        if (context_.owns_all(function_))
            out_.line("GRADUS_CHECK_NOT_NULL({}, {}, {}, {}, {});", value(field_of(place)->record).text,
                      is_write ? "write" : "read", printer_.start_of(place).text, place.size(),
                      context_.site_of(*ownership));
        else
            out_.line("GRADUS_CHECK_{}({}, {}, {}, {});", is_write ? "WRITE" : "READ",
                      printer_.start_of(place).text, place.size(), likely_alignment(place),
                      context_.site_of(*ownership));
    }

    void write(const ir::Assign& assignment) {
        const ir::Place& target = *assignment.target;
        const ir::Type& type = *target.type;
        check_access(target, true, assignment.ownership);
        const bool is_whole_variable = std::holds_alternative<ir::Place::Named>(target.node);
        const Term source = value(assignment.value);
        const ir::Field* bits = target.bit_field();
        if (type.kind == Kind::Array)
            statement(call("__builtin_memmove",
                           {cast("void*", printer_.start_of(target)).text, cast("const void*", source).text,
                            std::to_string(std::min(type.size, assignment.value->type->size))}));
        else if (is_whole_variable && !target.is_memory())
            produce_quietly(target.root(), source);
        else if (is_whole_variable || assignment.ownership || type.kind == Kind::Record ||
                 target.is_volatile())
            statement(instrument::assignment(printer_.place(target), type, source));
        else if (bits != nullptr) // This may be the initialisation of a `const` member.
            statement(
                call("gradus_set_bits", {printer_.start_of(target).text, std::to_string(bits->bit_offset),
                                         std::to_string(bits->bit_width), source.text}));
        else
            statement(call("GRADUS_SET", {type.declare(), printer_.place(target).text, source.text}));
    }

    void write(const ir::Clear& clear) {
        statement(call("__builtin_memset", {cast("void*", printer_.start_of(*clear.target)).text, "0",
                                            std::to_string(clear.target->size())}));
    }

    void write(const ir::Load& load) {
        check_access(*load.source, false, load.ownership);
        if (load.source->is_volatile())
            produce(load.result, printer_.load(*load.source));
        else
            produce_quietly(load.result, printer_.load(*load.source));
    }

    void write(const ir::Arithmetic& operation) {
        const ir::Type& type = *operation.result->type;
        const ir::Obligation& obligation = context_.module.obligations[operation.obligation];
        const bool overflows = obligation.kind == ir::ObligationKind::Overflow;
        if (!context_.is_checked(operation.obligation)) {
            const Term result = printer_.operate(type, operation.op, *operation.left, *operation.right);
            produce_quietly(operation.result, overflows ? call("GRADUS_EXACT", {result.text}) : result);
            return;
        }
        context_.counters.count(out_, operation.obligation);
        std::vector<std::string> arguments = {type.declare(), value(operation.left).text,
                                              value(operation.right).text,
                                              site(obligation, overflows ? wrapping_hint() : "")};
        if (!overflows)
            arguments.emplace(arguments.begin() + 2, ir::to_string(operation.op));
        if (obligation.kind == ir::ObligationKind::Shift)
            arguments.insert(arguments.begin() + 1, std::to_string(type.bits));
        const char* macro = obligation.kind == ir::ObligationKind::Shift ? "GRADUS_SHIFT"
                            : !overflows                                 ? "GRADUS_DIVIDE"
                            : operation.op == BinaryOp::Add              ? "GRADUS_ADD"
                            : operation.op == BinaryOp::Subtract         ? "GRADUS_SUBTRACT"
                                                                         : "GRADUS_MULTIPLY";
        produce(operation.result, call(macro, arguments));
    }

    [[nodiscard]] std::string_view wrapping_hint() const {
        return context_.module.dialect == ir::Dialect::C0
                   ? "  hint: if it is meant to wrap around, build with -fwrapv"
                   : "";
    }

    void write(const ir::CheckIndex& check) {
        context_.counters.count(out_, check.obligation);
        if (context_.is_checked(check.obligation))
            out_.line("GRADUS_CHECK_INDEX({}, {}, {});", value(check.index).text, value(check.limit).text,
                      context_.site_of(check.obligation));
    }

    void write(const ir::CheckAccess& check) { check_access(*check.place, check.is_write, check.ownership); }

    void write(const ir::BeginLifetime& begin) { locals_.write_begin(out_, *begin.variable); }

    void write(const ir::EndLifetime& end) {
        temporaries_.flush();
        locals_.write_end(out_, *end.variable);
    }

    void write(const ir::StackAllocate& allocate) {
        temporaries_.flush();
        locals_.write_allocate(out_, allocate, value(allocate.size));
    }

    [[nodiscard]] Term call_allocator(const std::string& name, std::vector<std::string> arguments) const {
        if (!context_.plan.tracks_ownership())
            return call("gradus_" + name, arguments);
        arguments.push_back("gradus_" + name);
        return call("gradus_call_" + name, arguments);
    }

    void write(const ir::Allocate& allocate) {
        using enum ir::Allocate::Kind;
        const Term count = value(allocate.count);
        const Term size = value(allocate.size);
        Term block;
        if (allocate.kind == Malloc)
            block = call_allocator("malloc", {call("gradus_total_size", {count.text, size.text}).text});
        else if (allocate.kind == C0 && context_.plan.tracks_ownership())
            block = context_.has_stamps ? call("gradus_allocate_stamped", {size.text})
                                        : call("gradus_allocate_for_good", {count.text, size.text});
        else
            block = call_allocator("calloc", {count.text, size.text});
        produce(allocate.result, allocate.kind == C0 ? call("gradus_not_null", {block.text}) : block);
    }

    std::string checked_block(const ir::Free& free) {
        std::string block = cast("void*", value(free.pointer)).text;
        const auto site_if_checked = [&](auto obligation) {
            return context_.checks_ownership(obligation) ? "GRADUS_SITE(" + context_.site_of(obligation) + ")"
                                                         : "0";
        };
        for (const ir::ObligationId each : {free.right, free.ownership})
            if (context_.checks_ownership(each))
                context_.counters.count(out_, each);
        if (context_.checks_ownership(free.right) || context_.checks_ownership(free.ownership))
            out_.line("gradus_check_free({}, {}, {});", block, site_if_checked(free.right),
                      site_if_checked(free.ownership));
        return block;
    }

    void write(const ir::Free& free) { statement(call_allocator("free", {checked_block(free)})); }

    void write(const ir::Reallocate& move) {
        produce(move.result,
                call_allocator("realloc", {checked_block(move.old_block), value(move.size).text}));
    }

    void write(const ir::Call& invocation) {
        temporaries_.flush();
        const std::vector<std::string> arguments = printer_.values(invocation.arguments);
        briefings_.precede(invocation);
        if (invocation.returns_twice)
            locals_.write_mark(out_);
        // A contract on either side may leave work to do after the call.
        const bool is_tail = invocation.is_tail && !has_contract(function_) && !uses_all_memory(function_) &&
                             (invocation.callee == nullptr || !has_contract(*invocation.callee));
        const auto write_result = [&](const Term& result) {
            const bool may_hand_over = invocation.callee != nullptr && context_.plan.tracks_ownership();
            if (!is_tail)
                return produce(invocation.result, may_hand_over
                                                      ? with_hand_over(*invocation.callee, arguments, result)
                                                      : result);
            locals_.write_exit(out_);
            out_.line("__attribute__((__musttail__)) return {};", result.text);
        };
        if (invocation.callee != nullptr)
            annotations_.write_call(invocation, arguments, write_result);
        else
            write_result(call(value(invocation.pointer).at(Precedence::Postfix), arguments));
        if (invocation.returns_twice)
            locals_.write_landing(out_, invocation);
    }

    void write(const ir::Opaque& opaque) {
        std::vector<std::string> operands;
        operands.reserve(opaque.operands.size());
        for (const auto& operand : opaque.operands)
            operands.push_back(match(
                                   operand, [&](const ir::Expr& expression) { return value(expression); },
                                   [&](const ir::PlacePtr& place) { return printer_.place(*place); })
                                   .at(Precedence::Postfix));
        const std::string text = substitute(opaque.text, operands);
        produce(opaque.result, {opaque.result != nullptr ? "(" + text + ")" : text});
    }

    template <class Annotation>
    void write(const Annotation& annotation) {
        annotations_.write(annotation);
    }

    void write_return(const ir::Return& exit, const Term& result) {
        const bool has_result = function_.result->kind != Kind::Void;
        if (!callee_.has_exit(exit.first_postcondition) && !locals_.has_exit() &&
            has_result == bool(exit.value)) {
            out_.line("return{}{};", has_result ? " " : "", result.text);
            return;
        }
        out_.open();
        if (has_result)
            out_.line("{}{};", function_.result->declare("gradus_returned"),
                      exit.value ? " = " + result.text : "");
        locals_.write_exit(out_);
        callee_.write_exit(out_, exit.first_postcondition);
        out_.add(has_result ? "return gradus_returned;" : "return;");
        out_.close();
    }

    void write_unreachable(const ir::Unreachable& end) {
        context_.counters.count(out_, end.obligation);
        if (context_.is_checked(end.obligation))
            out_.line("gradus_fail(GRADUS_SITE({}));", context_.site_of(*end.obligation));
        else
            out_.add(end.obligation ? "__builtin_unreachable();" : "__builtin_trap();");
    }

    Context& context_;
    const ir::Function& function_;
    const ir::Body& body_;
    Code out_;
    Names names_;
    Callee callee_;
    Locals locals_;
    Temporaries temporaries_;
    ExpressionPrinter printer_;
    AnnotationWriter annotations_;
    BriefingWriter briefings_;
    std::vector<std::pair<const ir::Variable*, const ir::Variable*>> changed_parameters_;
};

} // namespace

void write_body(Context& context, Code& out, const ir::Function& function) {
    BodyWriter(context, function).write_function(out);
}

} // namespace gradus::instrument
