#include "engine/play/goal_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/language/conditions.hpp"
#include "engine/language/game_line.hpp"
#include "engine/language/game_text.hpp"

namespace gridwright {
namespace {

using language::Condition;
using language::ConditionSyntax;
using language::Term;
using Quantifier = ConditionSyntax::Quantifier;

std::string spaced(std::string name) {
  std::ranges::replace(name, '_', ' ');
  return name;
}

const language::Operand* lone_operand(const language::Clause& clause) {
  const bool is_lone = clause.sum.size() == 1 && !clause.sum[0].is_negative && clause.sum[0].factors.size() == 1;
  return is_lone ? clause.sum[0].factors.data() : nullptr;
}

const language::FieldClause* compiled(const language::Program& program, const Condition& condition,
                                      const language::Clause& clause) {
  for (const auto* needs : {&condition.subject, &condition.ground}) {
    for (const language::Need& need : *needs) {
      if (need.braces < 0) continue;
      const auto& clauses = program.braces[static_cast<std::size_t>(need.braces)].clauses;
      const auto found = std::ranges::find(clauses, clause.whole.text, &language::FieldClause::text);
      if (found != clauses.end()) return &*found;
    }
  }
  return nullptr;
}

/// The collision layer of a game's object, or of a group's first member. -1 for an unknown name.
int game_layer(const language::Script& script, std::string name) {
  // A definition uses only earlier names, but for a broken one.
  for (std::size_t step = 0; step <= script.definitions.size(); ++step) {
    const auto is_named = [wanted = language::folded(name)](const auto& each) {
      return language::folded(each.name.text) == wanted;
    };
    const std::vector<language::GameObject>& objects = script.game->objects;
    if (const auto object = std::ranges::find_if(objects, is_named); object != objects.end()) return object->layer;
    const auto group = std::ranges::find_if(script.definitions, is_named);
    if (group == script.definitions.end() || group->members.empty()) break;
    name = group->members.front().text;
  }
  return -1;
}

/// Words one condition.
class ConditionWords {
 public:
  ConditionWords(const language::Program& program, const Condition& condition)
      : program_(&program), condition_(&condition) {
    const auto syntax = std::ranges::find_if(
        program.script.conditions, [&](const ConditionSyntax& each) { return each.whole.span.line == condition.line; });
    if (syntax == program.script.conditions.end()) {
      subject_ = condition.text;
      return;
    }
    subject_ = terms_text(syntax->subject);
    ground_ = terms_text(syntax->ground);
    if (program.script.game && !syntax->subject.empty() && !syntax->ground.empty()) {
      is_underneath_ = game_layer(program.script, syntax->subject.front().name.text) <
                       game_layer(program.script, syntax->ground.front().name.text);
    }
  }

  std::string to_win(const State& state) const {
    switch (condition_->quantifier) {
      case Quantifier::all:
        // Nobody moves an exit onto a box.
        if (is_underneath_ ? *is_underneath_ : is_fixed(state))
          return fmt::format("Cover every {} with {}.", subject_, any(ground_));
        return fmt::format("Get every {} onto {}.", subject_, one(ground_));
      case Quantifier::some:
        if (ground_.empty() && program_->script.game) return fmt::format("Get some {} onto the board.", subject_);
        return ground_.empty() ? fmt::format("Make {}.", one(subject_))
                               : fmt::format("Get {} onto {}.", one(subject_), one(ground_));
      case Quantifier::no: break;
    }
    return fmt::format("Leave no {}{}.", subject_, ground_.empty() ? "" : " on " + one(ground_));
  }

  std::string to_lose() const {
    const std::string place = ground_.empty() ? "" : "on " + one(ground_);
    switch (condition_->quantifier) {
      case Quantifier::all: return fmt::format("You lose if every {} is {}.", subject_, place);
      case Quantifier::some:
        return fmt::format("You lose if {} {}.", one(subject_), place.empty() ? "appears" : "is " + place);
      case Quantifier::no: break;
    }
    return fmt::format("You lose if no {} is {}.", subject_, place.empty() ? "left" : place);
  }

 private:
  static std::string one(const std::string& noun) {
    return lower_case(noun) == "player" || noun == "agent" ? "the " + noun : any(noun);
  }

