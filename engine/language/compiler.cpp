#include <fmt/core.h>

#include <algorithm>

#include "engine/language/effects.hpp"
#include "engine/language/expansion.hpp"
#include "engine/language/game_text.hpp"
#include "engine/language/program_cache.hpp"

namespace gridwright::language {
namespace {

bool asks_for_action_key(const RuleSyntax& rule) {
  return std::ranges::any_of(rule.left, [](const BracketSyntax& bracket) {
    return std::ranges::any_of(bracket, [](const CellSyntax& cell) {
      return std::ranges::any_of(cell.terms, [](const Term& term) { return term.modifier.text == "action"; });
    });
  });
}

/// A list of actions may have any of them, even `action` under `noaction`, and `wait` is a tick.
void add_puzzlescript_keys(Program& program) {
  ActionTable& table = program.actions;
  const auto key = [&](ActionInfo info) {
    const Result<Action> known = table.parse(info.name);
    return known ? *known : table.add(std::move(info));
  };
  const Action action = key({.name = "action", .key = "X", .idle = "no rule has used action"});
  program.undo_key = key({.name = "undo", .idle = "there is nothing to undo"});
  program.restart_key = key({.name = "restart", .idle = "there is nothing to restart"});
  for (const Action each : {Action::use_key, Action::pick_up, Action::wait, *program.undo_key, *program.restart_key})
    table.withhold(each);
  if (program.settings().noaction) table.withhold(action);
}

void add_actions(Program& program, Diagnostics& diagnostics) {
  ActionTable& table = program.actions;
  // The last number is kept for `action`.
  constexpr std::size_t kMost = ActionTable::kMostActions - 1;
  if (program.settings().as_puzzlescript && table.size() + 3 < kMost) add_puzzlescript_keys(program);
  for (const auto& [name, key] : program.script.actions) {
    const bool is_word = !name.text.empty() && name.text[0] >= 'a' &&
                         name.text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos;
    if (!is_word) {
      diagnostics.error(name.span, "an action's name has the letters a to z, digits and _, and starts with a letter");
    } else if (table.parse(name.text)) {
      diagnostics.error(name.span, fmt::format("there is already an action called {}", name.text));
    } else if (name.text != "action" && std::ranges::count(keywords().modifiers, name.text) +
                                                std::ranges::count(keywords().commands, name.text) >
                                            0) {
      diagnostics.error(name.span, fmt::format("{} is a word of the language, and cannot name an action", name.text));
    } else if (table.size() >= kMost) {
      diagnostics.error(name.span, fmt::format("rules can add at most {} actions", kMost - kActions.size()));
    } else {
      table.add({.name = name.text, .key = key, .idle = "no rule has used " + name.text});
    }
  }
  const bool is_wanted = !program.settings().noaction && std::ranges::any_of(program.script.rules, asks_for_action_key);
  if (is_wanted && !table.parse("action") && table.size() <= kMost)
    table.add({.name = "action", .idle = "no rule has used action"});
  const Result<Action> key = table.parse("action");
  program.action_key = key ? intent_of(*key) : static_cast<Intent>(kMost);
}

class Compiler {
 public:
  Compiler(Program& program, Diagnostics& diagnostics)
      : program_(&program),
        diagnostics_(&diagnostics),
        names_(program, diagnostics),
        shared_{&program, &names_, &diagnostics} {}

  void run() && {
    for (const RuleSyntax& rule : program_->script.rules) {
      if (!diagnostics_->is_full()) add_rule(rule);
    }
    close_loops(program_->early);
    close_loops(program_->late);
    for (const ConditionSyntax& condition : program_->script.conditions) {
      if (!diagnostics_->is_full()) add_condition(condition);
    }
    names_.finish();
  }

 private:
  void add_rule(const RuleSyntax& written) {
    const int line = written.span.line;
    Rule rule{line, Symbol(fmt::format("line {}", line)), written.commands, written.is_rigid, written.must_use};
    const std::size_t earlier_errors = diagnostics_->errors();
    std::vector<Form> forms = expand(written, shared_);
    rule.variants.reserve(forms.size());
    for (Form& form : forms) {
      if (diagnostics_->errors() == earlier_errors) rule.variants.push_back(to_variant(form, written, shared_));
    }
    if (written.must_use && written.commands.cancel)
      diagnostics_->warn(written.span, "a cancelled action is no part of a win, so must_use can never be met here");
    Group& group = group_for(written);
    group.rules.push_back(static_cast<int>(program_->rules.size()));
    group.variants += static_cast<int>(rule.variants.size());
    if (written.is_rigid && group.rigid_number == 0 && !rule.variants.empty()) group.rigid_number = ++rigid_groups_;
    if (written.is_rigid && group.rigid_number > kMostRigidGroups)
      diagnostics_->error(written.span, fmt::format("at most {} groups can have rigid rules", kMostRigidGroups));
    program_->rules.push_back(std::move(rule));
  }

  Group& group_for(const RuleSyntax& written) {
    const bool is_first = program_->rules.empty();
    if (written.joins && is_first)
      diagnostics_->error(written.span, "+ joins a rule to the one before, and there is none");
    if (!written.joins || is_first) ++family_;
    // The early and the late rules of one group are two groups.
    std::vector<Group>& groups = written.is_late ? program_->late : program_->early;
    const bool is_new = std::exchange(last_family_[written.is_late ? 1 : 0], family_) != family_;
    if (is_new) groups.emplace_back();
    // PuzzleScript goes by the first variant, which an impossible rule does not have.
    if (Group& group = groups.back(); is_new || (group.variants == 0 && program_->settings().as_puzzlescript)) {
      group.is_random = written.is_random;
      group.is_once = written.is_once;
      group.loop_line = written.loop >= 0 ? program_->script.loops[static_cast<std::size_t>(written.loop)].line : 0;
    } else if ((written.is_random && !groups.back().is_random) || (written.is_once && !groups.back().is_once)) {
      diagnostics_->warn(written.span, "random and once count only on the first rule of a group");
    }
    return groups.back();
  }

