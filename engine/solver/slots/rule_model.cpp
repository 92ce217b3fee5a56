#include "engine/solver/slots/rule_model.hpp"

#include <algorithm>

#include "engine/solver/slot_relevance.hpp"

namespace gridwright::slots {
namespace {

using language::Intent;
using language::Occupant;
using language::SlotOutline;

constexpr std::size_t kMostModelCells = 2048;
constexpr std::size_t kMostModelLayers = 32;
constexpr std::size_t kMostModelVariants = 8192;

class Modeller {
 public:
  Modeller(const language::SlotRules& rules, RuleModel& model)
      : rules_(&rules), outline_(rules.outline.get()), model_(&model) {}

  bool run(std::span<const Action> actions, const std::vector<bool>& is_kept) && {
    add_board();
    if (!fits_) return false;
    for (const Action action : actions) model_->inputs.push_back(intent_number(language::intent_of(action)));
    std::ranges::sort(model_->inputs);
    model_->inputs.erase(std::unique(model_->inputs.begin(), model_->inputs.end()), model_->inputs.end());
    for (std::size_t i = 0; i < outline_->entries.size(); ++i) {
      if (is_kept[i]) add_variant(outline_->entries[i]);
    }
    model_->group_starts.resize(model_->program->group_count() + 1, variant_count());
    model_->players.resize(model_->layers);
    model_->is_player_aggregate = outline_->player.size() > 1;
    for (const RuleModel::Term& part : terms_of(outline_->player)) {
      for (const RuleModel::Test& test : part.tests) model_->players[test.layer] |= test.codes;
    }
    for (const SlotOutline::Goal& goal : outline_->wins)
      model_->goals.push_back({goal.quantifier, terms_of(goal.subject), terms_of(goal.ground)});
    return fits_ && model_->variants.size() <= kMostModelVariants;
  }

 private:
  std::uint32_t variant_count() const { return static_cast<std::uint32_t>(model_->variants.size()); }

  void add_board() {
    model_->program = outline_->program.get();
    model_->cells = static_cast<std::uint32_t>(rules_->cells.size());
    model_->layers = static_cast<std::uint32_t>(outline_->layers.size());
    model_->layer_bits = rules_->layer_bits;
    for (const Cell cell : rules_->cells) {
      std::ranges::transform(kDirections, model_->neighbours.emplace_back().begin(), [&](Offset step) {
        return rules_->size.contains(cell + step) ? rules_->number_of(cell + step) : kOffBoard;
      });
    }
    model_->codes.resize(rules_->stand_ins.size());
    for (const SlotOutline::Layer& layer : outline_->layers) {
      std::vector<Occupant>& occupants = model_->occupants.emplace_back(1, language::kVacant);
      for (const Occupant occupant : layer.occupants) {
        if (rules_->stand_ins[occupant] != occupant) continue;
        model_->codes[occupant] = static_cast<Code>(occupants.size());
        occupants.push_back(occupant);
      }
      for (const Occupant occupant : layer.occupants)
        model_->codes[occupant] = model_->codes[rules_->stand_ins[occupant]];
      fits_ &= occupants.size() <= 64;
    }
  }

  std::uint32_t intent_number(Intent intent) {
    if (intent == Intent::unstated) return kAnyIntent;
    if (language::is_still(intent)) return kStill;
    if (language::is_heading(intent)) return static_cast<std::uint32_t>(intent);
    if (std::ranges::count(other_intents_, intent) == 0) other_intents_.push_back(intent);
    const auto place = static_cast<std::uint32_t>(std::ranges::find(other_intents_, intent) - other_intents_.begin());
    fits_ &= kStill + 1 + place < kIntents;
    return std::min(kStill + 1 + place, kIntents - 1);
  }

  Codes codes_of(std::size_t set) const {
    Codes codes = 0;
    for (const Occupant occupant : outline_->sets[set].occupants)
      codes |= rules_->stand_ins[occupant] == occupant ? bit(model_->codes[occupant]) : 0;
    return codes;
  }
  std::uint32_t layer_of(std::size_t set) const { return static_cast<std::uint32_t>(outline_->sets[set].layer); }

  std::vector<RuleModel::Term> terms_of(const std::vector<SlotOutline::Term>& terms) const {
    std::vector<RuleModel::Term> made;
    for (const SlotOutline::Term& term : terms) {
      made.push_back({.is_absent = term.is_absent});
      for (const std::size_t set : term.sets) made.back().tests.push_back({0, layer_of(set), codes_of(set)});
    }
    return made;
  }

