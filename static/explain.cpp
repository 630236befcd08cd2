#include "static/explain.h"

#include "static/counterexample.h"

#include <fmt/format.h>

#include <algorithm>

namespace gradus::verifier {
namespace {

using Kind = ir::ObligationKind;
using Cause = Failure::Cause;

/// Why bytes or a right are not held, in a counterexample.
struct Lack {
    enum class Reason { NeverHeld, Null, Departed, LentToLoop, Borrowed, NamedTwice, OutOfBounds };
    Reason reason = Reason::NeverHeld;
    const Departure* departure = nullptr;
};

Lack find_lack(const Context& context, const Case& unproved, const smt::Model& model) {
    const Resource& missing = *unproved.failure.missing;
    if (std::holds_alternative<Folded>(missing))
        return {};
    const auto* wanted = std::get_if<Bytes>(&missing);
    const Term start = wanted != nullptr ? wanted->start : std::get<Right>(missing).block;
    const Integer& address = model.value(start);
    const auto contains = [&](Term first, Term size) {
        return model.value(first) <= address && address < model.value(first) + model.value(size);
    };

    if (address >= 0 && address < ir::lowest_address)
        return {Lack::Reason::Null};
    for (const Chunk& chunk : unproved.heap) {
        const auto* held = std::get_if<Bytes>(&chunk.resource);
        if (wanted == nullptr || held == nullptr || !model.holds(chunk.guard) ||
            !contains(held->start, held->size))
            continue;
        if (unproved.failure.need == Need::Write && chunk.tenure.borrower != nullptr)
            return {Lack::Reason::LentToLoop};
        if (unproved.failure.need == Need::Write && chunk.tenure.permission == Permission::Loan)
            return {Lack::Reason::Borrowed};
        const bool has_all = model.holds(wanted->start + wanted->size <= held->start + held->size);
        if (has_all && is_of_annotation(unproved.obligation.kind) && !unproved.failure.is_read_in_formula &&
            chunk.tenure.is_exclusive)
            return {Lack::Reason::NamedTwice};
    }
    for (const Departure& departure : context.state.departures)
        if (model.holds(departure.guard) && contains(departure.start, departure.size))
            return {Lack::Reason::Departed, &departure};
    const auto is_its_array = [&](const Chunk& chunk) {
        return wanted != nullptr && may_index(chunk.resource, missing) && model.holds(chunk.guard) &&
               !(std::get<Bytes>(chunk.resource).size.constant() &&
                 distance(start, std::get<Bytes>(chunk.resource).start));
    };
    return {std::ranges::any_of(unproved.heap, is_its_array) ? Lack::Reason::OutOfBounds
                                                             : Lack::Reason::NeverHeld};
}

class Explainer {
public:
    Explainer(Context& context, const Case& unproved)
        : context_(context), case_(unproved), obligation_(unproved.obligation), failure_(unproved.failure),
          ruling_(unproved.ruling) {}

    ir::Diagnostic explain() {
        const bool is_undecided = failure_.cause == Cause::Undecided && !ruling_.is_refuted;
        const bool is_unmodelled = failure_.cause == Cause::Unmodelled && !ruling_.is_refuted;
        diagnostic_.severity =
            ruling_.is_error || ruling_.is_forbidden ? ir::Severity::Error : ir::Severity::Warning;
        diagnostic_.id = is_undecided    ? "undecided"
                         : is_unmodelled ? "unmodelled"
                                         : std::string(to_string(obligation_.kind));
        diagnostic_.location = obligation_.location;

        std::optional<Counterexample> example;
        if (failure_.model && !is_unmodelled && !is_undecided) {
            example.emplace(failure_);
            if (ruling_.is_error || ruling_.is_forbidden)
                example->simplify(context_, case_.parameters);
            if (failure_.missing)
                lack_ = find_lack(context_, case_, example->model());
        }
        diagnostic_.message = (example ? accusation() : excuse()) + consequence();
        if (obligation_.related.file != nullptr)
            diagnostic_.notes.push_back(
                {ir::Note::Kind::Note, obligation_.related_text, obligation_.related});
        if (example)
            add_evidence(*example);
        if (std::string advice = hint(); !advice.empty())
            diagnostic_.notes.push_back({ir::Note::Kind::Hint, std::move(advice)});
        return std::move(diagnostic_);
    }

private:
    [[nodiscard]] const char* mood(const char* certain, const char* possible) const {
        return ruling_.is_refuted ? certain : possible;
    }

