// Small operations on terms that the whole solver shares.
#pragma once

#include "static/pcsp/problem.h"
#include "static/smt/horn.h"

namespace gradus::pcsp {

using smt::Answer;
using smt::GroundAtom;
using smt::Op;
using Point = std::vector<Integer>;

/// Each once, however the conjunctions nest.
std::vector<Term> conjuncts_of(Term formula);

/// Each once, and an operand before the terms that have it.
std::vector<Term> parts_of(std::span<const Term> terms);

/// Those of their parts whose values settle all the others.
std::vector<Term> variables_of(std::span<const Term> roots);

/// Whether the term has at most this many parts, and all pass the test.
bool is_small_and_all(Term term, size_t most_parts, const std::function<bool(Term)>& test);

/// How hard it is to read.
size_t complexity(Term term);
void sort_simplest_first(std::vector<Term>& terms);

/// That the integers have these values.
Term is_at(smt::Terms& terms, std::span<const Term> integers, const Point& point);

smt::Model model_at(const Unknown& unknown, const Point& point);
Point values_in(const smt::Model& model, std::span<const Term> terms);

/// The conjunction of the facts of each unknown.
Solution conjoined(smt::Terms& terms, const Facts& facts);

} // namespace gradus::pcsp
