#include "pbt/lattice/size.h"

#include "frontend/annotation/lexer.h"
#include "pbt/lattice/refusal.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::lattice {
namespace {

using frontend::annotation::Span;
using frontend::annotation::Token;

/// The tokens of `rest` up to the end of an initialiser.
Span initialiser(Span rest) {
    int depth = 0;
    return {rest.begin(), std::ranges::find_if(rest, [&](const Token& token) {
                depth += static_cast<int>(token.text == "(" || token.text == "{") -
                         static_cast<int>(token.text == ")" || token.text == "}");
                return depth == 0 && (token.text == "," || token.text == ";");
            })};
}

/// Of every `#define` without parameters, since only the preprocessor knows which of them counts.
std::vector<Span> macro_values(Span tokens, const std::string& name) {
    std::vector<Span> values;
    for (size_t at = 2; at + 1 < tokens.size(); ++at) {
        if (tokens[at].text != name || tokens[at - 1].text != "define" || tokens[at - 2].text != "#")
            continue;
        const Span rest = tokens.subspan(at + 1);
        const Span value(rest.begin(), std::ranges::find_if(rest, [&](const Token& token) {
                             return token.location.line != tokens[at].location.line;
                         }));
        if (!value.empty() && value[0].location.column != end_of(tokens[at]).column)
            values.push_back(value);
    }
    return values;
}

std::vector<Span> initial_values(const ir::Module& module, Span tokens, const std::string& name) {
    std::set<std::pair<unsigned, unsigned>> declared;
    for (const ir::Variable& variable : module.variables)
        if (variable.source_name == name && !variable.is_temporary && variable.location.file == module.file)
            declared.emplace(variable.location.line, variable.location.column);

    std::vector<Span> values;
    for (size_t at = 0; at + 2 < tokens.size(); ++at)
        if (tokens[at + 1].text == "=" &&
            declared.contains({tokens[at].location.line, tokens[at].location.column}))
            values.push_back(initialiser(tokens.subspan(at + 2)));
    if (values.size() > 1)
        throw Refusal(fmt::format("cannot set the size: lines {} and {} both initialise a variable '{}'",
                                  values[0][0].location.line, values[1][0].location.line, name));
    return values;
}

} // namespace

std::string with_size(const ir::Module& module, const std::string& name, uint64_t size) {
    const ir::SourceFile& file = *module.file;
    const std::vector<Token> tokens =
        frontend::annotation::tokenize(file.text, {&file, 1, 1}, module.dialect);
    std::vector<Span> values = macro_values(tokens, name);
    if (values.empty())
        values = initial_values(module, tokens, name);
    if (values.empty())
        throw Refusal(fmt::format("cannot set the size: '{}' has no macro or initialised variable '{}'; name "
                                  "one with --size-name",
                                  file.path, name));

    const std::vector<std::string_view> lines = file.lines();
    std::string text = file.text;
    for (auto value = values.rbegin(); value != values.rend(); ++value) {
        const ir::Location first = value->front().location;
        const ir::Location end = end_of(value->back());
        const std::string_view line = lines[first.line - 1];
        if (end.line != first.line || line.ends_with('\\'))
            throw Refusal(fmt::format("cannot set the size: the value on line {} takes more than one line",
                                      first.line));
        text.replace(static_cast<size_t>(line.data() - file.text.data()) + first.column - 1,
                     end.column - first.column, std::to_string(size));
    }
    return text;
}

} // namespace gradus::lattice