    /// Such as "the precondition 'n > 0'".
    [[nodiscard]] std::string subject() const {
        const auto named = [&](const char* noun) {
            return fmt::format("the {} '{}'", noun, obligation_.text);
        };
        switch (obligation_.kind) {
        case Kind::Requires:
            return named("precondition");
        case Kind::Ensures:
            return named("postcondition");
        case Kind::Invariant:
            return named("invariant");
        case Kind::Assert:
            return named("assertion");
        case Kind::Unfold:
            return named("instance");
        case Kind::Decreases:
            return named("measure");
        case Kind::Ghost:
            return named("ghost expression");
        case Kind::Fold:
        case Kind::Predicate:
            return named("conjunct");
        default:
            return fmt::format("the {} check of '{}'", to_string(obligation_.kind), obligation_.text);
        }
    }

    /// What is wrong with something that is not held, to follow its name.
    [[nodiscard]] std::string lack_phrase() const {
        switch (lack_.reason) {
        case Lack::Reason::Null:
            return mood("is reached through a null pointer", "may be reached through a null pointer");
        case Lack::Reason::LentToLoop:
        case Lack::Reason::Borrowed:
            return "is only on loan here";
        case Lack::Reason::NamedTwice:
            return mood("overlaps an earlier conjunct", "may overlap an earlier conjunct");
        case Lack::Reason::OutOfBounds:
            return mood("is out of bounds", "may be out of bounds");
        case Lack::Reason::Departed:
            if (lack_.departure->reason == Departure::Reason::GivenAway)
                return "has been given away";
            return lack_.departure->reason == Departure::Reason::Freed
                       ? mood("has been freed", "may have been freed")
                       : mood("is out of scope", "may be out of scope");
        default:
            return "is not known to be owned";
        }
    }

    /// What is wrong with a conjunct, to follow its name.
    [[nodiscard]] std::string conjunct_phrase() const {
        if (failure_.is_read_in_formula)
            return fmt::format("reads '{}', which {}", failure_.subject, lack_phrase());
        if (failure_.is_undefined)
            return mood("divides by zero or shifts out of range", "may divide by zero or shift out of range");
        if (failure_.missing && lack_.reason != Lack::Reason::NeverHeld)
            return "names memory that " + lack_phrase();
        if (failure_.missing)
            return "is not known to be held";
        return mood("does not hold", "may not hold");
    }

    [[nodiscard]] std::string accusation() const {
        const auto quoted = [&](const std::string& phrase) {
            return fmt::format("'{}' {}", obligation_.text, phrase);
        };
        switch (obligation_.kind) {
        case Kind::Ownership:
            if (failure_.subject.empty() || failure_.is_read_in_formula)
                return fmt::format("the call needs '{}', which {}", obligation_.text, conjunct_phrase());
            return quoted(failure_.subject == obligation_.text
                              ? lack_phrase()
                              : fmt::format("needs '{}', which {}", failure_.subject, lack_phrase()));
        case Kind::Free:
            return quoted(lack_.reason == Lack::Reason::Departed
                              ? "frees a block that " + lack_phrase()
                              : "is not known to have the right to free the block");
        case Kind::Index:
            return quoted(mood("is out of bounds", "may be out of bounds"));
        case Kind::Division:
            return quoted(
                mood("divides by zero, or the minimum by -1", "may divide by zero, or the minimum by -1"));
        case Kind::Overflow:
            return quoted(mood("overflows", "may overflow"));
        case Kind::Shift:
            return quoted(mood("shifts by an amount out of range", "may shift by an amount out of range"));
        case Kind::Unreachable:
            return quoted("may be reached");
        case Kind::Decreases:
            return subject() +
                   mood(" is negative or does not decrease", " may be negative or may not decrease");
        case Kind::Ghost:
            return subject() + " " +
                   (failure_.is_read_in_formula ? conjunct_phrase()
                                                : mood("cannot be evaluated", "may be undefined"));
        default:
            return subject() + " " +
                   (failure_.inner ? mood("does not hold", "may not hold") : conjunct_phrase());
        }
    }

    [[nodiscard]] std::string excuse() const {
        const char* usual = failure_.cause == Cause::Undecided
                                ? "the solver ran out of its budget"
                                : "it depends on something that is not modelled";
        return fmt::format("{} is not proved: {}", subject(), failure_.why.empty() ? usual : failure_.why);
    }

