#include "engine/solver/rules/needed_rules.hpp"

#include <algorithm>
#include <set>

#include "engine/language/effects.hpp"
#include "engine/solver/rules/deeds.hpp"

namespace gridwright {
namespace {

bool is_loop(const language::Group& group) { return group.loops_to >= 0; }

using language::CellPattern;
using language::Group;
using language::Need;
using language::Program;
using language::Put;
using language::Variant;

/// Works back from the conditions, the agent and what built-in systems read, to all that can change those.
class NeedFinder {
 public:
  NeedFinder(const Census& census, const Deeds& deeds, int forbidden_line)
      : census_(&census), deeds_(&deeds), program_(census.program), forbidden_line_(forbidden_line) {}

  NeededRules run() && {
    sorts_ = Census::kAgent | census_->read | deeds_->other_players;
    for (const auto* conditions : {&program_->wins, &program_->losses}) {
      for (const language::Condition& condition : *conditions) {
        need(condition.subject);
        need(condition.ground);
      }
    }
    for (std::pair<Sorts, std::size_t> before; before != std::pair(sorts_, kept_.size() + whole_.size());) {
      before = {sorts_, kept_.size() + whole_.size()};
      sorts_ |= census_->layer_mates(sorts_);
      for (const Stretch& stretch : deeds_->stretches) consider(stretch);
      for (const Deed& deed : deeds_->all) consider(deed);
    }
    const auto is_kept_again = [&](const Stretch& each) {
      return each.rule->commands.again && kept_.contains(each.variant);
    };
    // Whether another round is due goes by every change.
    if (std::ranges::any_of(deeds_->stretches, is_kept_again)) return {};
    return {reduced(), sorts_, program_->commands.again};
  }

 private:
  void need(const std::vector<Need>& needs) {
    for (const Need& each : needs) sorts_ |= census_->may(each.selector);
  }
  void keep(const Variant& variant) {
    if (kept_.insert(&variant).second) language::each_cell(variant, [&](const CellPattern& cell) { need(cell.needs); });
  }

  bool draws(const Stretch& stretch) const {
    return program_->group(stretch.group).is_random || std::ranges::any_of(stretch.cells, [](const CellPattern& cell) {
             return !cell.pool.empty() || std::ranges::count(cell.puts, language::Intent::random, &Put::intent) > 0;
           });
  }

  /// In a loop, a rigid group or a draw, any change at all can matter. Draws share one stream of numbers.
  void consider(const Stretch& stretch) {
    const language::Rule& rule = *stretch.rule;
    const Group& group = program_->group(stretch.group);
    const bool is_rigid = group.rigid_number != 0;
    if (rule.commands.cancel || rule.commands.restart || rule.commands.win) keep(*stretch.variant);
    if (kept_.contains(stretch.variant)) {
      has_chance_ |= draws(stretch);
      if (is_rigid) rigid_groups_.insert(stretch.group);
    }
    if (rule.line == forbidden_line_ ||
        std::ranges::any_of(stretch.is_late ? program_->late : program_->early, is_loop) ||
        rigid_groups_.contains(stretch.group) || (has_chance_ && (is_rigid || draws(stretch)))) {
      keep(*stretch.variant);
      whole_.insert(stretch.variant);
    }
  }

  void consider(const Deed& deed) {
    const Variant& variant = *deeds_->stretch_of(deed).variant;
    const bool matters = (deed.sorts & sorts_) != 0 && (deed.kind != Deed::Kind::assigns || is_read(*deed.put));
    if (!matters && !whole_.contains(&variant)) return;
    sorts_ |= deed.sorts;
    if (deed.put != nullptr) sorts_ |= census_->may(deed.put->selector);
    keep(variant);
  }

  bool is_read(const Put& put) const {
    const std::vector<language::FieldClause>& clauses = program_->braces[static_cast<std::size_t>(put.braces)].clauses;
    return !whole_.empty() || std::ranges::any_of(clauses, [&](const language::FieldClause& clause) {
      const Schema* schema = program_->fields[static_cast<std::size_t>(clause.field)].schema;
      const auto bit = std::ranges::find(program_->named_components, schema) - program_->named_components.begin();
      const Word mask = bit < std::ssize(program_->named_components) ? Word{1} << bit : 0;
      const auto names_it = [&](const language::Selector& each) { return (each.components & mask) != 0; };
      const bool is_on_layer = program_->layer_of({-1, mask}) >= 0;
      return !schema->promises.unread || !schema->promises.still || is_on_layer ||
             std::ranges::count(program_->read_components, schema) > 0 ||
             std::ranges::any_of(program_->selectors, names_it);
    });
  }

  /// Returns whether it has left anything out.
  bool strip(Variant& variant) const {
    const auto is_idle = [&](int selector) { return (census_->may(selector) & sorts_) == 0; };
    std::size_t stripped = 0;
    variant.rewrites = false;
    for (language::Bracket& bracket : variant.brackets) {
      for (CellPattern& cell : bracket.cells) {
        stripped += std::erase_if(cell.bans, is_idle) +
                    std::erase_if(cell.puts, [&](const Put& put) { return is_idle(put.selector); });
        variant.rewrites |= cell.rewrites();
      }
    }
    return stripped > 0;
  }

  std::shared_ptr<const Program> reduced() const {
    std::vector<language::Rule> rules;
    bool is_less = program_->rules.empty();
    for (const language::Rule& rule : program_->rules) {
      language::Rule& less =
          rules.emplace_back(language::Rule{rule.line, rule.system, rule.commands, rule.is_rigid, rule.must_use});
      if (rule.line != forbidden_line_)
        less.commands = {
            .cancel = rule.commands.cancel || rule.commands.restart, .win = rule.commands.win, .message = {}};
      is_less |= less.commands.any() != rule.commands.any() || rule.commands.restart;
      for (const Variant& variant : rule.variants) {
        if (kept_.contains(&variant)) less.variants.push_back(variant);
        is_less |= !kept_.contains(&variant) || (!whole_.contains(&variant) && strip(less.variants.back()));
      }
    }
    if (!is_less) return nullptr;
    const auto program = std::make_shared<Program>(*program_);
    program->rules = std::move(rules);
    for (std::vector<Group>* groups : {&program->early, &program->late}) {
      if (std::ranges::any_of(*groups, is_loop)) continue;
      for (Group& group : *groups)
        std::erase_if(group.rules,
                      [&](int rule) { return program->rules[static_cast<std::size_t>(rule)].variants.empty(); });
      std::erase_if(*groups, [](const Group& group) { return group.rules.empty(); });
    }
    language::work_out_effects(*program);
    return program;
  }

  const Census* census_;
  const Deeds* deeds_;
  const Program* program_;
  int forbidden_line_;
  Sorts sorts_ = 0;
  std::set<const Variant*> kept_;
  std::set<const Variant*> whole_;  ///< Kept with all that they change.
  std::set<std::size_t> rigid_groups_;
  bool has_chance_ = false;
};

}  // namespace

NeededRules find_needed_rules(const Census& census, const Setup& setup) {
  const std::optional<Deeds> deeds = Deeds::of(census, true);
  return deeds ? NeedFinder(census, *deeds, setup.forbidden_line).run() : NeededRules{};
}

}  // namespace gridwright
