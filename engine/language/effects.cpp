#include "engine/language/effects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "engine/rules/basics.hpp"

namespace gridwright::language {
namespace {

constexpr Word bit_of(Action action) { return Word{1} << static_cast<unsigned>(action); }
constexpr Word kStandardActions = bit_of(Action::use_key) | bit_of(Action::pick_up) | bit_of(Action::wait);

const Selector& selector_at(const Program& program, int number) {
  return program.selectors[static_cast<std::size_t>(number)];
}

class EffectFinder {
 public:
  explicit EffectFinder(Program& program) : program_(&program) {}

  void run() && {
    Program& program = *program_;
    program.commands = {};
    program.chance_line = 0;
    program.has_chance = program.has_rigid = program.may_be_slow = false;
    program.places_early = program.names_standard_actions = false;
    program.only_moves = program.early_needs_action = program.late_is_final = true;
    program.reader_words = program.rules.size() / 64 + 1;
    program.readers.assign((program.selectors.size() + program.read_components.size() + 1) * program.reader_words, 0);
    changed_.insert(program.player.begin(), program.player.end());
    program.cues.fill(std::vector<Cue>());
    for (const Group& group : program.early) add_group(group, false);
    for (const Group& group : program.late) add_group(group, true);
    rule_ = program.rules.size();
    for (const Condition& win : program.wins) {
      add_reads(win.subject);
      add_reads(win.ground);
    }
    program.made_kinds.assign(made_.begin(), made_.end());
    program.changed_selectors.assign(changed_.begin(), changed_.end());
    program.evictions.assign(evictions_.begin(), evictions_.end());
    program.only_moves &= evictions_.empty() && !program.commands.restart;
    program.late_is_final &= !may_feed_itself();
  }

 private:
  void add_group(const Group& group, bool is_late) {
    program_->has_chance |= group.is_random;
    program_->has_rigid |= group.rigid_number != 0;
    program_->may_be_slow |= group.loop_line != 0 || program_->rules.size() > 8 || group.variants > 32;
    for (const int number : group.rules) {
      rule_ = static_cast<std::size_t>(number);
      const Rule& rule = program_->rules[rule_];
      Commands& all = program_->commands;
      for (const auto command :
           {&Commands::again, &Commands::cancel, &Commands::checkpoint, &Commands::restart, &Commands::win})
        all.*command |= rule.commands.*command;
      if (!rule.commands.message.empty()) all.message = rule.commands.message;
      for (const Variant& variant : rule.variants) {
        each_cell(variant, [&](const CellPattern& cell) {
          add_reads(cell.needs);
          add_writes(cell, is_late);
        });
        program_->may_be_slow |= variant.brackets.size() > 1 || variant.intents == 0 || rule.commands.again;
        if (!is_late) add_cues(variant);
        program_->names_standard_actions |= (variant.intents & kStandardActions) != 0;
        if (!is_late) program_->early_needs_action &= (variant.intents & ~bit_of(Action::wait)) != 0;
        if (is_late) program_->late_is_final &= !group.is_random && !rule.commands.any() && only_consumes(variant);
      }
      if (program_->has_chance && program_->chance_line == 0) program_->chance_line = rule.line;
    }
  }

  void add_cues(const Variant& variant) {
    constexpr std::size_t kMostCues = 16;
    for (std::size_t way = 0; way < kDirections.size(); ++way) {
      std::optional<std::vector<Cue>>& cues = program_->cues[way];
      if (!cues || (variant.intents & ~(Word{1} << way)) != 0) continue;
      std::optional<Cue> best;
      for (const Bracket& bracket : variant.brackets) {
        for (const PlaneTest test : bracket.anchor != Intent::unstated ? bracket.present : std::vector<PlaneTest>()) {
          const int steps = test.steps - bracket.anchor_steps;
          const Cue cue{{variant.direction.x * steps, variant.direction.y * steps}, test.selector};
          if (!best || cue.offset == kDirections[way]) best = cue;
        }
      }
      if (best && std::ranges::count(*cues, *best) == 0) cues->push_back(*best);
      if (!best || cues->size() > kMostCues) cues.reset();
    }
  }

  void add_reader(std::size_t row) {
    program_->readers[row * program_->reader_words + rule_ / 64] |= Word{1} << (rule_ % 64);
  }

  void add_field_reader(std::int64_t field) {
    const std::vector<const Schema*>& read = program_->read_components;
    const Schema* schema = program_->fields[static_cast<std::size_t>(field)].schema;
    add_reader(program_->selectors.size() + static_cast<std::size_t>(std::ranges::find(read, schema) - read.begin()));
  }