    [[nodiscard]] const char* consequence() const {
        if (ruling_.is_error)
            return "";
        if (ruling_.is_forbidden)
            return "; --strict allows no run-time check";
        return mood("; its check fails whenever it is reached", "; it stays a run-time check");
    }

    void add_evidence(Counterexample& example) {
        const std::string values =
            example.describe(failure_.sightings, ruling_.is_error ? case_.parameters : Bindings());
        if (failure_.inner) {
            const std::string inner_values = example.describe(failure_.inner->sightings);
            diagnostic_.notes.push_back({ir::Note::Kind::Note,
                                         fmt::format("in '{}', '{}' {}{}{}", failure_.inner->predicate->name,
                                                     failure_.inner->conjunct->text, conjunct_phrase(),
                                                     inner_values.empty() ? "" : ", where ", inner_values),
                                         failure_.inner->conjunct->location});
        }
        if (lack_.departure != nullptr) {
            static constexpr std::array events = {"freed here", "its lifetime ended here",
                                                  "given away here, and not given back"};
            diagnostic_.notes.push_back({ir::Note::Kind::Note,
                                         events.at(static_cast<size_t>(lack_.departure->reason)),
                                         lack_.departure->location});
        }
        if (!values.empty())
            diagnostic_.notes.push_back({ir::Note::Kind::Counterexample, values});
    }

    /// Whether the address is that of something held, but for being null.
    [[nodiscard]] bool is_held_unless_null() const {
        const auto* wanted = std::get_if<Bytes>(&*failure_.missing);
        return wanted != nullptr && std::ranges::any_of(case_.heap, [&](const Chunk& chunk) {
                   if (const auto* instance = std::get_if<Folded>(&chunk.resource))
                       return std::ranges::any_of(instance->arguments, [&](Term argument) {
                           return !argument.constant() && distance(wanted->start, argument);
                       });
                   const auto* held = std::get_if<Bytes>(&chunk.resource);
                   return held != nullptr && !chunk.guard.is_true() && distance(wanted->start, held->start);
               });
    }

    [[nodiscard]] std::string ownership_hint() const {
        const std::string needed = failure_.is_read_in_formula ? "acc(" + failure_.subject + ")"
                                   : failure_.inner || obligation_.kind == Kind::Fold ? ""
                                   : obligation_.kind == Kind::Free ? "freeable(" + failure_.subject + ")"
                                   : failure_.subject.empty()       ? obligation_.text
                                                                    : "acc(" + failure_.subject + ")";
        if (lack_.reason == Lack::Reason::Null && is_held_unless_null())
            return "test the pointer for NULL first, or require that it is not NULL";
        if (lack_.reason == Lack::Reason::Borrowed)
            return "'readable' only lends for reading, and constants are never written; ask for 'acc' "
                   "instead";
        if (lack_.reason == Lack::Reason::OutOfBounds)
            return ruling_.is_refuted ? ""
                                      : "test the index first, or bound it in a contract or an invariant";
        if (ruling_.is_refuted || needed.empty() || lack_.reason == Lack::Reason::Departed ||
            lack_.reason == Lack::Reason::NamedTwice)
            return "";
        if (lack_.reason == Lack::Reason::LentToLoop)
            return fmt::format("add '{}' to the loop's invariant, or begin the invariant with '? &&'",
                               needed);
        if (failure_.is_framing)
            return fmt::format("add '{}' before it, or begin the clause with '? &&'", needed);
        return fmt::format("add '{}' to 'requires', or begin that clause with '? &&'", needed);
    }

    [[nodiscard]] std::string hint() const {
        if (obligation_.kind == Kind::Overflow && !ruling_.is_imprecise)
            return "bound the operands in a contract or an invariant, or pass -fwrapv if the code means to "
                   "wrap";
        if (!ruling_.is_error)
            return "";
        if (failure_.missing)
            return ownership_hint();
        if (ruling_.is_refuted || failure_.is_undefined)
            return "";
        return "strengthen the contract or invariant that leads here, or begin it with '? &&'";
    }

    Context& context_;
    const Case& case_;
    const ir::Obligation& obligation_;
    const Failure& failure_;
    const Ruling& ruling_;
    Lack lack_;
    ir::Diagnostic diagnostic_;
};

} // namespace

ir::Diagnostic explain(Context& context, const Case& unproved) {
    return Explainer(context, unproved).explain();
}

} // namespace gradus::verifier
