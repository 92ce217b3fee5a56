#include "engine/level/own_rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/language/effects.hpp"
#include "engine/language/piece_index.hpp"
#include "engine/level/project.hpp"

namespace gridwright {
namespace {

constexpr std::uint64_t kMostPlaneBytes = std::uint64_t{128} << 20U;

Problem problem_of(const language::Diagnostic& diagnostic) {
  return {diagnostic.is_error ? Severity::error : Severity::warning,
          pointer_to("/rules", static_cast<std::size_t>(diagnostic.span.line - 1)), diagnostic.text()};
}

bool bars_a_win(const language::Program& program, const language::Diagnostic& idle) {
  return idle.message.starts_with("this cannot be met") &&
         std::ranges::count(program.wins, idle.span.line, &language::Condition::line) > 0;
}

}  // namespace

language::Vocabulary vocabulary_of(const Resolver& resolver) {
  language::Vocabulary vocabulary{
      {}, resolver.components(), resolver.own_components(), resolver.catalog().rules.actions()};
  const std::vector<std::string>& names = resolver.prefab_names();
  std::map<std::string_view, int> numbers;
  for (const std::string& name : names) numbers.emplace(name, static_cast<int>(numbers.size()));
  const std::vector<Prefab>& built_ins = resolver.catalog().prefabs;
  Spawns spawns(resolver);
  for (const std::string& name : names) {
    language::KindInfo& kind = vocabulary.kinds.emplace_back(language::KindInfo{Symbol(name)});
    const Piece* piece = resolver.prefab(name);
    if (piece == nullptr) {
      kind.why_not_made = fmt::format("the prefab {} has an error", name);
      continue;
    }
    // The built-in ones come first. One of the level's that names itself builds on the one that it hides.
    const Prefab* built_in =
        vocabulary.kinds.size() <= built_ins.size() ? &built_ins[vocabulary.kinds.size() - 1] : nullptr;
    const auto base =
        numbers.find(piece->prefab == name && built_in != nullptr ? built_in->spec.prefab : piece->prefab);
    if (base != numbers.end()) kind.base = base->second;
    for (const Piece::Component& component : piece->components) kind.components.push_back(component.schema);
    const Schema* namesake = resolver.catalog().rules.find_component(name);
    kind.stands_for_component = built_in != nullptr && namesake != nullptr && resolver.component(name) == namesake &&
                                piece->find(*namesake) != nullptr;
    kind.why_not_made = spawns.add(name, Spawns::Maker::rule).value_or("");
  }
  return vocabulary;
}

const std::shared_ptr<const language::Program>& Resolver::program(const std::vector<std::string>& rules) const {
  if (program_ == nullptr || program_->lines != rules)
    program_ = language::compile(rules, program_ != nullptr ? program_->vocabulary : vocabulary_of(*this));
  return program_;
}

std::shared_ptr<const language::Program> program_of(const Level& level, const Resolver& resolver) {
  if (level.rules.empty()) return nullptr;
  const std::shared_ptr<const language::Program>& program = resolver.program(level.rules);
  return program->is_blank() && !program->has_errors ? nullptr : program;
}

bool names_its_player(const Level& level, const Resolver& resolver) {
  const auto program = program_of(level, resolver);
  return program != nullptr && !program->player.empty();
}

language::PieceClass class_of(const language::Program& program, const Piece& piece) {
  language::PieceClass found{program.kind_named(Symbol(piece.prefab))};
  for (std::size_t bit = 0; bit < program.named_components.size(); ++bit) {
    const ComponentId id = program.named_components[bit]->id;
    const auto is_it = [id](const Piece::Component& component) { return component.schema->id == id; };
    if (id == component_id<Position> || std::ranges::any_of(piece.components, is_it))
      found.components |= Word{1} << bit;
  }
  return found;
}

std::vector<std::string> without_opening(const language::Program& program) {
  std::vector<std::string> lines = program.lines;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::vector<language::Token>& tokens = program.script.tokens[i];
    const auto setting = std::ranges::find_if(tokens, [](const language::Token& token) {
      return token.role == language::Token::Role::keyword && lower_case(token.text) == "run_rules_on_level_start";
    });
    if (setting == tokens.end()) continue;
    // A PuzzleScript game may have given it a value, which means nothing.
    const auto value = std::ranges::find(setting, tokens.end(), language::Token::Role::value, &language::Token::role);
    if (value != tokens.end()) lines[i].erase(value->span.begin, value->text.size());
    lines[i].insert(setting->span.end, ": done )").insert(setting->span.begin, "( ");
  }
  return lines;
}