  void add_reads(const std::vector<Need>& needs) {
    for (const Need& need : needs) {
      add_reader(static_cast<std::size_t>(need.selector));
      if (need.intent != Intent::unstated) add_reader(program_->selectors.size() + program_->read_components.size());
      if (need.braces < 0 || !read_braces_.insert(need.braces).second) continue;
      for (const FieldClause& clause : program_->braces[static_cast<std::size_t>(need.braces)].clauses) {
        add_field_reader(clause.field);
        for (const Summand& summand : clause.sum) {
          for (const Factor& factor : summand.factors) {
            if (factor.kind == Factor::Kind::field) add_field_reader(factor.value);
          }
        }
      }
    }
  }

  void add_eviction(const CellPattern& cell, const Put& put) {
    if (!program_->has_layers) return;
    // A piece's layer is its own prefab's, which may not be that of the name that matched it.
    const bool is_sure = put.carried < 0 || has_one_layer(put);
    if (is_sure && put.layer < 0) return;
    if (is_sure && std::ranges::count(cell.takes, put.layer, &Take::layer) > 0) return;
    Eviction eviction{is_sure ? put.layer : -1, {}};
    for (const Need& need : cell.needs) {
      if (need.is_absent && need.braces < 0) eviction.spared.push_back(need.selector);
    }
    evictions_.insert(std::move(eviction));
  }

  bool has_one_layer(const Put& put) {
    const auto [known, is_new] = has_one_layer_.try_emplace(put.selector, true);
    const Selector& selector = selector_at(*program_, put.selector);
    for (int kind = 0; is_new && kind < std::ssize(program_->vocabulary.kinds); ++kind) {
      const PieceClass piece = program_->class_of_kind(kind);
      if (selector.matches(piece) && program_->layer_of(piece) != put.layer) known->second = false;
    }
    return known->second;
  }

  void add_writes(const CellPattern& cell, bool is_late) {
    Program& program = *program_;
    changed_.insert(cell.bans.begin(), cell.bans.end());
    program.only_moves &= cell.bans.empty();
    program.has_chance |= !cell.pool.empty();
    for (const Take& take : cell.takes) {
      changed_.insert(std::ranges::find(cell.needs, take.binding, &Need::binding)->selector);
      program.only_moves &=
          take.is_carried && (take.layer < 0 || program.rules[rule_].variants[0].brackets.size() == 1);
    }
    for (const std::vector<Put>* puts : {&cell.puts, &cell.pool}) {
      for (const Put& put : *puts) {
        if (put.kind >= 0) made_.insert(put.kind);
        if (put.kept < 0) add_eviction(cell, put);
        // Scenery takes no intent, not even one that moves nothing.
        if (put.braces >= 0 || is_action(put.intent) || put.intent == Intent::random) changed_.insert(put.selector);
        program.has_chance |= put.intent == Intent::random;
        program.only_moves &= put.kind < 0 && put.braces < 0;
        program.places_early |= !is_late && put.kept < 0;
      }
    }
  }

  /// Whether each match removes a piece, and does no more than make others.
  bool only_consumes(const Variant& variant) {
    bool takes = false;
    bool is_plain = !program_->has_layers;
    each_cell(variant, [&](const CellPattern& cell) {
      takes |= !cell.takes.empty();
      is_plain &= cell.bans.empty() && cell.pool.empty() && std::ranges::none_of(cell.needs, &Need::is_absent);
      for (const Need& need : cell.needs) late_needs_.insert(need.selector);
      for (const Put& put : cell.puts) {
        is_plain &= put.carried < 0 && put.braces < 0;
        if (put.kept < 0) late_makes_.insert(put.selector);
      }
    });
    return takes && is_plain;
  }

  bool may_feed_itself() const {
    for (int kind = 0; kind < std::ssize(program_->vocabulary.kinds) && !late_makes_.empty(); ++kind) {
      const auto matches = [&, piece = program_->class_of_kind(kind)](int selector) {
        return selector_at(*program_, selector).matches(piece);
      };
      if (std::ranges::any_of(late_makes_, matches) && std::ranges::any_of(late_needs_, matches)) return true;
    }
    return false;
  }

  Program* program_;
  std::size_t rule_ = 0;
  std::set<int> made_;
  std::set<int> changed_;
  std::set<int> read_braces_;
  std::set<Eviction> evictions_;
  std::map<int, bool> has_one_layer_;
  std::set<int> late_needs_;
  std::set<int> late_makes_;
};

/// Says what a level can never give a term.
class Supply {
 public:
  Supply(const Program& program, std::span<const PieceClass> pieces) : program_(&program), pieces_(pieces) {
    for (const Rule& rule : program.rules) {
      for (const Variant& variant : rule.variants) {
        each_cell(variant, [&](const CellPattern& cell) {
          for (const Put& put : cell.puts) note_gifts(put);
          for (const Put& put : cell.pool) note_gifts(put);
        });
      }
    }
    driven_.insert(program.player.begin(), program.player.end());
    // Play adds some built-in components, but none that stands still and has a prefab.
    for (std::size_t bit = 0; bit < program.named_components.size(); ++bit) {
      const Schema& schema = *program.named_components[bit];
      const bool is_own = schema.id >= component_type_count();
      if (is_own ? assigned_.contains(&schema) : !schema.promises.still || program.kind_named(Symbol(schema.name)) < 0)
        gained_ |= Word{1} << bit;
      if (schema.id == component_id<Agent>) agent_ = Word{1} << bit;
    }
  }

