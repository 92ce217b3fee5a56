#include "app/editor/model/mechanic.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "app/editor/model/specs.hpp"
#include "app/editor/model/tags.hpp"
#include "engine/base/text.hpp"
#include "engine/language/program.hpp"

namespace gridwright::editor {
namespace {

using language::Script;
using language::Token;

std::string mechanic_heading(const Level& mechanic) { return "( === " + mechanic.name + " === )"; }

bool is_win_line(const std::string& line) { return line.starts_with("win "); }

bool says_what_wins(const Script& script) {
  return std::ranges::any_of(script.conditions, &language::ConditionSyntax::wins);
}

bool is_on_the_board(const Document& document, std::string_view component) {
  const auto has_it = [&](const Piece& piece) { return piece.find(component) != nullptr; };
  bool found = false;
  document.level().board.each_stack([&](Cell /*cell*/, const Stack& stack) {
    found = found || std::ranges::any_of(document.resolver().resolve(stack), has_it);
  });
  return found;
}

const language::Definition* player_group(const Script& script) {
  const auto found = std::ranges::find_if(
      script.definitions, [](const language::Definition& group) { return lower_case(group.name.text) == "player"; });
  return found != script.definitions.end() ? &*found : nullptr;
}

std::size_t index_of_line(language::Span span) { return static_cast<std::size_t>(span.line - 1); }

/// Writes a mechanic into a level. Rules see prefabs, components, groups and actions by name alone, so a name is free
/// only if none of them has it. Pieces build on the level's own `box` or `floor`, if it has one, for its rules to
/// match.
class MechanicMerge {
 public:
  MechanicMerge(const Document& document, const Level& mechanic)
      : mechanic_(&mechanic),
        level_(document.level()),
        theirs_(document.resolver().program(level_.rules)),
        ours_(Resolver(mechanic, document.resolver().catalog()).program(mechanic.rules)),
        has_required_(is_on_the_board(document, "required")) {
    for (const std::string& name : document.resolver().prefab_names()) taken_.insert(lower_case(name));
    for (const Schema* schema : document.resolver().components()) taken_.insert(lower_case(schema->name));
    for (const auto& group : theirs_->script.definitions) taken_.insert(lower_case(group.name.text));
    for (const auto& action : theirs_->script.actions) taken_.insert(action.name.text);
  }

  /// Why the two cannot be joined, or nothing.
  std::string obstacle() const {
    if (theirs_->has_errors) return "The level's rules have an error. Mend it first.";
    if (player_group(ours_->script) == nullptr) return "";
    const language::Definition* group = player_group(theirs_->script);
    if (group != nullptr ? !group->is_aggregate : !taken_.contains("player")) return "";
    return "It adds to the group \"player\", and this level uses that name for something else.";
  }

  Level merge(AddedMechanic& added) && {
    for (const auto& [name, declaration] : mechanic_->components.members()) {
      if (level_.components[name] != declaration) level_.components.set(claim(name), declaration);
    }
    for (const Prefab& prefab : mechanic_->prefabs) added.prefabs.push_back(add_prefab(prefab));
    for (const auto& action : ours_->script.actions) claim(action.name.text);
    for (const auto& group : ours_->script.definitions) {
      if (&group != player_group(ours_->script)) claim(group.name.text);
    }
    if (added.goal == GoalChange::extended && level_.objective == RuleChoice{} && !says_what_wins(theirs_->script)) {
      append({"( The default objective, which any other win line would replace. )", "win some agent on exit"});
      if (has_required_) level_.rules.emplace_back("win no required");
    }
    append(translated_rules());
    added.renamed.assign(renamed_.begin(), renamed_.end());
    return std::move(level_);
  }

 private:
  std::string claim(const std::string& name) {
    const IsTaken is_taken = [&](const std::string& candidate) { return taken_.contains(candidate); };
    if (!is_taken(name)) return name;
    return renamed_[name] = tagged(name, Hash().add(mechanic_->name), is_taken);
  }

  std::string name_here(const std::string& name) const {
    const auto found = renamed_.find(name);
    return found != renamed_.end() ? found->second : name;
  }

  std::string add_prefab(Prefab prefab) {
    prefab.spec.prefab = name_here(prefab.spec.prefab);
    for (Value::Member& component : prefab.spec.components.members()) component.key = name_here(component.key);
    if (std::ranges::count(level_.prefabs, prefab) > 0) return prefab.name;
    prefab.name = claim(prefab.name);
    return level_.prefabs.emplace_back(std::move(prefab)).name;
  }

