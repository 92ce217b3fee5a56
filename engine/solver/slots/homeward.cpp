#include "engine/solver/slots/homeward.hpp"

namespace gridwright::slots {
namespace {

/// With more, any step between cells of the floor is allowed.
constexpr std::size_t kMostHomesToPushBy = 32;

}  // namespace

Homeward::Homeward(const SlotLevel& level, const Bonds& bonds)
    : level_(&level),
      bonds_(bonds),
      codes_(level.model->cells),
      homes_of_(level.model->occupants[bonds.layer].size()),
      moves_(level.model->cells) {
  const RuleModel& model = *level.model;
  for (std::uint32_t cell = 0; cell < model.cells; ++cell) {
    each_bit(level.ranges->codes(model.slot(cell, bonds.layer)) & bonds.codes, [&](Code code) {
      if (!level.may_end_with(cell, bonds.layer, bit(code))) return;
      codes_[cell] |= bit(code);
      homes_of_[code].push_back(cell);
    });
    if (codes_[cell] != 0) homes_.push_back(cell);
  }
  if (bonds.move_by_touch && homes_.size() <= kMostHomesToPushBy) {
    for (const std::uint32_t home : homes_) {
      Word& touching = touching_.emplace_back();
      for (std::size_t other = 0; other < homes_.size(); ++other)
        touching |= std::ranges::count(model.neighbours[home], homes_[other]) > 0 ? bit(other) : 0;
    }
  }
  for (std::size_t number = 0; number < homes_.size(); ++number) measure(number);
}

Word Homeward::joined_to(std::size_t number, Word among) const {
  Word joined = bit(number) & among;
  for (Word done = 0; done != joined;) {
    const Word newest = joined & ~done;
    done = joined;
    each_bit(newest, [&](std::uint32_t each) { joined |= touching_[each] & among; });
  }
  return joined;
}

bool Homeward::may_step(std::size_t number, std::uint32_t from, std::uint32_t side) const {
  const RuleModel& model = *level_->model;
  const language::SlotRules& rules = level_->board.rules();
  const auto place_of = [&](std::size_t other) {
    const Cell home = rules.cells[homes_[number]];
    const Cell beside = rules.cells[homes_[other]];
    return rules.cells[from] + Offset{beside.x - home.x, beside.y - home.y};
  };
  const auto may_hold = [&](Cell cell, Codes codes) {
    return rules.size.contains(cell) &&
           (level_->ranges->codes(model.slot(rules.number_of(cell), bonds_.layer)) & codes) != 0;
  };
  const auto fits = [&](std::size_t other) {
    return may_hold(place_of(other), bonds_.codes) && may_hold(place_of(other) + kDirections[side], bonds_.codes);
  };
  if (!fits(number) || touching_.empty()) return fits(number);
  Word fitting = 0;
  for (std::size_t other = 0; other < homes_.size(); ++other) fitting |= fits(other) ? bit(other) : 0;
  bool may = false;
  each_bit(joined_to(number, fitting), [&](std::uint32_t pushed) {
    if (may || !may_hold(place_of(pushed) + kDirections[side ^ 1U], model.players[bonds_.layer])) return;
    const auto taken = std::ranges::find(homes_, model.neighbours[homes_[pushed]][side ^ 1U]) - homes_.begin();
    may = has_bit(joined_to(number, fitting & ~bit(static_cast<std::size_t>(taken))), pushed);
  });
  return may;
}

void Homeward::measure(std::size_t number) {
  const RuleModel& model = *level_->model;
  std::vector<Moves>& moves = moves_[homes_[number]];
  moves.assign(model.cells, {kNoWay, kNoWay, kNoWay, kNoWay, kNoWay});
  moves[homes_[number]] = {};
  for (std::vector<std::uint32_t> wave{homes_[number]}; !wave.empty();) {
    for (const std::uint32_t to : std::exchange(wave, {})) {
      for (std::uint32_t side = 0; side < kHeadings; ++side) {
        const std::uint32_t from = model.neighbours[to][side ^ 1U];
        if (from == kOffBoard) continue;
        Moves least = moves[from];
        for (std::size_t i = 0; i < least.size(); ++i) {
          const int through = std::min(moves[to][i] + (i == side || i == kHeadings ? 1 : 0), kNoWay - 1);
          least[i] = std::min(least[i], static_cast<std::uint8_t>(through));
        }
        if (least == moves[from] || !may_step(number, from, side)) continue;
        moves[from] = least;
        wave.push_back(from);
      }
    }
  }
}

}  // namespace gridwright::slots
