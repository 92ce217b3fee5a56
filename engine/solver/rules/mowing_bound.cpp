#include <algorithm>

#include "engine/solver/rules/cell_fates.hpp"
#include "engine/solver/rules/lawn.hpp"
#include "engine/solver/rules/rule_bounds.hpp"
#include "engine/solver/rules/whereabouts.hpp"

namespace gridwright {
namespace {

/// Whether a `win` line wants no sound floor left.
bool must_wear_out(const Survey& survey) {
  const language::Program& program = survey.program();
  const auto bit = static_cast<std::size_t>(std::ranges::find(program.named_components, survey.systems.wear.sound) -
                                            program.named_components.begin());
  return bit < program.named_components.size() &&
         std::ranges::any_of(program.wins, [&](const language::Condition& win) {
           return win.quantifier == Quantifier::no && win.ground.empty() && win.subject.size() == 1 &&
                  !win.has_braces &&
                  ((program.selectors[static_cast<std::size_t>(win.subject[0].selector)].components >> bit) & 1U) != 0;
         });
}

class MowingBound final : public Bound {
 public:
  MowingBound(std::shared_ptr<const Survey> survey, CellFates fates)
      : survey_(std::move(survey)),
        fates_(std::make_shared<const CellFates>(std::move(fates))),
        lawn_(survey_->size),
        must_wear_out_(must_wear_out(*survey_)),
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
      const CellFates::Fate* found = fates_->find(cells_[number] & fates_->rooted(), cell == walker);
      CellFates::Fate fate = found != nullptr ? *found : CellFates::Fate{.least_entries = kDead};
      if (survey_->systems.wear.sound != nullptr) add_wear(survey_->systems.wear.crossings_left(world, cell), fate);
      entries = std::min(kDead, entries + fate.least_entries);
      lawn_[cell] = {.is_open = fate.most_entries > 0 && (survey_->possible[number] & Census::kAgent) != 0,
                     .is_once = fate.most_entries == 1,
                     .is_due = fate.least_entries > 0,
                     .is_end = fate.may_end && is_end_[number]};
    });
    return entries == kDead ? kDead : std::max(entries, lawn_.least_steps(walker));
  }

  std::uint64_t bytes() const override { return lawn_.bytes() + survey_->size.area() * sizeof(Sorts); }

 private:
  void add_wear(int crossings, CellFates::Fate& fate) const {
    if (crossings < 0) return;
    const int entries = std::max(0, crossings - (fate.has_agent ? 1 : 0));
    fate.most_entries = std::min(fate.most_entries, entries);
    if (!must_wear_out_ || crossings == 0) return;
    fate.least_entries = std::max(fate.least_entries, entries);
    fate.may_end = false;
  }

  std::shared_ptr<const Survey> survey_;
  std::shared_ptr<const CellFates> fates_;
  Lawn lawn_;
  bool must_wear_out_;
  std::vector<bool> is_end_;
  std::vector<Sorts> cells_;
};

}  // namespace

std::unique_ptr<Bound> make_mowing_bound(std::shared_ptr<const Survey> survey) {
  const Sorts changing = survey->deeds.done(Deed::Kind::makes) | survey->deeds.done(Deed::Kind::removes);
  const bool wears = survey->systems.wear.sound != nullptr;
  if (((changing & survey->rooted) == 0 && !wears) || survey->size.area() > Lawn::kMostCells) return nullptr;
  std::optional<CellFates> fates = CellFates::of(*survey);
  const auto tells_something = [](const CellFates::Fate& fate) {
    return fate.least_entries > 0 || (fate.most_entries == 1 && !fate.has_agent);
  };
  if (!fates || (!wears && std::ranges::none_of(fates->all(), tells_something))) return nullptr;
  return std::make_unique<MowingBound>(std::move(survey), *std::move(fates));
}

}  // namespace gridwright
