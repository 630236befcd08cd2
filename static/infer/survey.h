// Which functions and loops of a module inference may annotate, and which are worth it.
#pragma once

#include "static/infer/guess.h"
#include "static/infer/infer.h"

#include <map>

namespace gradus::infer {

using Functions = std::vector<const ir::Function*>;

struct OpenLoop {
    Site site;
    ir::BlockId head;
};

struct Openings {
    bool has_requires = false, has_ensures = false;
    /// Every call of it is in this module, so its `requires` can be proved.
    bool is_closed = false;
    /// It has no contract at all, so one with a precise `requires` may be given to it.
    bool is_bare = false;
    bool is_keeper = false; ///< Its callers keep what they hold, unless its contract comes to name that.
    /// It gets only memory that needs no fact to prove it, and facts that are plainly inductive.
    bool is_hasty = false;
    std::set<size_t> loops;
};

class Survey {
public:
    Survey(const Task& task, Purpose purpose);

    /// These take and give the functions of any reading of the module.
    [[nodiscard]] const Openings& openings(const ir::Function& function) const {
        return openings(function.source_name);
    }
    [[nodiscard]] const Openings& openings(const std::string& function) const;
    [[nodiscard]] std::vector<OpenLoop> loops_of(const ir::Function& function) const;
    /// Those that have or bear on a remaining check, and are not too long.
    [[nodiscard]] Functions subjects(const ir::Module& module) const;

    /// Whether any check of a clause remains. Few others rest on what is in an array.
    [[nodiscard]] bool has_checked_clause() const { return has_checked_clause_; }

    /// Past the longest chain of calls from it to a function that calls none. A cycle counts as one function.
    [[nodiscard]] size_t height(const ir::Function& function) const {
        return heights_.at(function.source_name);
    }
    [[nodiscard]] const std::set<std::string>& callers(const std::string& function) const {
        return callers_.at(function);
    }

private:
    void choose_pace(const Functions& subjects);

    std::map<std::string, Openings> openings_; ///< Of the subjects.
    bool has_checked_clause_ = false;
    std::map<std::string, size_t> heights_;
    std::map<std::string, std::set<std::string>> callers_;
};

/// Calls `visit` on each call in the body, with its block and its place in that.
void for_each_call(const ir::Body& body,
                   const std::function<void(const ir::Call&, ir::BlockId, size_t)>& visit);

/// The heads of the loops that the user wrote, in source order.
std::vector<ir::BlockId> loop_heads(const ir::Body& body);

/// The clauses of the loop with this head. Null if it has none.
const ir::Loop* clauses_at(const ir::Body& body, ir::BlockId head);

} // namespace gradus::infer