  bool may_be_rewritten(const RuleModel::Variant& variant, const RuleModel::Test& slot) const {
    return std::ranges::any_of(variant.brackets, [&](std::uint32_t earlier) {
      return std::ranges::any_of(model_->brackets[earlier].writes, [&](const RuleModel::Write& write) {
        return write.before.layer == slot.layer && (write.before.codes & slot.codes) != 0;
      });
    });
  }

  /// Leaves out what only says again what the slot was tested for.
  void add_write(const SlotOutline::Write& given, std::uint32_t place, RuleModel::Variant& variant,
                 RuleModel::Bracket& bracket) {
    RuleModel::Write write{{place, static_cast<std::uint32_t>(given.layer)}};
    if (model_->occupants[given.layer].size() == 1) return;
    for (const RuleModel::Test& test : bracket.tests) {
      if (test.place == place && test.layer == given.layer) write.before = test;
    }
    const bool overlaps = may_be_rewritten(variant, write.before);
    if (overlaps) write.before = {place, write.before.layer};
    if (given.occupant) {
      if (write.before.codes != bit(model_->codes[*given.occupant])) write.code = model_->codes[*given.occupant];
    } else if (given.banned) {
      write.banned = codes_of(*given.banned) & write.before.codes;
    }
    write.intent = intent_number(given.intent);
    if (write.intent == write.before.intent || (variant.is_late && write.intent == kStill)) write.intent = kAnyIntent;
    fits_ &= !variant.is_late || write.intent == kAnyIntent;
    if (!write.code && write.banned == 0 && write.intent == kAnyIntent) return;
    variant.may_overlap |= overlaps;
    bracket.writes.push_back(write);
  }

  void add_variant(const SlotOutline::Entry& entry) {
    model_->group_starts.resize(entry.group + 1, variant_count());
    RuleModel::Variant variant{.commands = entry.rule->commands,
                               .is_late = entry.group >= model_->program->early.size()};
    auto pattern = entry.patterns.begin();
    const auto side = std::ranges::find(kDirections, entry.variant->direction) - kDirections.begin();
    for (const language::Bracket& written : entry.variant->brackets) {
      RuleModel::Bracket bracket{static_cast<std::uint32_t>(written.cells.size()),
                                 static_cast<std::uint32_t>(side) % kHeadings, written.gaps};
      fits_ &= bracket.length == 1 || (bracket.length > 1 && side < std::ssize(kDirections));
      for (std::uint32_t place = 0; place < bracket.length; ++place, ++pattern) {
        for (const SlotOutline::Test& test : pattern->tests) {
          const Codes codes = codes_of(test.set);
          bracket.tests.push_back(
              {place, layer_of(test.set), test.is_absent ? ~codes : codes, intent_number(test.intent)});
        }
        for (const SlotOutline::Write& write : pattern->writes) add_write(write, place, variant, bracket);
      }
      variant.brackets.push_back(static_cast<std::uint32_t>(model_->brackets.size()));
      model_->brackets.push_back(std::move(bracket));
    }
    model_->restarts |= variant.commands.restart;
    model_->has_ticks |= variant.commands.again ||
                         (variant.commands.restart && model_->program->settings().run_rules_on_level_start != 0);
    model_->variants.push_back(std::move(variant));
  }

  const language::SlotRules* rules_;
  const SlotOutline* outline_;
  RuleModel* model_;
  std::vector<Intent> other_intents_;
  bool fits_ = true;
};

}  // namespace

std::shared_ptr<const RuleModel> RuleModel::of(const language::SlotRules& rules, std::span<const Action> actions) {
  const language::Program& program = *rules.outline->program;
  if (program.has_chance || (program.commands.restart && program.commands.checkpoint) ||
      rules.cells.size() > kMostModelCells || rules.outline->layers.size() > kMostModelLayers) {
    return nullptr;
  }
  const language::SlotView view = needed_view(*rules.outline);
  const auto model = std::make_shared<RuleModel>();
  return Modeller(rules, *model).run(actions, view.is_kept) ? model : nullptr;
}

std::vector<Code> RuleModel::codes_on(const language::SlotBoard& board) const {
  std::vector<Code> found(slot_count());
  for (std::uint32_t each = 0; each < found.size(); ++each) found[each] = codes[board.occupant(each)];
  return found;
}

}  // namespace gridwright::slots