  static void close_loops(std::vector<Group>& groups) {
    for (std::size_t first = 0, i = 0; i < groups.size(); ++i) {
      if (groups[i].loop_line != groups[first].loop_line) first = i;
      if (groups[i].loop_line == 0 || (i + 1 < groups.size() && groups[i + 1].loop_line == groups[i].loop_line))
        continue;
      // A loop of impossible rules is none, and must not lower the flag that the next goes by.
      if (std::ranges::any_of(std::span(groups).subspan(first, i + 1 - first),
                              [](const Group& each) { return each.variants > 0; }))
        groups[i].loops_to = static_cast<int>(first);
    }
  }

  std::vector<Need> needs_of(const std::vector<Term>& terms, ClauseCompiler& clauses, Condition& condition) {
    std::vector<Need> needs;
    for (const Term& term : terms) {
      const std::optional<int> meaning = names_.find(term.name, [] { return std::vector<std::string>{"on"}; });
      if (!meaning) continue;
      const bool is_absent = !term.modifier.text.empty();
      const bool is_aggregate = names_[*meaning].is_aggregate;
      if (is_aggregate && (is_absent || !term.clauses.empty()))
        diagnostics_->error(term.name.span,
                            term.name.text + " is several pieces at once, so it cannot have no or braces");
      for (const int part : is_aggregate ? names_[*meaning].members : std::vector{*meaning}) {
        Need need{.selector = names_.selector_of(part, term.name.span),
                  .is_absent = is_absent,
                  .braces = clauses.tests_of(term)};
        if (need.braces >= 0 && !is_absent) need.binding = condition.bindings++;
        condition.has_braces |= need.braces >= 0;
        program_->selectors[static_cast<std::size_t>(need.selector)].has_plane = true;
        needs.push_back(need);
      }
    }
    return needs;
  }

  void add_condition(const ConditionSyntax& written) {
    const Span span = written.whole.span;
    const std::size_t earlier_errors = diagnostics_->errors();
    ClauseCompiler clauses(*program_, names_, *diagnostics_);
    for (const std::vector<Term>* side : {&written.subject, &written.ground}) {
      for (const Term& term : *side) {
        if (term.modifier.text.empty()) clauses.declare_variables(term);
      }
    }
    Condition condition{span.line, span, written.whole.text, written.quantifier};
    condition.subject = needs_of(written.subject, clauses, condition);
    condition.ground = needs_of(written.ground, clauses, condition);
    if (diagnostics_->errors() == earlier_errors) clauses.finish();
    if (written.quantifier == ConditionSyntax::Quantifier::all && written.ground.empty())
      diagnostics_->warn(span, "all with no on always holds. To say that none may fail a test, use no");
    (written.wins ? program_->wins : program_->losses).push_back(std::move(condition));
  }

  Program* program_;
  Diagnostics* diagnostics_;
  Names names_;
  Compilation shared_;
  int family_ = 0;  ///< Counts the rules that join no other.
  std::array<int, 2> last_family_{};
  int rigid_groups_ = 0;
};

/// All that follows parsing.
void finish_program(Program& program, Diagnostics& diagnostics) {
  program.actions = program.vocabulary.actions;
  add_actions(program, diagnostics);
  Compiler(program, diagnostics).run();
  diagnostics.judge_slips();
  program.has_errors = diagnostics.errors() > 0;
  if (program.has_errors) {
    program.rules.clear();
    program.early = program.late = {};
    program.wins = program.losses = {};
  }
  work_out_effects(program);
  program.diagnostics = std::move(diagnostics).take();
}

}  // namespace

std::shared_ptr<const Program> compile(std::vector<std::string> lines, Vocabulary vocabulary) {
  if (auto known = recall_program(lines, vocabulary)) return known;
  const auto program = std::make_shared<Program>();
  program->lines = std::move(lines);
  program->vocabulary = std::move(vocabulary);
  const ActionTable& actions = program->vocabulary.actions;
  std::vector<std::string> action_names;
  for (const Action action : actions.all()) action_names.push_back(actions.name(action));
  Diagnostics diagnostics(program->lines);
  program->script = parse(program->lines, action_names, diagnostics);
  finish_program(*program, diagnostics);
  remember_program(program);
  return program;
}

std::shared_ptr<const Program> compile_game(std::vector<std::string> lines,
                                            const std::function<Vocabulary(const GameText&)>& vocabulary_for) {
  const auto program = std::make_shared<Program>();
  program->lines = std::move(lines);
  Diagnostics diagnostics(program->lines);
  program->script = parse_game(program->lines, diagnostics);
  const GameText& text = *program->script.game;
  if (const auto heading = static_cast<std::size_t>(text.heading(Section::levels)); heading > 0) {
    program->lines.resize(heading);
    program->script.tokens.resize(heading);
  }
  program->vocabulary = vocabulary_for(text);
  if (auto known = recall_program(program->lines, program->vocabulary)) return known;
  finish_program(*program, diagnostics);
  remember_program(program);
  return program;
}

}  // namespace gridwright::language