  /// Empty if it may be met.
  const std::string& lack_of(const Need& need) {
    const auto [known, is_new] = lacks_.try_emplace({need.selector, need.braces, is_action(need.intent)});
    if (is_new) known->second = find_lack(need);
    return known->second;
  }

 private:
  void note_gifts(const Put& put) {
    if (is_action(put.intent) || put.intent == Intent::random) driven_.insert(put.selector);
    if (put.braces < 0) return;
    for (const FieldClause& clause : program_->braces[static_cast<std::size_t>(put.braces)].clauses)
      assigned_.insert(program_->fields[static_cast<std::size_t>(clause.field)].schema);
  }

  bool may_have_intent(PieceClass piece) const {
    const auto matches = [&](int selector) { return selector_at(*program_, selector).matches(piece); };
    const bool may_be_agent = agent_ == 0 || (piece.components & agent_) != 0;
    return (program_->player.empty() && may_be_agent) || program_->layer_of(piece) >= 0 ||
           std::ranges::any_of(driven_, matches);
  }

  std::string find_lack(const Need& need) const {
    const Selector& selector = selector_at(*program_, need.selector);
    const auto any = [&](const auto& test) {
      return std::ranges::any_of(pieces_, [&](PieceClass piece) { return selector.matches(piece) && test(piece); });
    };
    if (!any([](PieceClass /*piece*/) { return true; }))
      return (selector.components & gained_) != 0
                 ? ""
                 : fmt::format("the level has no {}, and nothing makes one", selector.name);
    if (is_action(need.intent) && !any([this](PieceClass piece) { return may_have_intent(piece); }))
      return fmt::format("{} is no player, and no rule sets it going", selector.name);
    if (need.braces < 0) return "";
    const std::vector<const Schema*>& named = program_->named_components;
    for (const FieldClause& clause : program_->braces[static_cast<std::size_t>(need.braces)].clauses) {
      const Schema* schema = program_->fields[static_cast<std::size_t>(clause.field)].schema;
      const Word bit = Word{1} << (std::ranges::find(named, schema) - named.begin());
      if (schema->id >= component_type_count() && (gained_ & bit) == 0 &&
          !any([&](PieceClass piece) { return (piece.components & bit) != 0; })) {
        return fmt::format("no {} of the level has the component {}", selector.name, schema->name);
      }
    }
    return "";
  }

  const Program* program_;
  std::span<const PieceClass> pieces_;
  std::set<int> driven_;
  std::set<const Schema*> assigned_;
  Word gained_ = 0;
  Word agent_ = 0;
  std::map<std::tuple<int, int, bool>, std::string> lacks_;
};

}  // namespace

void work_out_effects(Program& program) { EffectFinder(program).run(); }

std::vector<Diagnostic> find_idle_lines(const Program& program, std::span<const PieceClass> pieces) {
  Diagnostics found(program.lines);
  Supply supply(program, pieces);
  const auto add_lack = [&](const std::vector<Need>& needs, std::string& lack) {
    for (const Need& need : needs) {
      if (!need.is_absent && lack.empty()) lack = supply.lack_of(need);
    }
  };
  for (std::size_t i = 0; i < program.rules.size(); ++i) {
    std::string lack;
    const auto is_idle = [&](const Variant& variant) {
      lack.clear();
      each_cell(variant, [&](const CellPattern& cell) { add_lack(cell.needs, lack); });
      return !lack.empty();
    };
    if (std::ranges::all_of(program.rules[i].variants, is_idle) && !lack.empty())
      found.warn(program.script.rules[i].span, "this rule can never match: " + lack);
  }
  for (const std::vector<Condition>* conditions : {&program.wins, &program.losses}) {
    for (const Condition& condition : *conditions) {
      std::string lack;
      add_lack(condition.subject, lack);
      const bool has_subject = lack.empty();
      add_lack(condition.ground, lack);
      const bool holds = condition.quantifier == ConditionSyntax::Quantifier::no ||
                         (condition.quantifier == ConditionSyntax::Quantifier::all && !has_subject);
      const std::string_view verdict = holds ? "always holds" : "cannot be met";
      if (!lack.empty()) found.warn(condition.span, fmt::format("this {}: {}", verdict, lack));
    }
  }
  return std::move(found).take();
}

}  // namespace gridwright::language
