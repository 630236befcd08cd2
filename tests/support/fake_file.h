// A small C file's worth of names, made without Clang, to read annotations against.
#pragma once

#include "frontend/annotation/annotation.h"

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
struct FakeFile {
    using Kind = ir::Type::Kind;

    FakeFile() {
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

    ir::SourceFiles files;
    ir::Module module;
    ir::Diagnostics diagnostics;
    Reader reader{module, diagnostics};
    FakeScope scope, entry_scope;
    ir::Function function{.name = "f", .source_name = "f"};
    ir::Function c_function{.name = "rand", .source_name = "rand"};
};

} // namespace gradus::frontend::annotation
