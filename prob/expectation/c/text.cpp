#include "prob/expectation/c/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace gradus::bounds {
namespace {

/// A run that waits at a head for the next pass has the head's number and this.
constexpr size_t waiting = 10'000;

std::string declaration(const Routine::Variable& variable) {
    return variable.name + (variable.type->is_integral() ? ": Int" : ": Real");
}

std::string indented(const std::string& code) {
    constexpr size_t max_depth = 12;
    std::istringstream lines(code);
    std::string text;
    size_t depth = 0;
    for (std::string line; std::getline(lines, line);) {
        depth -= line.starts_with('}') ? 1 : 0;
        text += std::string(4 * std::min(depth, max_depth), ' ') + line + '\n';
        depth += line.ends_with('{') ? 1 : 0;
    }
    return text;
}

} // namespace

Text::Text(const Routine& routine, const Claim& claim) : routine_(routine), claim_(claim) {
    std::vector marks(FirstPiece + routine.pieces.size(), Mark::Unseen);
    visit(FirstPiece, marks);
    std::ranges::reverse(order_);
    required_ = routine.precondition.text;
    for (const Routine::Variable& input : routine.inputs)
        required_ += " && " + within(input.name, *input.type);
    validity_ = required_ + " && paid' >= 0 && ticks' >= 0";
    for (const Routine::Variable& local : routine.locals)
        if (!local.is_temporary)
            validity_ += " && " + within(local.name, *local.type);
}

void Text::visit(size_t number, std::vector<Mark>& marks) {
    marks[number] = Mark::Open;
    for (const Piece::Line& line : piece(number).lines) {
        if (line.jump >= FirstPiece && marks[*line.jump] == Mark::Open)
            heads_.insert(*line.jump);
        else if (line.jump >= FirstPiece && marks[*line.jump] == Mark::Unseen)
            visit(*line.jump, marks);
    }
    marks[number] = Mark::Done;
    order_.push_back(number);
}

std::vector<const Piece::Head*> Text::heads() const {
    std::vector<const Piece::Head*> all;
    all.reserve(heads_.size());
    for (const size_t head : heads_)
        all.push_back(&piece(head).head);
    return all;
}

std::string Text::code_from(const std::vector<size_t>& starts, bool has_ticks) const {
    std::set<size_t> reached(starts.begin(), starts.end());
    std::string code;
    for (const size_t number : order_) {
        if (!reached.contains(number))
            continue;
        code += fmt::format("// {}\nif pc' == {} {{\n", piece(number).label, number);
        for (const auto& [text, jump] : piece(number).lines) {
            if (jump && !heads_.contains(*jump))
                reached.insert(*jump);
            if (jump)
                code += fmt::format("pc' = {}\n", *jump + (heads_.contains(*jump) ? waiting : 0));
            else if (has_ticks || !text.starts_with("tick "))
                code += text + '\n';
        }
        code += "} else {}\n";
    }
    return code;
}

/// With `is_assumed`, also what every run that gets there meets, for the rules that range over all states.
std::string Text::at_head(size_t head, bool is_assumed) const {
    const std::string is_there = fmt::format("pc' == {}", head + waiting);
    return is_assumed ? fmt::format("{} && {} && {}", is_there, validity_, piece(head).head.invariant)
                      : is_there;
}

std::string Text::by_head(const PerHead& value, const std::string& otherwise) const {
    std::string text;
    for (const size_t head : heads_)
        text += fmt::format("ite({}, {}, ", at_head(head, true), value(piece(head).head));
    return text + otherwise + std::string(heads_.size(), ')');
}

std::string Text::as_expectation(const std::string& real) {
    return fmt::format("nonneg({} - paid')", real);
}

std::string Text::final_value() const {
    const ir::Bound& bound = *claim_.bound;
    const std::string returned = fmt::format("[pc' == {}] * ({}{})", size_t{Returned},
                                             as_expectation("outcome'"), bound.is_probability ? " ⊓ 1" : "");
    return bound.is_upper && routine_.may_be_negative
               ? fmt::format("{} + ?(pc' == {})", returned, size_t{Negative})
               : returned;
}

