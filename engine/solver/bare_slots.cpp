#include "engine/solver/bare_slots.hpp"

#include <functional>

#include "engine/language/checkpoints.hpp"
#include "engine/solver/rules/decoration.hpp"
#include "engine/solver/slot_relevance.hpp"

namespace gridwright {
namespace {

using language::Occupant;

void fill_slots(language::SlotBoard& board, const std::vector<Occupant>& occupants, const language::SlotView& view) {
  for (std::uint32_t slot = 0; slot < occupants.size(); ++slot) board.put(slot, view.stand_ins[occupants[slot]]);
}

}  // namespace

SearchSpace laid_bare(SearchSpace space, Detail detail) {
  const Setup& whole = space.start.setup();
  if (whole.slot_rules == nullptr && detail == Detail::needed) return without_decoration(std::move(space));
  if (whole.slot_rules == nullptr || space.turn_horizon > 0) return space;
  const language::SlotRules& rules = *whole.slot_rules;
  // Whether a rule fires depends on all that it changes, and any change buys each loop one jump.
  const bool keeps_all = detail == Detail::all || whole.forbidden_line != 0 || rules.loops > language::kMostJumps;
  const language::SlotView view = keeps_all ? whole_view(*rules.outline) : needed_view(*rules.outline);
  const std::vector<Occupant> occupants =
      language::occupants_in(rules, language::slot_bytes(language::PieceIndex::of(space.start).slots()));
  std::vector<int> counts(view.stand_ins.size());
  for (const Occupant occupant : occupants) ++counts[occupant];

  const auto setup = std::make_shared<Setup>(whole);
  setup->slot_rules = language::lay_out_slots(rules.outline, rules.size, counts, &view);
  if (setup->slot_rules == nullptr) return space;
  setup->live_origins.resize(1);
  setup->scenery_origins.clear();
  setup->identities.clear();
  World world(rules.size);
  world.emplace(world.create(), space.start.game());
  if (whole.program->commands.restart) {
    setup->checkpoints = std::make_shared<language::Checkpoints>();
    language::SlotBoard board(setup->slot_rules);
    for (const language::SavedBoard* saved : {&(*whole.checkpoints)[0], &whole.checkpoints->of(space.start)}) {
      fill_slots(board, language::occupants_in(rules, saved->bytes), view);
      if (const int number = setup->checkpoints->add({language::slot_bytes(board)}); number != 0)
        world.emplace(State::kGameEntity, language::Checkpoint{number});
    }
  }
  space.start = State(std::move(world), setup, space.start.lifecycle());
  fill_slots(language::PieceIndex::of(space.start).slots(), occupants, view);
  space.interchangeable.clear();
  space.keeps_all = keeps_all;
  if (setup->slot_rules->needs_heading) std::erase_if(space.actions, std::not_fn(is_direction));
  const std::vector<std::uint32_t>& starts = setup->slot_rules->group_starts;
  space.remembers_endings = !keeps_all && !space.counts_turns &&
                            (whole.program->commands.again || starts[whole.program->early.size()] < starts.back());
  return space;
}

}  // namespace gridwright
