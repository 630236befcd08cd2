#pragma once

#include "ir/print.h"
#include "tests/support/fake_file.h"

#include <gmock/gmock.h>

namespace gradus::frontend::annotation {

class AnnotationTest : public testing::Test, protected FakeFile {
protected:
    std::vector<RawClause> split(const std::string& comment, ir::Dialect dialect = ir::Dialect::C) {
        const ir::SourceFile& file = files.emplace_back(ir::SourceFile{"test.c", comment});
        return split_comment(file.text, {&file, 1, 1}, dialect, diagnostics);
    }

    std::vector<RawClause> clauses(const std::string& text) { return split("/*@ " + text + " @*/"); }

    void define(const std::string& text) {
        const std::vector<RawClause> all = clauses(text);
        for (const RawClause& clause : all)
            reader.declare(clause, entry_scope);
        for (const RawClause& clause : all)
            reader.define(clause, entry_scope);
        reader.finish_definitions();
    }

    ir::Contract contract(const std::string& text) {
        ir::Contract read{.parameters = function.contract.parameters, .result = function.contract.result};
        reader.read_contract(clauses(text), entry_scope, read);
        return read;
    }

    ir::Clause assertion(const std::string& formula) {
        return reader.read_statement(clauses("assert " + formula + ";").at(0), scope, entry_scope);
    }

    /// The diagnostics since the last call, one a line, each with its notes.
    std::string messages() {
        std::string all;
        for (const ir::Diagnostic& diagnostic : std::exchange(diagnostics, {})) {
            all +=
                (diagnostic.severity == ir::Severity::Error ? "error: " : "warning: ") + diagnostic.message;
            for (const ir::Note& note : diagnostic.notes)
                all += " | " + note.message;
            all += "\n";
        }
        return all;
    }

    /// The clause as the module's printer shows it, or the diagnostics if there are any.
    std::string shape(const ir::Clause& clause) {
        if (!diagnostics.empty())
            return messages();
        ir::Module shown;
        shown.predicates.push_back({.body = clause});
        const std::string line = to_string(shown);
        const size_t start = line.find("= ") + 2;
        return line.substr(start, line.size() - start - 1);
    }

    std::string shape(const std::string& formula) { return shape(assertion(formula)); }
};

using Examples = std::vector<std::pair<std::string, std::string>>;

} // namespace gradus::frontend::annotation