std::string Text::procedure(const std::string& header, const std::string& rule, bool is_assumed,
                            bool has_ticks) const {
    std::string code =
        header +
        "{\nvar coin': Bool; var die': UInt; var index': Int; var value': Int; var ticks': Int = 0\n";
    for (const Routine::Variable& local : routine_.locals)
        code += fmt::format("var {} = 0\n", declaration(local));
    code += fmt::format("paid' = 0; outcome' = 0; pc' = {}\n", size_t{FirstPiece}) +
            code_from({FirstPiece}, has_ticks);
    if (heads_.empty())
        return code + "}\n";

    std::vector<std::string> guards;
    std::string dispatch;
    for (const size_t head : heads_) {
        guards.push_back(at_head(head, is_assumed));
        dispatch += head == *heads_.rbegin()
                        ? fmt::format("pc' = {}", head)
                        : fmt::format("if pc' == {} {{ pc' = {} }} else {{ ", head + waiting, head);
    }
    return code + fmt::format("{}\nwhile {} {{\n{}{}\n{}}}\n}}\n", rule, fmt::join(guards, " || "), dispatch,
                              std::string(heads_.size() - 1, '}'),
                              code_from({heads_.begin(), heads_.end()}, has_ticks));
}

std::string Text::file(const std::string& rule, bool is_assumed,
                       const std::vector<std::string>& unknowns) const {
    const ir::Bound& bound = *claim_.bound;
    std::string code = "domain C {\n" + std::string(phrase_functions);
    for (const std::string& array : routine_.arrays)
        code += fmt::format("func {}(i: Int): Int\n", array);
    for (const std::string& unknown : unknowns)
        code += fmt::format("func {}(): Int\n", unknown);
    code += "}\n\n";

    std::vector<std::string> inputs;
    std::ranges::transform(routine_.inputs, std::back_inserter(inputs), declaration);
    const std::string signature =
        fmt::format("({}) -> (pc': Int, outcome': Real, paid': Real)\n", fmt::join(inputs, ", "));
    const std::string claim = bound.is_upper
                                  ? fmt::format("coproc bound{}pre !?({})\npre nonneg({})\npost {}\n",
                                                signature, required_, routine_.limit, final_value())
                                  : fmt::format("proc bound{}pre ?({})\npre nonneg({})\npost {}\n", signature,
                                                required_, routine_.limit, final_value());
    code += procedure(claim, rule, is_assumed, true);
    if (bound.is_upper) {
        code += fmt::format("\nproc limit{}pre ?({})\npost ?({} >= 0)\n{{}}\n", signature, required_,
                            routine_.limit);
    } else if (routine_.may_be_negative) {
        const std::string is_negative = fmt::format("[pc' == {}]", size_t{Negative});
        code +=
            procedure(fmt::format("\ncoproc sign{}pre !?({})\npost {}\n", signature, required_, is_negative),
                      fmt::format("@invariant({})", is_negative), true, false);
    }
    return indented(code);
}

std::string Text::by_induction(unsigned passes, const PerHead& expectation,
                               const std::vector<std::string>& unknowns) const {
    return file(fmt::format("@k_induction({}, {})", passes, by_head(expectation, final_value())), true,
                unknowns);
}

std::string Text::by_stopping(const Integer& step) const {
    const std::string invariant =
        by_head([](const Piece::Head& head) { return as_expectation(head.expectation); }, final_value());
    // The last pass only finds that the loop ends.
    const std::string rank =
        by_head([](const Piece::Head& head) { return fmt::format("nonneg({}) + 1", head.rank); }, "0");
    return file(fmt::format("@ost({}, {}, {}, {})", invariant, rank, numeral(step), final_value()), true);
}

std::string Text::by_unrolling(unsigned passes, std::string_view terminator) const {
    return file(fmt::format("@unroll({}, {})", passes, terminator), false);
}

} // namespace gradus::bounds
