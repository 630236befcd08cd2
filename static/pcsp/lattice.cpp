#include "static/pcsp/lattice.h"

#include "static/smt/flag.h"

#include <algorithm>

namespace gradus::pcsp {
namespace {

using Matrix = std::vector<Point>;

void subtract_multiple(Point& row, const Integer& factor, const Point& other) {
    if (factor != 0)
        for (size_t i = 0; i < row.size(); ++i)
            row[i] -= factor * other[i];
}

/// Euclid's algorithm on one entry of two vectors. It leaves a 0 there in the second.
void clear_entry(Point& kept, Point& cleared, size_t entry) {
    while (cleared[entry] != 0) {
        if (kept[entry] == 0 || cleared[entry] % kept[entry] != 0) {
            subtract_multiple(kept, kept[entry] / cleared[entry], cleared);
            std::swap(kept, cleared);
        } else {
            subtract_multiple(cleared, cleared[entry] / kept[entry], kept);
        }
    }
}

/// Independent linear forms, and for each a number whose multiples are the values that it takes on the
/// lattice. That is the diagonal of Smith's normal form, though not in its order.
std::vector<std::pair<Point, Integer>> diagonalise(const Matrix& basis, size_t dimension) {
    // A column for each form: its value on each vector of the basis, and then its coefficients.
    const size_t rank = basis.size();
    Matrix columns(dimension, Point(rank + dimension));
    for (size_t column = 0; column < dimension; ++column) {
        for (size_t row = 0; row < rank; ++row)
            columns[column][row] = basis[row][column];
        columns[column][rank + column] = 1;
    }
    for (size_t pivot = 0; pivot < rank; ++pivot) {
        for (bool is_diagonal = false; !is_diagonal;) {
            for (size_t column = pivot + 1; column < dimension; ++column)
                clear_entry(columns[pivot], columns[column], pivot);
            is_diagonal = true;
            for (size_t row = pivot + 1; row < rank && is_diagonal; ++row) {
                const Integer factor = columns[pivot][row] / columns[pivot][pivot];
                is_diagonal = columns[pivot][row] == factor * columns[pivot][pivot];
                for (Point& column : columns) {
                    column[row] -= factor * column[pivot];
                    if (!is_diagonal)
                        std::swap(column[row], column[pivot]);
                }
            }
        }
    }
    std::vector<std::pair<Point, Integer>> forms;
    forms.reserve(dimension);
    for (size_t i = 0; i < dimension; ++i)
        forms.emplace_back(Point(columns[i].begin() + static_cast<long>(rank), columns[i].end()),
                           i < rank ? abs(columns[i][i]) : Integer(0));
    return forms;
}

size_t last_entry(const Point& row) {
    size_t last = row.size() - 1;
    while (row[last] == 0)
        --last;
    return last;
}

/// Over the rationals, until no equality has another's last coordinate in it.
void reduce_equalities(Matrix& equalities) {
    for (Point& pivot_row : equalities) {
        const size_t pivot = last_entry(pivot_row);
        for (Point& row : equalities) {
            if (&row == &pivot_row || row[pivot] == 0)
                continue;
            const Integer factor = row[pivot];
            Integer divisor;
            for (size_t i = 0; i < row.size(); ++i) {
                row[i] = row[i] * pivot_row[pivot] - factor * pivot_row[i];
                divisor = gcd(divisor, abs(row[i]));
            }
            for (Integer& entry : row)
                entry /= divisor;
        }
    }
}

/// Makes the form of a congruence as plain as the equalities and the modulus allow.
void simplify_congruence(Point& form, const Integer& modulus, const Matrix& equalities) {
    for (const Point& equality : equalities)
        if (const size_t pivot = last_entry(equality); abs(equality[pivot]) == 1)
            subtract_multiple(form, form[pivot] * equality[pivot], equality);
    for (Integer& entry : form)
        entry -= smt::floor_divide(entry + (modulus - 1) / 2, modulus) * modulus;
    if (const auto first = std::ranges::find_if(form, [](const Integer& entry) { return entry != 0; });
        first != form.end() && *first < 0)
        for (Integer& entry : form)
            entry = -entry;
}

} // namespace

Lattice::Lattice(std::span<const Term> parameters) {
    for (size_t i = 0; i < parameters.size(); ++i) {
        if (!smt::is_flag(parameters[i])) {
            coordinates_.push_back(parameters[i]);
            positions_.push_back(i);
        }
    }
    basis_.resize(positions_.size());
}

void Lattice::add(const Point& point) {
    Point vector;
    for (const size_t position : positions_)
        vector.push_back(point[position]);
    if (!origin_) {
        origin_ = std::move(vector);
        return;
    }
    subtract_multiple(vector, 1, *origin_);
    for (size_t i = 0; i < vector.size(); ++i) {
        if (vector[i] == 0)
            continue;
        basis_[i].resize(vector.size());
        clear_entry(basis_[i], vector, i);
    }
    // Hermite's normal form keeps the entries small.
    for (size_t i = 0; i < basis_.size(); ++i)
        for (size_t above = 0; above < i && !basis_[i].empty(); ++above)
            if (!basis_[above].empty())
                subtract_multiple(basis_[above], basis_[above][i] / basis_[i][i], basis_[i]);
}

std::vector<Term> Lattice::facts(const Integer& period) const {
    Matrix basis;
    std::ranges::copy_if(basis_, std::back_inserter(basis), [](const Point& row) { return !row.empty(); });
    std::vector<std::pair<Point, Integer>> forms = diagonalise(basis, coordinates_.size());
    Matrix equalities;
    for (const auto& [form, step] : forms)
        if (step == 0)
            equalities.push_back(form);
    reduce_equalities(equalities);

    const auto term_and_value = [&](const Point& form) {
        std::pair<Term, Integer> both = {coordinates_[0]->terms->number(0), 0};
        for (size_t i = 0; i < form.size(); ++i)
            if (form[i] != 0)
                both = {both.first + coordinates_[i] * form[i], both.second + (*origin_)[i] * form[i]};
        return both;
    };
    std::vector<Term> facts;
    for (const Point& equality : equalities) {
        const auto [term, value] = term_and_value(equality);
        facts.push_back(equal(term, value));
    }
    for (auto& [form, step] : forms) {
        const Integer modulus = gcd(step, period);
        if (step == 0 || modulus == 1)
            continue;
        simplify_congruence(form, modulus, equalities);
        const auto [term, value] = term_and_value(form);
        facts.push_back(equal(modulo(term, modulus), smt::modulo(value, modulus)));
    }
    return facts;
}

} // namespace gradus::pcsp
