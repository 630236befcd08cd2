#pragma once

#include "pbt/lattice/specification.h"

namespace gradus::lattice {

/// Every element once, in the order of adding them. Step `n` of a path has the first `n`.
using Path = std::vector<size_t>;

/// Each step adds one of the elements whose prerequisites are present, all being as likely. The path depends
/// on the two numbers alone.
Path sample_path(const std::vector<Element>& elements, uint64_t seed, unsigned number);

Subset subset_at(const Path& path, size_t step);

/// Up to `count` evenly spaced steps from 0 to `last`. A single one is the last.
std::vector<size_t> spaced_steps(size_t last, size_t count);

} // namespace gradus::lattice
