#include <algorithm>
#include <map>

#include "engine/language/effects.hpp"
#include "engine/solver/rules/rule_bounds.hpp"
#include "engine/solver/rules/whereabouts.hpp"

namespace gridwright {
namespace {

class SupplyBound final : public Bound {
 public:
  explicit SupplyBound(std::shared_ptr<const Survey> survey) : survey_(std::move(survey)) {}

  std::unique_ptr<Bound> copy() const override { return std::make_unique<SupplyBound>(*this); }

  int of(const World& world) override {
    constexpr std::size_t kMostKnown = 4096;
    Sorts present = survey_->census.fixed;
    survey_->census.each_piece(world, [&](Sorts sort, Cell /*cell*/) { present |= sort; });
    if (known_.size() == kMostKnown) known_.clear();
    const auto [answer, is_new] = known_.try_emplace(present);
    if (is_new) answer->second = is_hopeless(present);
    return answer->second ? kDead : 0;
  }

  std::uint64_t bytes() const override { return 0; }

  bool is_hopeless(Sorts present) const {
    const Survey& survey = *survey_;
    Sorts supplied = present | survey.erratic;
    Sorts removable = survey.erratic;
    const auto is_supplied = [&](const std::vector<language::Need>& needs) {
      return std::ranges::all_of(needs, [&](const language::Need& need) {
        return need.is_absent || (survey.census.may(need.selector) & supplied) != 0;
      });
    };
    const auto may_fire = [&](const Stretch& stretch) {
      bool may = true;
      language::each_cell(*stretch.variant,
                          [&](const language::CellPattern& cell) { may = may && is_supplied(cell.needs); });
      return may;
    };
    for (Sorts before = ~supplied; std::exchange(before, supplied) != supplied;) {
      for (const Deed& deed : survey.deeds.all) {
        if (!may_fire(survey.deeds.stretch_of(deed))) continue;
        if (deed.kind == Deed::Kind::makes) supplied |= deed.sorts;
        if (deed.kind == Deed::Kind::removes) removable |= deed.sorts;
      }
    }
    return std::ranges::any_of(survey.program().wins, [&](const language::Condition& win) {
      if (win.quantifier == Quantifier::some) return !is_supplied(win.subject) || !is_supplied(win.ground);
      return (surely_meeting(survey.census, win.subject) & present & ~removable) != 0 &&
             (win.quantifier == Quantifier::all ? !is_supplied(win.ground) : win.ground.empty());
    });
  }

 private:
  std::shared_ptr<const Survey> survey_;
  std::map<Sorts, bool> known_;
};

}  // namespace

std::unique_ptr<Bound> make_supply_bound(std::shared_ptr<const Survey> survey) {
  if (survey->program().commands.win) return nullptr;
  Sorts present = 0;
  for (const Sorts here : survey->census.at_start) present |= here;
  const Sorts changing = survey->deeds.done(Deed::Kind::removes) | survey->deeds.done(Deed::Kind::makes);
  auto bound = std::make_unique<SupplyBound>(std::move(survey));
  // Worth asking if it is so with nothing left of all that can change, or with one such sort left.
  bool may_tell = bound->is_hopeless(present) || bound->is_hopeless(present & ~changing);
  each_sort(changing, [&](std::size_t sort) {
    may_tell = may_tell || bound->is_hopeless((present & ~changing) | Sorts{1} << sort);
  });
  return may_tell ? std::move(bound) : nullptr;
}

}  // namespace gridwright
