#include <algorithm>
#include <cstdlib>

#include "engine/mechanisms/paths.hpp"
#include "engine/solver/assignment.hpp"
#include "engine/solver/estimates.hpp"
#include "engine/solver/rules/errands.hpp"
#include "engine/solver/rules/routes.hpp"
#include "engine/solver/rules/rule_bounds.hpp"
#include "engine/solver/rules/whereabouts.hpp"

namespace gridwright {
namespace {

constexpr std::size_t kMostMatchedGoals = 32;
constexpr std::size_t kMostErrands = 8;

struct ErrandTables {
  Errand::Kind kind = Errand::Kind::each_piece;
  Sorts sorts = 0;
  bool must_remove = false;
  Tempo moving{};
  Tempo removing{};
  std::vector<std::uint16_t> to_nearest{};  ///< By cell.
  std::size_t goals = 0;
  std::vector<std::uint16_t> to_each{};  ///< A row for each cell. Empty unless each piece needs a goal of its own.
};

std::vector<Cell> places_of_removal(const Survey& survey, Sorts sorts) {
  std::vector<Cell> cells;
  each_cell_of(survey.size, [&](Cell cell) {
    const auto removes_here = [&](const Deed& deed) {
      return deed.kind == Deed::Kind::removes && (deed.sorts & sorts) != 0 &&
             may_match(survey, survey.deeds.stretch_of(deed), deed.cell, cell);
    };
    if (std::ranges::any_of(survey.deeds.all, removes_here)) cells.push_back(cell);
  });
  return cells;
}

ErrandTables make_tables(const Survey& survey, const Errand& errand, const Routes& routes) {
  const bool is_each_piece = errand.kind == Errand::Kind::each_piece;
  std::vector<Cell> ends = is_each_piece ? places_of_removal(survey, errand.sorts) : std::vector<Cell>();
  const bool is_matched = is_each_piece ? ends.empty() && routes.are_apart() : errand.kind == Errand::Kind::each_goal;
  ends.insert(ends.end(), errand.goals.begin(), errand.goals.end());
  ErrandTables tables{errand.kind,        errand.sorts,      is_each_piece && errand.goals.empty(),
                      routes.moving(),    routes.removing(), routes.actions_to(ends),
                      errand.goals.size()};
  if (!is_matched || tables.goals > kMostMatchedGoals) return tables;
  tables.to_each.resize(tables.goals * survey.size.area());
  for (std::size_t goal = 0; goal < tables.goals; ++goal) {
    const std::vector<std::uint16_t> actions = routes.actions_to({errand.goals[goal]});
    for (std::size_t cell = 0; cell < actions.size(); ++cell)
      tables.to_each[cell * tables.goals + goal] = actions[cell];
  }
  return tables;
}

class ErrandBound final : public Bound {
 public:
  ErrandBound(std::shared_ptr<const Survey> survey, ErrandTables tables)
      : survey_(std::move(survey)),
        tables_(std::make_shared<const ErrandTables>(std::move(tables))),
        assignment_(tables_->to_each.empty() ? 0 : tables_->goals) {}

  std::unique_ptr<Bound> copy() const override { return std::make_unique<ErrandBound>(*this); }

  int of(const World& world) override {
    pieces_.clear();
    survey_->census.each_piece(world, [&](Sorts sort, Cell cell) {
      if (sort == Census::kAgent) agent_ = cell;
      if ((sort & tables_->sorts) != 0) pieces_.push_back(cell);
    });
    if (tables_->kind == Errand::Kind::each_piece) return for_each_piece();
    if (tables_->kind == Errand::Kind::each_goal) return for_each_goal();
    int least = kDead;
    for (const Cell piece : pieces_) least = std::min(least, alone(piece));
    return least;
  }

  std::uint64_t bytes() const override {
    return (tables_->to_nearest.size() + tables_->to_each.size()) * sizeof(std::uint16_t);
  }

 private:
  /// The actions before the first that can befall a piece.
  int approach(const Tempo& tempo, Cell piece) const {
    return tempo.reach ? std::max(0, manhattan_distance(piece, agent_) - *tempo.reach) : 0;
  }
  int alone(Cell piece, int moves) const {
    if (moves == Routes::kNever) return kDead;
    return moves == 0 ? 0 : approach(tables_->moving, piece) + moves;
  }
  int alone(Cell piece) const { return alone(piece, tables_->to_nearest[survey_->size.number(piece)]); }
  int together(const Tempo& tempo, std::int64_t deeds) const {
    if (deeds == 0 || tempo.at_once == 0) return 0;
    int nearest = kDead;
    for (const Cell piece : pieces_) nearest = std::min(nearest, approach(tempo, piece));
    return nearest + static_cast<int>(std::min<std::int64_t>((deeds + tempo.at_once - 1) / tempo.at_once, kDead / 2));
  }
  const std::uint16_t* row(Cell piece) const { return &tables_->to_each[survey_->size.number(piece) * tables_->goals]; }

  int for_each_piece() {
    int most = 0;
    std::int64_t moves = 0;
    for (const Cell piece : pieces_) {
      most = std::max(most, alone(piece));
      moves += tables_->to_nearest[survey_->size.number(piece)];
      if (tables_->must_remove) most = std::max(most, approach(tables_->removing, piece) + 1);
    }
    if (most == kDead) return kDead;
    if (tables_->must_remove) most = std::max(most, together(tables_->removing, std::ssize(pieces_)));
    if (!tables_->to_each.empty()) {
      if (pieces_.size() > tables_->goals) return kDead;
      rows_.resize(pieces_.size());
      std::ranges::transform(pieces_, rows_.begin(), [&](Cell piece) { return row(piece); });
      moves = assignment_.cheapest(rows_);
      if (moves >= Routes::kNever) return kDead;
    }
    return std::max(most, together(tables_->moving, moves));
  }

  int for_each_goal() {
    if (pieces_.size() <= tables_->goals) return pieces_.size() < tables_->goals ? kDead : for_each_piece();
    int most = 0;
    std::int64_t moves = 0;
    for (std::size_t goal = 0; goal < tables_->goals && !tables_->to_each.empty(); ++goal) {
      int least = kDead;
      int fewest_moves = kDead;
      for (const Cell piece : pieces_) {
        least = std::min(least, alone(piece, row(piece)[goal]));
        fewest_moves = std::min<int>(fewest_moves, row(piece)[goal]);
      }
      most = std::max(most, least);
      moves += fewest_moves;
    }
    return most == kDead ? kDead : std::max(most, together(tables_->moving, moves));
  }

  std::shared_ptr<const Survey> survey_;
  std::shared_ptr<const ErrandTables> tables_;
  Assignment assignment_;
  Cell agent_;
  std::vector<Cell> pieces_;
  std::vector<const std::uint16_t*> rows_;
};

}  // namespace

std::unique_ptr<Bound> make_errand_bound(const std::shared_ptr<const Survey>& survey, const World& start,
                                         Sorts spared) {
  if (survey->program().commands.win || !has_few_sites(*survey)) return nullptr;
  std::vector<std::unique_ptr<Bound>> bounds;
  for (Errand& errand : find_errands(*survey, start)) {
    if (errand.kind == Errand::Kind::each_piece) errand.sorts &= ~(survey->erratic | Census::kAgent);
    if ((errand.sorts & ~spared) == 0 || bounds.size() == kMostErrands) continue;
    if (const std::optional<Routes> routes = Routes::of(*survey, errand.sorts))
      bounds.push_back(std::make_unique<ErrandBound>(survey, make_tables(*survey, errand, *routes)));
  }
  return largest_of(std::move(bounds));
}

}  // namespace gridwright
