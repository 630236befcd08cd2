#include "pbt/lattice/paths.h"

#include <random>

namespace gradus::lattice {

Path sample_path(const std::vector<Element>& elements, uint64_t seed, unsigned number) {
    std::vector<size_t> ready;
    std::vector<size_t> missing(elements.size());
    std::vector<std::vector<size_t>> dependants(elements.size());
    for (size_t index = 0; index < elements.size(); ++index) {
        missing[index] = elements[index].prerequisites.size();
        if (missing[index] == 0)
            ready.push_back(index);
        for (const size_t prerequisite : elements[index].prerequisites)
            dependants[prerequisite].push_back(index);
    }

    std::seed_seq seeds{seed, seed >> 32, uint64_t{number}};
    std::mt19937_64 random(seeds);
    Path path;
    while (!ready.empty()) {
        // The standard fixes what an engine gives, but not what a distribution makes of it.
        std::swap(ready[random() % ready.size()], ready.back());
        path.push_back(ready.back());
        ready.pop_back();
        for (const size_t dependant : dependants[path.back()])
            if (--missing[dependant] == 0)
                ready.push_back(dependant);
    }
    return path;
}

Subset subset_at(const Path& path, size_t step) {
    Subset kept(path.size());
    for (size_t index = 0; index < step; ++index)
        kept[path[index]] = true;
    return kept;
}

std::vector<size_t> spaced_steps(size_t last, size_t count) {
    count = std::min(count, last + 1);
    if (count == 1)
        return {last};
    std::vector<size_t> steps(count);
    for (size_t index = 0; index < count; ++index)
        steps[index] = (index * last + (count - 1) / 2) / (count - 1);
    return steps;
}

} // namespace gradus::lattice
