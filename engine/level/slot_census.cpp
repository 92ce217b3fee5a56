#include "engine/level/slot_census.hpp"

#include <algorithm>

#include "engine/language/systems.hpp"
#include "engine/level/design_marks.hpp"

namespace gridwright {

SlotCensus::SlotCensus(const Level& level, const Resolver& resolver, std::shared_ptr<const language::Program> program,
                       const ComponentPromises& promises)
    : level_(&level),
      resolver_(&resolver),
      program_(std::move(program)),
      promises_(&promises),
      counts_(program_->vocabulary.kinds.size() + 1),
      last_cells_(language::kMostLayers) {}

bool SlotCensus::is_inert(const Piece& piece) const {
  return piece.all_promise(&Promises::still, *promises_) && piece.all_promise(&Promises::unread, *promises_) &&
         piece.held.empty() && piece.links.empty() && piece.find(schema_of<MustUse>()) == nullptr;
}

std::optional<int> SlotCensus::kind_of(const Piece& piece) const {
  if (program_->player.empty() || !is_inert(piece)) return std::nullopt;
  const int kind = program_->kind_named(Symbol(piece.prefab));
  if (!program_->sees({kind})) return -1;
  const auto is_same = [](const Piece::Component& a, const Piece::Component& b) {
    return a.schema == b.schema && a.schema->equal(a.row.data(), b.row.data());
  };
  const Piece* prefab = resolver_->prefab(piece.prefab);
  const bool is_plain = prefab != nullptr && piece.id.empty() && program_->layer_of({kind}) >= 0 &&
                        std::ranges::equal(piece.components, prefab->components, is_same);
  return is_plain ? std::optional(kind) : std::nullopt;
}

bool SlotCensus::add(const Piece& piece, Cell cell) {
  const auto [known, is_new] = kinds_.try_emplace(&piece);
  if (is_new) known->second = kind_of(piece);
  const int kind = known->second.value_or(-1);
  if (kind < 0) return known->second.has_value();
  ++counts_[static_cast<std::size_t>(kind) + 1];
  return std::exchange(last_cells_[static_cast<std::size_t>(program_->layer_of({kind}))], cell) != cell;
}

std::shared_ptr<const language::SlotRules> SlotCensus::rules(const Lifecycle& lifecycle, Spawns& spawns) const {
  const auto fits = [this](const System& system) {
    return language::runs_on_slots(system, *program_) || language::is_needless_on_slots(system);
  };
  for (std::size_t phase = 0; phase < kPhaseCount; ++phase) {
    if (!std::ranges::all_of(lifecycle.systems(static_cast<Phase>(phase)), fits)) return nullptr;
  }
  if (level_->judge != Judge::turn || level_->objective.name != RuleChoice().name ||
      !std::ranges::all_of(spawns.prefabs(), [this](const auto& made) { return is_inert(*made.second); })) {
    return nullptr;
  }
  std::vector<int> kinds;
  for (std::size_t occupant = 1; occupant < counts_.size(); ++occupant) {
    if (counts_[occupant] > 0) kinds.push_back(static_cast<int>(occupant) - 1);
  }
  const std::vector<language::KindInfo>& infos = program_->vocabulary.kinds;
  const auto can_be_made = [&](int kind) { return infos[static_cast<std::size_t>(kind)].why_not_made.empty(); };
  const auto outline = std::ranges::all_of(kinds, can_be_made) ? language::outline_slots(program_, kinds) : nullptr;
  auto rules = outline != nullptr ? language::lay_out_slots(outline, level_->size(), counts_) : nullptr;
  const bool goes_back = program_->commands.restart || program_->settings().as_puzzlescript;
  for (const int kind : rules != nullptr && goes_back ? kinds : std::vector<int>()) {
    if (program_->may_change({kind}))
      spawns.add(infos[static_cast<std::size_t>(kind)].name.text(), Spawns::Maker::rule);
  }
  return rules;
}

}  // namespace gridwright
