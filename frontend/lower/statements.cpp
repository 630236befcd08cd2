#include "frontend/lower/lowering.h"
#include "ir/traversal.h"

#include <clang/AST/Attr.h>

namespace gradus::frontend {

using clang::Stmt;

struct Lowering::LoopParts {
    std::string_view keyword;
    const Stmt& whole;
    const Stmt& body;
    const clang::Expr* guard = nullptr;
    const Stmt* first = nullptr;
    const clang::Expr* step = nullptr;
};

void Lowering::statement(const Stmt& node) {
    if (!unit_.annotations.empty())
        assertions_before(node.getBeginLoc());
    if (const auto* expression = dyn_cast<clang::Expr>(&node))
        return expression_statement(*expression);

    switch (node.getStmtClass()) {
    case Stmt::NullStmtClass:
        return;
    case Stmt::CompoundStmtClass: {
        const Block block(*this);
        statements(cast<clang::CompoundStmt>(node), false);
        return;
    }
    case Stmt::DeclStmtClass:
        for (const clang::Decl* each : cast<clang::DeclStmt>(node).decls())
            declaration(*each);
        return;
    case Stmt::AttributedStmtClass:
        return attributed_statement(cast<clang::AttributedStmt>(node));
    case Stmt::IfStmtClass:
        return if_statement(cast<clang::IfStmt>(node));
    case Stmt::WhileStmtClass: {
        const auto& each = cast<clang::WhileStmt>(node);
        return loop({"while", node, *each.getBody(), each.getCond()});
    }
    case Stmt::DoStmtClass: {
        const auto& each = cast<clang::DoStmt>(node);
        return loop({"do", node, *each.getBody(), each.getCond()});
    }
    case Stmt::ForStmtClass: {
        const auto& each = cast<clang::ForStmt>(node);
        return loop({"for", node, *each.getBody(), each.getCond(), each.getInit(), each.getInc()});
    }
    case Stmt::SwitchStmtClass:
        return switch_statement(cast<clang::SwitchStmt>(node));
    case Stmt::CaseStmtClass:
    case Stmt::DefaultStmtClass:
        return switch_label(cast<clang::SwitchCase>(node));
    case Stmt::BreakStmtClass:
        return graph_.jump(break_targets_.back(), locate(node.getSourceRange()));
    case Stmt::ContinueStmtClass:
        return graph_.jump(continue_targets_.back(), locate(node.getSourceRange()));
    case Stmt::GotoStmtClass:
        return graph_.jump(label(*cast<clang::GotoStmt>(node).getLabel()), locate(node.getSourceRange()));
    case Stmt::IndirectGotoStmtClass:
        return computed_goto(cast<clang::IndirectGotoStmt>(node));
    case Stmt::LabelStmtClass:
        graph_.start(label(*cast<clang::LabelStmt>(node).getDecl()));
        return statement(*cast<clang::LabelStmt>(node).getSubStmt());
    case Stmt::ReturnStmtClass:
        return return_statement(cast<clang::ReturnStmt>(node));
    case Stmt::GCCAsmStmtClass:
        return assembly(cast<clang::GCCAsmStmt>(node));
    default:
        unit_.symbols.report_unsupported(node.getSourceRange(), "this kind of statement");
    }
}

ir::Expr Lowering::statements(const clang::CompoundStmt& block, bool is_expression) {
    // For the whole function, since C never demands that a product and a sum be fused.
    if (const clang::FPOptionsOverride pragmas = block.getStoredFPFeaturesOrDefault();
        pragmas.hasFPContractModeOverride() &&
        pragmas.getFPContractModeOverride() == clang::LangOptions::FPM_Off)
        function_.body->prologue.insert(0, "#pragma STDC FP_CONTRACT OFF\n");
    Expr result;
    for (const Stmt* each : block.body()) {
        if (!is_expression || each != block.getStmtExprResult()) {
            statement(*each);
            continue;
        }
        for (; const auto* labelled = dyn_cast<clang::LabelStmt>(each); each = labelled->getSubStmt()) {
            assertions_before(each->getBeginLoc());
            graph_.start(label(*labelled->getDecl()));
        }
        assertions_before(each->getBeginLoc());
        result = hold(value(*cast<clang::ValueStmt>(each)->getExprStmt()), site(*each));
    }
    assertions_before(block.getRBracLoc());
    return result;
}

void Lowering::assertions_before(clang::SourceLocation token) {
    for (const annotation::RawClause& raw : unit_.annotations.take_statements(token)) {
        const annotation::GhostCode code = unit_.reader.read_ghost_code(raw, scope_, entry_scope_);
        ghost_code(code);
        for (const ir::Variable* variable : code.in_scope_after)
            scope_.add_ghost(*variable);
    }
}

/// `assert ?`
void Lowering::assert_unknown(const ir::Location& location) {
    graph_.emit({ir::Assert{{&unit_.module.assertions.emplace_back()}}, location});
}

void Lowering::expression_statement(const clang::Expr& node) {
    const FullExpression whole(*this, node);
    discard(node);
}

void Lowering::controlling_expression(const clang::Expr& node, Target if_true, Target if_false) {
    const FullExpression whole(*this, node);
    branch(node, if_true, if_false);
}

void Lowering::attributed_statement(const clang::AttributedStmt& node) {
    if (clang::hasSpecificAttr<clang::MustTailAttr>(node.getAttrs())) {
        const auto& exit = cast<clang::ReturnStmt>(*node.getSubStmt());
        const auto& called = cast<clang::CallExpr>(*exit.getRetValue()->IgnoreParenImpCasts());
        if (called.getBuiltinCallee() == 0)
            return tail_call(called, locate(exit.getSourceRange()));
    }
    statement(*node.getSubStmt());
}

void Lowering::if_statement(const clang::IfStmt& node) {
    const ir::Location location = locate(node.getIfLoc());
    const Target then = graph_.add_block("then", location);
    const Target end = graph_.add_block("end_if", location);
    const Target otherwise =
        node.getElse() != nullptr ? graph_.add_block("else", locate(node.getElseLoc())) : end;
    controlling_expression(*node.getCond(), then, otherwise);
    graph_.join(then);
    statement(*node.getThen());
    if (node.getElse() != nullptr) {
        graph_.jump(end);
        graph_.join(otherwise);
        statement(*node.getElse());
    }
    graph_.join(end);
}

// first; EnterLoop
// head:  if (!guard) goto done; BeginPass; body
// next:  step; RepeatLoop; goto head
// done:  LeaveLoop
//
// `do` tests its guard in place of the step.
void Lowering::loop(const LoopParts& parts) {
    const Block block(*this);
    const ir::Location location = locate(parts.whole.getBeginLoc());
    const Clauses clauses = unit_.annotations.take_loop(parts.whole.getBeginLoc(), parts.body.getBeginLoc());
    if (parts.first != nullptr)
        statement(*parts.first);

    ir::Loop* loop = nullptr;
    annotation::Measure measure;
    if (!clauses.empty()) {
        loop = &unit_.module.loops.emplace_back(ir::Loop{.location = location});
        measure = unit_.reader.read_loop(clauses, scope_, entry_scope_, *loop);
        enter_loop(*loop);
    }
    Extent& extent = graph_.open();
    extent.loop = loop;

    const std::string keyword(parts.keyword);
    const bool tests_first = keyword != "do";
    const Target head = graph_.add_block(keyword, location);
    const Target pass = graph_.add_block(tests_first ? "body" : "again", location);
    const Target next = graph_.add_block("next", location);
    const Target done = graph_.add_block("end_" + keyword, location);
    const clang::SourceLocation body_start = parts.body.getBeginLoc();
    const bool is_written_out = parts.whole.getBeginLoc().isFileID() || body_start.isFileID();
    graph_.mark_loop_head(head, {is_written_out ? ir::Header{location, locate(body_start)} : ir::Header(),
                                 scope_.innermost_variables()});
    graph_.start(head);
    // The missing invariant is `?`, even if no way leads back and so no cycle shows it.
    if (loop == nullptr)
        assert_unknown(location);
    break_targets_.push_back(done);
    continue_targets_.push_back(next);
    // A compound literal in the header lasts as long as the loop. But a loop with a precise invariant may
    // be unable to write what it held in an earlier pass, so there it lasts for one.
    std::optional<Block> one_pass;
    if (loop != nullptr && loop->invariant.is_precise)
        one_pass.emplace(*this);
    if (tests_first)
        loop_guard(parts.guard, pass, done);
    if (measure.value)
        begin_pass(*loop, measure);
    statement(parts.body);
    graph_.join(next);
    if (parts.step != nullptr)
        expression_statement(*parts.step);
    if (!tests_first)
        loop_guard(parts.guard, pass, done);
    one_pass.reset();
    if (loop != nullptr && graph_.is_reachable())
        repeat_loop(*loop, measure);
    graph_.jump(head, location);
    break_targets_.pop_back();
    continue_targets_.pop_back();
    graph_.join(done);
}

/// Goes on in `pass`.
void Lowering::loop_guard(const clang::Expr* guard, Target pass, Target done) {
    if (guard == nullptr)
        return;
    controlling_expression(*guard, pass, done);
    graph_.join(pass);
}

void Lowering::switch_statement(const clang::SwitchStmt& node) {
    const ir::Location location = locate(node.getSwitchLoc());
    const Target end = graph_.add_block("end_switch", location);
    const Expr tested = value(*node.getCond());
    const Target origin = graph_.current();
    graph_.suspend();

    switches_.push_back({.value = tested, .otherwise = end});
    break_targets_.push_back(end);
    if (const auto* body = dyn_cast<clang::CompoundStmt>(node.getBody())) {
        // An assertion before the brace could never run, so it is left to attach to nothing.
        const Block block(*this);
        statements(*body, false);
    } else {
        statement(*node.getBody());
    }
    graph_.jump(end);
    break_targets_.pop_back();

    graph_.resume(origin);
    graph_.terminate({std::move(switches_.back()), location});
    switches_.pop_back();
    graph_.join(end);
}

void Lowering::switch_label(const clang::SwitchCase& node) {
    const auto* labelled = dyn_cast<clang::CaseStmt>(&node);
    const Target block =
        graph_.add_block(labelled != nullptr ? "case" : "default", locate(node.getKeywordLoc()));
    ir::Switch& choice = switches_.back();
    if (labelled == nullptr) {
        choice.otherwise = block;
    } else {
        const auto evaluate = [&](const clang::Expr& end) {
            return *constant_value(
                constant(choice.value->type, to_integer(end.EvaluateKnownConstInt(context_))));
        };
        const Integer low = evaluate(*labelled->getLHS());
        const Integer high = labelled->caseStmtIsGNURange() ? evaluate(*labelled->getRHS()) : low;
        if (low <= high)
            choice.cases.push_back({low, high, block});
    }
    graph_.start(block);
    statement(*node.getSubStmt());
}

void Lowering::return_statement(const clang::ReturnStmt& node) {
    const clang::Expr* returned = node.getRetValue();
    Expr result;
    if (returned != nullptr && function_.result->kind == ir::Type::Kind::Void) {
        discard(*returned);
    } else if (returned != nullptr) {
        result = convert(value(*returned), function_.result);
        // The lifetimes of the locals end before it is used.
        if (ir::contains_node<ir::Expression::Address>(*result))
            result = hold(result, site(*returned));
    }
    return_from(result, locate(node.getSourceRange()));
}

void Lowering::computed_goto(const clang::IndirectGotoStmt& node) {
    const Expr address = value(*node.getTarget());
    if (goto_address_ == nullptr) {
        goto_address_ = &temporary(address->type, site(node));
        contains(definition_.getBody(), [&](const Stmt& part) {
            if (const auto* taken = dyn_cast<clang::AddrLabelExpr>(&part))
                graph_.add_addressed_label(label(*taken->getLabel()));
            return false;
        });
    }
    const ir::Location location = locate(node.getSourceRange());
    graph_.emit({ir::Assign{ir::place_of(goto_address_), address}, location});
    graph_.terminate({ir::IndirectJump{ir::value_of(goto_address_)}, location});
}

Graph::Target Lowering::label(const clang::LabelDecl& declaration) {
    const auto [entry, is_new] = labels_.try_emplace(&declaration);
    if (is_new)
        entry->second = graph_.add_labelled_block(label_name(declaration));
    return entry->second;
}

} // namespace gradus::frontend
