// Adds to the IR what server.c needs: a caller for each function under test, the addresses of what an input
// may name, and a count of steps, which ends an endless loop at the same point on every machine.
#pragma once

#include "driver/test/linkage.h"

namespace gradus::driver::test {

class Harness {
public:
    /// Once for each module, and before `add_caller`.
    void add_hooks(ir::Module& module, const Linkage& linkage, const std::vector<std::string>& loose_ends);
    void add_caller(ir::Module& module, const ir::Function& function);
    /// Lets an input point to the function.
    void add_callback(ir::Module& module, ir::Function& function);

    std::map<const ir::Function*, int> callers;
    std::map<const void*, int> symbols;        ///< Of objects and callbacks.
    std::map<const ir::Function*, int> places; ///< Block `i` of the body has this number plus `i`.

private:
    int offer(ir::Module& module, const std::string& name);

    int symbol_count_ = 0, place_count_ = 0;
};

/// C that lets the program link though nothing defines the symbol.
std::string weak_declaration(const std::string& symbol);

} // namespace gradus::driver::test