  static std::string any(const std::string& noun) {
    if (noun.empty() || noun.starts_with("no ")) return noun.empty() ? "the board" : "a cell with " + noun;
    return (std::string_view("aeiouAEIOU").find(noun[0]) != std::string_view::npos ? "an " : "a ") + noun;
  }

  /// Whether only scenery can be its subject.
  bool is_fixed(const State& state) const {
    const language::Selector& selector =
        program_->selectors[static_cast<std::size_t>(condition_->subject.front().selector)];
    const auto is_subject = [&](const auto& piece) {
      const int kind = program_->kind_named(piece.prefab);
      return kind >= 0 && selector.matches(program_->class_of_kind(kind));
    };
    return std::ranges::none_of(state.setup().live_origins, is_subject) &&
           std::ranges::none_of(state.setup().blueprints, is_subject);
  }

  std::string clause_text(const language::Clause& clause) {
    const std::string field = spaced(clause.field.text);
    const language::Operand* operand = lone_operand(clause);
    const language::FieldClause* found = compiled(*program_, *condition_, clause);
    if (operand == nullptr || operand->kind == language::Operand::Kind::field) return clause.whole.text;
    const bool is_equal = clause.comparison == language::Comparison::equal;
    if (found != nullptr && (found->variables != 0 || found->binds >= 0)) {
      if (!is_equal) return clause.whole.text;
      const bool is_known = std::ranges::count(variables_, operand->name.text) > 0;
      variables_.push_back(operand->name.text);
      return is_known ? "matching " + field : "";
    }
    constexpr std::array<const char*, 6> kWords{"", "other than ", "under ", "at most ", "over ", "at least "};
    const bool is_number = operand->kind == language::Operand::Kind::number;
    return field + " " + kWords.at(static_cast<std::size_t>(clause.comparison)) +
           (is_number ? std::to_string(operand->number) : spaced(operand->name.text));
  }

  std::string terms_text(const std::vector<Term>& terms) {
    std::vector<std::string> parts;
    for (const Term& term : terms) {
      std::vector<std::string> clauses;
      for (const language::Clause& clause : term.clauses) clauses.push_back(clause_text(clause));
      std::erase(clauses, "");
      parts.push_back((term.modifier.text.empty() ? "" : term.modifier.text + " ") + spaced(term.name.text) +
                      (clauses.empty() ? "" : " with " + join(clauses, " and ")));
    }
    return join(parts, " and ");
  }

  const language::Program* program_;
  const Condition* condition_;
  std::vector<std::string> variables_;  ///< Met so far. A second use asks for the same value.
  std::string subject_;
  std::string ground_;
  std::optional<bool> is_underneath_;  ///< In a PuzzleScript game: whether the subject is on the lower layer.
};

GoalStep step_of(const State& state, const Condition& condition) {
  GoalStep step{ConditionWords(*state.setup().program, condition).to_win(state)};
  const std::size_t witnesses = language::count_witnesses(state, condition);
  step.is_met = (witnesses > 0) == (condition.quantifier == Quantifier::some);
  if (condition.quantifier == Quantifier::no) step.progress = fmt::format("{} left", witnesses);
  if (condition.quantifier != Quantifier::all) return step;
  Condition subjects = condition;
  subjects.quantifier = Quantifier::some;
  subjects.ground.clear();
  const std::size_t all = std::max(witnesses, language::count_witnesses(state, subjects));
  step.progress = fmt::format("{} of {}", all - witnesses, all);
  return step;
}

}  // namespace

std::vector<GoalStep> goal_steps(const State& state) {
  const Objective& objective = state.setup().objective;
  const language::Program* program = state.setup().program.get();
  std::vector<GoalStep> steps;
  if (objective.steps != nullptr) {
    objective.steps(state, steps);
  } else {
    steps.push_back({objective.help, "", objective.is_met(state)});
  }
  if (program != nullptr) {
    for (const Condition& condition : program->wins) steps.push_back(step_of(state, condition));
  }
  const bool is_ruled = program != nullptr && program->commands.win;
  if (steps.empty())
    steps.push_back({is_ruled ? "Find the move that wins." : objective.help, "", state.status() == GameStatus::won});
  return steps;
}

std::vector<std::string> ways_to_lose(const State& state) {
  std::vector<std::string> ways;
  if (const language::Program* program = state.setup().program.get()) {
    for (const Condition& condition : program->losses) ways.push_back(ConditionWords(*program, condition).to_lose());
  }
  return ways;
}

}  // namespace gridwright