  std::vector<std::string> translated_rules() {
    const std::span<const std::string> own = mechanic_rules(*mechanic_);
    std::vector<std::string> lines(own.begin(), own.end());
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const std::vector<Token>& tokens = ours_->script.tokens.at(i);
      for (std::size_t last = tokens.size(); last-- > 0;) {
        const Token* token = &tokens[last];
        if (token->kind == Token::Kind::word)
          lines[i].replace(token->span.begin, token->span.end - token->span.begin, name_here(token->text));
      }
    }
    for (const auto& action : ours_->script.actions) {
      const auto has_its_key = [&](const auto& other) { return lower_case(other.key) == lower_case(action.key); };
      if (std::ranges::any_of(theirs_->script.actions, has_its_key))
        lines.at(index_of_line(action.name.span)) = "action " + name_here(action.name.text);
    }
    join_players(lines);
    lines.insert(lines.begin(), mechanic_heading(*mechanic_));
    return lines;
  }

  /// A level has one `player` group, so the mechanic's pieces join any that is there.
  void join_players(std::vector<std::string>& lines) {
    const language::Definition* added = player_group(ours_->script);
    const language::Definition* present = player_group(theirs_->script);
    if (added == nullptr || present == nullptr) return;
    std::string more;
    for (const language::Name& member : added->members) {
      if (mechanic_->find_prefab(member.text) != nullptr) more += " or " + name_here(member.text);
    }
    const language::Span last = present->members.back().span;
    level_.rules.at(index_of_line(last)).insert(last.end, more);
    lines.at(index_of_line(added->name.span)) = "( Its pieces have joined the group player, above. )";
  }

  void append(const std::vector<std::string>& lines) {
    if (!level_.rules.empty() && !trim(level_.rules.back()).empty()) level_.rules.emplace_back();
    level_.rules.insert(level_.rules.end(), lines.begin(), lines.end());
  }

  const Level* mechanic_;
  Level level_;
  std::shared_ptr<const language::Program> theirs_;
  std::shared_ptr<const language::Program> ours_;
  bool has_required_;
  std::set<std::string> taken_;  ///< In lower case.
  std::map<std::string, std::string> renamed_;
};

}  // namespace

std::span<const std::string> mechanic_rules(const Level& mechanic) {
  auto end = std::ranges::find(mechanic.rules, kDemoHeading);
  while (end != mechanic.rules.begin() && std::prev(end)->empty()) --end;
  return {mechanic.rules.begin(), end};
}

std::string mechanic_help(const Level& mechanic) {
  const std::size_t stop = mechanic.message.find(". ");
  return stop == std::string::npos ? mechanic.message : mechanic.message.substr(0, stop + 1);
}

bool has_mechanic(const Level& level, const Level& mechanic) {
  const auto has_line = [&](const std::string& line) {
    return std::ranges::any_of(level.rules, [&](const std::string& each) { return trim(each) == line; });
  };
  return has_line(mechanic_heading(mechanic)) ||
         std::ranges::all_of(mechanic_rules(mechanic),
                             [&](const std::string& line) { return line.starts_with('(') || has_line(line); });
}

GoalChange goal_change(const Document& document, const Level& mechanic) {
  if (std::ranges::none_of(mechanic_rules(mechanic), is_win_line)) return GoalChange::none;
  const Level& level = document.level();
  const bool has_goal = level.objective != RuleChoice{} ||
                        says_what_wins(document.resolver().program(level.rules)->script) ||
                        is_on_the_board(document, "exit");
  return has_goal ? GoalChange::extended : GoalChange::set;
}

Result<AddedMechanic> add_mechanic(Document& document, const Level& mechanic) {
  if (has_mechanic(document.level(), mechanic)) return Error{"", "", "This level has it already."};
  MechanicMerge merge(document, mechanic);
  if (const std::string obstacle = merge.obstacle(); !obstacle.empty()) return Error{"", "", obstacle};
  AddedMechanic added{goal_change(document, mechanic)};
  Level level = std::move(merge).merge(added);
  const auto program = Resolver(level, document.resolver().catalog()).program(level.rules);
  const auto error = std::ranges::find_if(program->diagnostics, &language::Diagnostic::is_error);
  if (error != program->diagnostics.end())
    return Error{"", "", "It does not fit with this level's rules: " + error->message};
  document.edit("Add " + mechanic.name, [&](Draft& draft) { draft.level = std::move(level); });
  return added;
}

}  // namespace gridwright::editor
