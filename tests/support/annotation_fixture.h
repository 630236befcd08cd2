// A small C file's worth of names, made without Clang, to read annotations against.
#pragma once

#include "frontend/annotation/annotation.h"
#include "ir/print.h"

#include <gmock/gmock.h>

namespace gradus::frontend::annotation {

class FakeScope : public Scope {
public:
    Meaning find(const std::string& name) override { return names.contains(name) ? names[name] : Meaning(); }
    const ir::Type* find_tag(const std::string& name) override {
        return tags.contains(name) ? tags[name] : nullptr;
    }

    std::map<std::string, Meaning> names;
    std::map<std::string, const ir::Type*> tags;
};

/// struct node { int value; struct node* next; union { short half; }; unsigned flag : 1; int cells[4]; };
/// typedef struct node Node;  enum { RED = 2 };  int total, table[4];  int rand();
/// int f(int x, int y, unsigned u, struct node* p, struct node* q, int* a, char* s, double d, struct node n)
/// { int local; ... }
class AnnotationTest : public testing::Test {
protected:
    using Kind = ir::Type::Kind;

    AnnotationTest() {
        ir::Types& types = module.types;
        const ir::Type* integer = types.integer(32, true);
        const ir::Type* half = types.add({.kind = Kind::Record,
                                          .size = 2,
                                          .is_union = true,
                                          .fields = {{"half", types.integer(16, true), 0, 2, 2}}});
        ir::Type* node =
            types.add({.kind = Kind::Record, .size = 40, .alignment = 8, .prefix = "struct node "});
        const ir::Type* link = types.pointer_to(node);
        node->fields = {{"value", integer, 0, 4, 8},
                        {"next", link, 8, 8, 8},
                        {"", half, 16, 2, 2},
                        {"flag", types.integer(32, false), 18, 1, 2, 1},
                        {"cells", types.array_of(integer, 4), 20, 16, 20}};
        scope.tags["node"] = node;
        scope.names["Node"] = node;
        scope.names["RED"] = Scope::Enumerator{2};
        scope.names["rand"] = &c_function;
        c_function.result = function.result = integer;
        add("total", integer, ir::Storage::Global);
        add("table", types.array_of(integer, 4), ir::Storage::Global);
        function.contract.parameters = {
            add("x", integer),
            add("y", integer),
            add("u", types.integer(32, false)),
            add("p", link),
            add("q", link),
            add("a", types.pointer_to(integer)),
            add("s", types.pointer_to(types.integer(8, true))),
            add("d", types.add({.kind = Kind::Float, .size = 8, .prefix = "double "})),
            add("n", node)};
        function.contract.result = add("\\result", integer);
        entry_scope = scope;
        add("local", integer);
    }

    const ir::Variable* add(const std::string& name, const ir::Type* type,
                            ir::Storage storage = ir::Storage::Register) {
        const ir::Variable* variable =
            &module.variables.emplace_back(ir::Variable{name, name, type, storage});
        scope.names[name] = variable;
        return variable;
    }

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

    ir::SourceFiles files;
    ir::Module module;
    ir::Diagnostics diagnostics;
    Reader reader{module, diagnostics};
    FakeScope scope, entry_scope;
    ir::Function function{.name = "f", .source_name = "f"};
    ir::Function c_function{.name = "rand", .source_name = "rand"};
};

using Examples = std::vector<std::pair<std::string, std::string>>;

} // namespace gradus::frontend::annotation
