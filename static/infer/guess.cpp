#include "static/infer/guess.h"

#include <algorithm>

namespace gradus::infer {

void append(Guesses& guesses, Guesses more) {
    std::ranges::move(more, std::back_inserter(guesses));
}

Guesses guess_in_parallel(const verifier::Jobs& jobs, size_t count,
                          const std::function<Guesses(size_t)>& guess) {
    std::vector<Guesses> found(count);
    jobs.for_each(count, [&](size_t index) { found[index] = guess(index); });
    Guesses guesses;
    for (Guesses& each : found)
        append(guesses, std::move(each));
    return guesses;
}

std::map<Site, std::vector<size_t>> indices_by_site(const Guesses& guesses) {
    std::map<Site, std::vector<size_t>> by_site;
    for (size_t index = 0; index < guesses.size(); ++index)
        by_site[guesses[index].site].push_back(index);
    return by_site;
}

} // namespace gradus::infer