void add_made_prefabs(const language::Program& program, Spawns& spawns) {
  for (const int kind : program.made_kinds)
    spawns.add(program.vocabulary.kinds[static_cast<std::size_t>(kind)].name.text(), Spawns::Maker::rule);
}

void RulesChecker::see(const Piece& piece, bool is_made) {
  if (program_ == nullptr) return;
  const language::PieceClass seen = class_of(*program_, piece);
  classes_.emplace(seen.kind, seen.components);
  const bool counts = !is_made || program_->settings().run_rules_on_level_start != 0;
  has_player_ |= counts && !program_->player.empty() &&
                 program_->selectors[static_cast<std::size_t>(program_->player.front())].matches(seen);
}

void RulesChecker::finish(Problems& problems) const {
  if (program_ == nullptr) return;
  for (const language::Diagnostic& diagnostic : program_->diagnostics) problems.push_back(problem_of(diagnostic));
  if (program_->has_errors) return;
  if (language::PieceIndex::most_bytes(*program_, level_->size()) > kMostPlaneBytes) {
    problems.push_back(
        {Severity::error, "/rules",
         fmt::format("the board is too large for rules with {} names: names times cells can be at most {}",
                     program_->selectors.size(), kMostPlaneBytes * 8)});
  }
  // A game may well have maps that only show something, and its rules are for all of them.
  if (program_->script.game != nullptr) return;
  if (!program_->player.empty() && !has_player_)
    problems.push_back({Severity::warning, "/entities",
                        "the level has no player: nothing on the board is what the rules call player"});
  // A game's rules are for all its levels, and most levels have only some of its pieces.
  const int shared = static_cast<int>(shared_lines(*level_));
  for (const language::Diagnostic& diagnostic : idle_lines()) {
    if (diagnostic.span.line > shared || bars_a_win(*program_, diagnostic)) problems.push_back(problem_of(diagnostic));
  }
}

std::vector<language::Diagnostic> RulesChecker::idle_lines() const {
  std::vector<language::PieceClass> pieces;
  for (const auto& [kind, components] : classes_) pieces.push_back({kind, components});
  return language::find_idle_lines(*program_, pieces);
}

std::vector<int> idle_rule_lines(const Level& level, const Catalog& catalog) {
  const Resolver resolver(level, catalog);
  RulesChecker checker(level, resolver);
  const language::Program* program = checker.program();
  if (program == nullptr || program->has_errors) return {};
  Spawns spawns(resolver);
  add_made_prefabs(*program, spawns);
  const std::function<void(const Piece&)> see = [&](const Piece& piece) {
    checker.see(piece, false);
    each_spawn(piece,
               [&](const Schema& /*schema*/, const Field& /*field*/, const std::string& name) { spawns.add(name); });
    for (const Piece::Holding& holding : piece.held) see(holding.piece);
  };
  std::set<const void*> seen;
  level.board.each_stack([&](Cell /*cell*/, const Stack& stack) {
    if (seen.insert(stack.identity()).second) std::ranges::for_each(resolver.resolve(stack), see);
  });
  for (const auto& [name, piece] : spawns.prefabs()) {
    Piece made = *piece;
    made.prefab = name;
    checker.see(made, true);
  }
  std::set<int> idle;
  for (const language::Diagnostic& diagnostic : checker.idle_lines()) idle.insert(diagnostic.span.line);
  std::vector<int> lines;
  const std::vector<language::RuleSyntax>& rules = program->script.rules;
  for (std::size_t i = 0; i < rules.size(); ++i) {
    const bool leads_a_group = !rules[i].joins && i + 1 < rules.size() && rules[i + 1].joins;
    if (idle.contains(rules[i].span.line) && !leads_a_group) lines.push_back(rules[i].span.line);
  }
  return lines;
}

}  // namespace gridwright
