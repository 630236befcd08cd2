// The parts of an initialiser, for static objects and locals alike.
#pragma once

#include <cstdint>
#include <functional>

namespace clang {
class Expr;
class FieldDecl;
class InitListExpr;
} // namespace clang

namespace gradus::frontend {

/// Whether this element of a list is left out by the user.
bool is_omitted(const clang::Expr* element);

/// The initialiser without parentheses, and without braces that enclose just a scalar or a string.
const clang::Expr& without_wrappers(const clang::Expr& initializer);

/// Visits the members of a struct or union for which the list has a value, in order.
void for_each_member(const clang::InitListExpr& list,
                     const std::function<void(const clang::FieldDecl&, const clang::Expr&)>& visit);

/// Visits the elements of an array or a vector for which the list has a value, each with its index.
void for_each_element(const clang::InitListExpr& list,
                      const std::function<void(uint64_t, const clang::Expr&)>& visit);

} // namespace gradus::frontend
