#include "pbt/generate/derivation.h"
#include "pbt/generate/generate.h"

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>

namespace gradus::pbt {

Mutant generate_from(const Grammar& shapes, const std::string& root, Dice& dice) {
    // A claim that is nearly true fails on few inputs, and a run costs far less than a verification.
    constexpr size_t input_count = 24;
    Derivation derivation(shapes, dice);
    Mutant mutant{.text = derivation.with_declarations(derivation.expand("$" + root + "\n")),
                  .inputs = std::vector<Words>(input_count),
                  .history = {"shapes"}};
    for (Words& input : mutant.inputs)
        boost::split(input, derivation.expand("$input"), boost::is_space());
    return mutant;
}

Mutant generate_closed(const Grammar& shapes, Dice& dice) {
    return {.text = Derivation(shapes, dice).expand("$closed\n"),
            .dialect = ir::Dialect::C0,
            .inputs = {{}},
            .history = {"shapes"}};
}

} // namespace gradus::pbt
