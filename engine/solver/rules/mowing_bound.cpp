#include <algorithm>

#include "engine/solver/rules/cell_fates.hpp"
#include "engine/solver/rules/lawn.hpp"
#include "engine/solver/rules/rule_bounds.hpp"
#include "engine/solver/rules/whereabouts.hpp"

namespace gridwright {
namespace {

class MowingBound final : public Bound {
 public:
  MowingBound(std::shared_ptr<const Survey> survey, CellFates fates)
      : survey_(std::move(survey)),
        fates_(std::make_shared<const CellFates>(std::move(fates))),
        lawn_(survey_->size),
        is_end_(survey_->size.area(), !(survey_->objective.is_complete && survey_->objective.ends_on_goal)) {
    for (const Cell goal : survey_->objective.goals) is_end_[survey_->size.number(goal)] = true;
  }

  std::unique_ptr<Bound> copy() const override { return std::make_unique<MowingBound>(*this); }

  int of(const World& world) override {
    const Size size = survey_->size;
    cells_ = survey_->census.scenery;
    Cell walker;
    survey_->census.each_piece(world, [&](Sorts sort, Cell cell) {
      cells_[size.number(cell)] |= sort;
      if (sort == Census::kAgent) walker = cell;
    });
    int entries = 0;
    each_cell_of(size, [&](Cell cell) {
      const unsigned number = size.number(cell);
      const CellFates::Fate* fate = fates_->find(cells_[number] & fates_->rooted(), cell == walker);
      entries = std::min(kDead, entries + (fate != nullptr ? fate->least_entries : kDead));
      if (fate == nullptr) return;
      lawn_[cell] = {.is_open = fate->most_entries > 0 && (survey_->possible[number] & Census::kAgent) != 0,
                     .is_once = fate->most_entries == 1,
                     .is_due = fate->least_entries > 0,
                     .is_end = fate->may_end && is_end_[number]};
    });
    return entries == kDead ? kDead : std::max(entries, lawn_.least_steps(walker));
  }

  std::uint64_t bytes() const override { return lawn_.bytes() + survey_->size.area() * sizeof(Sorts); }

 private:
  std::shared_ptr<const Survey> survey_;
  std::shared_ptr<const CellFates> fates_;
  Lawn lawn_;
  std::vector<bool> is_end_;
  std::vector<Sorts> cells_;
};

}  // namespace

std::unique_ptr<Bound> make_mowing_bound(std::shared_ptr<const Survey> survey) {
  const Sorts changing = survey->deeds.done(Deed::Kind::makes) | survey->deeds.done(Deed::Kind::removes);
  if ((changing & survey->rooted) == 0 || survey->size.area() > Lawn::kMostCells) return nullptr;
  std::optional<CellFates> fates = CellFates::of(*survey);
  const auto tells_something = [](const CellFates::Fate& fate) {
    return fate.least_entries > 0 || (fate.most_entries == 1 && !fate.has_agent);
  };
  if (!fates || std::ranges::none_of(fates->all(), tells_something)) return nullptr;
  return std::make_unique<MowingBound>(std::move(survey), *std::move(fates));
}

}  // namespace gridwright
