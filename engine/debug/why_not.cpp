#include "engine/debug/why_not.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/ecs/field_value.hpp"
#include "engine/language/round_player.hpp"
#include "engine/level/from_state.hpp"

namespace gridwright {
namespace {

using language::Bracket;
using language::Intent;
using language::Need;
using language::Site;
using language::Variant;

constexpr int kMostSitesTried = 200'000;

// How far off a failed term is.
constexpr int kNearMiss = 2;
constexpr int kMissingPiece = 3;
constexpr int kOffTheBoard = 4;

std::string at_text(Cell cell) { return fmt::format("({}, {})", cell.x, cell.y); }

std::string going_text(Offset direction) {
  return fmt::format("going {}", action_name(static_cast<Action>(facing_along(direction))));
}

/// Looks at a cell each time that one rule is tried, and keeps the nearest miss.
class MissFinder final : public TurnObserver {
 public:
  MissFinder(int line, Cell cell) : line_(line), cell_(cell) {}

  struct Miss {
    int distance = 0;
    Reasons reasons{};
    std::string heading{};

    void add(int how_far, Reason reason) {
      distance += how_far;
      reasons.push_back(std::move(reason));
    }
  };
  std::optional<Miss> nearest;

  void phase_started(Phase /*phase*/) override {}
  void system_started(Symbol /*name*/) override {}
  void system_finished(Symbol /*name*/) override {}

  void rule_tried(Turn& turn, int line) override {
    if (line != line_) return;
    round_ = &language::round_of(turn);
    round_->index->refresh(turn.world());
    matcher_.look_at(turn.state(), *round_->index, round_->intents, &turn);
    for (const Variant& variant : round_->program->rule_at(line)->variants) {
      for (std::size_t bracket = 0; bracket < variant.brackets.size() && tried_ < kMostSitesTried; ++bracket)
        try_bracket(variant, bracket);
    }
  }

 private:
  const State& state() const { return round_->turn->state(); }
  const language::Program& program() const { return *round_->program; }
  const std::string& name_of(const Need& need) const {
    return program().selectors[static_cast<std::size_t>(need.selector)].name;
  }

  std::string field_text(Entity piece, const language::FieldClause& test) const {
    const language::FieldAccess& access = program().fields[static_cast<std::size_t>(test.field)];
    const Word* row = state().world().row(piece, access.schema->id);
    if (row == nullptr) return fmt::format("has no {}, and the rule tests {}", access.schema->name, test.text);
    return fmt::format("has {}.{} {}, and the rule needs {}", access.schema->name, access.field->name,
                       to_json(read_field(*access.field, row)), test.text);
  }

  Entity piece_for(const Need& need, Cell cell) const {
    Entity found;
    round_->index->each_piece(state().world(), need.selector, cell, [&](Entity piece) {
      if (!found || state().order(piece) < state().order(found)) found = piece;
    });
    return found;
  }

  std::string intent_text(Intent intent) const {
    if (intent == Intent::none) return "stationary";
    return (language::is_heading(intent) ? "moving " : "doing ") + program().intent_name(intent);
  }

  void explain(const Need& need, Cell cell, Miss& miss) const {
    const Entity piece = piece_for(need, cell);
    if (!piece)
      return miss.add(kMissingPiece, {fmt::format("there is no {} at {}", name_of(need), at_text(cell)), {}, cell});
    const std::string who = fmt::format("{} at {}", entity_label(state(), piece), at_text(cell));
    if (need.is_absent)
      return miss.add(kNearMiss,
                      {fmt::format("{} is there, and the rule needs no {}", who, name_of(need)), piece, cell});
    const Intent intent = matcher_.intent_of(piece, cell);
    if (need.intent != Intent::unstated &&
        (need.intent == Intent::none ? !language::is_still(intent) : intent != need.intent)) {
      return miss.add(kNearMiss, {fmt::format("{} is {}, and the rule needs it {}", who, intent_text(intent),
                                              intent_text(need.intent)),
                                  piece, cell});
    }
    for (const language::FieldClause& test : program().braces.at(static_cast<std::size_t>(need.braces)).clauses) {
      const ComponentId id = program().fields[static_cast<std::size_t>(test.field)].schema->id;
      if (state().world().row(piece, id) == nullptr ||
          (test.variables == 0 && !passes(program(), test, state().world(), piece, {})))
        return miss.add(kNearMiss - 1, {who + " " + field_text(piece, test), piece, cell});
    }
  }

  void add_terms(const Bracket& bracket, const Site& site, Offset direction) {
    for (int i = 0; i < std::ssize(bracket.cells); ++i)
      matcher_.add_terms(bracket.cells[static_cast<std::size_t>(i)].needs, cell_of(bracket, site, direction, i));
  }

  /// All its terms hold, each on its own.
  void check_variables(const Variant& variant, std::size_t here, const Site& site, Miss& miss) {
    std::vector<std::size_t> choice(variant.brackets.size());
    for (std::size_t varied = 0; varied < choice.size() && ++tried_ < kMostSitesTried;) {
      matcher_.forget_terms();
      for (std::size_t i = 0; i < choice.size(); ++i)
        add_terms(variant.brackets[i], i == here ? site : sites_[i][choice[i]], variant.direction);
      if (matcher_.first_choice()) return;
      for (varied = 0; varied < choice.size() && (varied == here || ++choice[varied] == sites_[varied].size());
           ++varied)
        choice[varied] = 0;
    }
    const auto [test, term] = matcher_.disagreement();
    if (test == nullptr) return;
    const Entity piece = piece_for(*term.need, term.cell);
    const std::string who = fmt::format("{} at {}", entity_label(state(), piece), at_text(term.cell));
    miss.add(kNearMiss - 1,
             {term.need->is_absent
                  ? fmt::format("{} has {}, and the rule needs no such {}", who, test->text, name_of(*term.need))
                  : who + " " + field_text(piece, *test) + ", which the other pieces do not agree with",
              piece, term.cell});
  }

  void try_site(const Variant& variant, std::size_t here, const Site& site) {
    ++tried_;
    const Bracket& bracket = variant.brackets[here];
    Miss miss{.heading =
                  bracket.cells.size() > 1 ? going_text(variant.direction) + " from " + at_text(site.first) : ""};
    bool is_off = false;
    for (int i = 0; i < std::ssize(bracket.cells); ++i) {
      const Cell cell = cell_of(bracket, site, variant.direction, i);
      is_off = is_off || !state().world().size().contains(cell);
      for (const Need& need : bracket.cells[static_cast<std::size_t>(i)].needs) {
        if (state().world().size().contains(cell) && !matcher_.holds(need, cell)) explain(need, cell, miss);
      }
    }
    if (is_off) miss.add(kOffTheBoard, {"the pattern runs off the board", {}, cell_});
    for (std::size_t i = 0; i < variant.brackets.size(); ++i) {
      if (i != here && sites_[i].empty())
        miss.add(kNearMiss, {fmt::format("nothing on the board matches bracket {}", i + 1)});
    }
    if (miss.distance == 0 && variant.has_variables) check_variables(variant, here, site, miss);
    // Where the cell itself has what a term asks for, that is what the designer has in mind.
    miss.distance = 2 * miss.distance + (miss.distance > 0 && site.first != cell_ ? 1 : 0);
    if (!nearest || miss.distance < nearest->distance) nearest = std::move(miss);
  }

  void try_bracket(const Variant& variant, std::size_t here) {
    const Size size = state().world().size();
    matcher_.budget = language::matching_budget(size) / 100;
    sites_.resize(variant.brackets.size());
    for (std::size_t i = 0; i < sites_.size(); ++i) {
      if (i != here) matcher_.list(variant.brackets[i], variant.direction, sites_[i]);
    }
    const Bracket& bracket = variant.brackets[here];
    const int side = variant.direction.x != 0 ? size.width : size.height;
    const auto lengths = [&](std::size_t gap) { return bracket.gaps[gap] == Bracket::kNoGap ? 1 : side; };
    for (Site site; site.gaps[0] < lengths(0); ++site.gaps[0]) {
      for (site.gaps[1] = 0; site.gaps[1] < lengths(1) && tried_ < kMostSitesTried; ++site.gaps[1]) {
        for (int i = 0; i < std::ssize(bracket.cells); ++i) {
          site.first = {};
          site.first = cell_ + (Cell{} - cell_of(bracket, site, variant.direction, i));
          try_site(variant, here, site);
        }
      }
    }
  }

  int line_;
  Cell cell_;
  language::Round* round_ = nullptr;
  language::Matcher matcher_;
  std::vector<std::vector<Site>> sites_;
  int tried_ = 0;
};

Reasons firings_at(const Timeline& timeline, int line, Cell cell) {
  const TurnRecord& record = timeline.record();
  Reasons reasons;
  for (std::size_t run = 0; run < record.runs.size() && reasons.empty(); ++run) {
    if (record.runs[run].line != line) continue;
    const RecordedMatch& match = record.matches[record.runs[run].match];
    if (std::ranges::count(match.cells, cell) == 0) continue;
    const char* fate = !match.is_taken_back
                           ? ""
                           : (record.is_cancelled ? ", and the action was cancelled" : ", but that was taken back");
    reasons.push_back({fmt::format("line {} did fire at {}{}", line, at_text(cell), fate),
                       {},
                       cell,
                       Point{timeline.cursor().branch, timeline.cursor().turn, run + 1}});
  }
  return reasons;
}

}  // namespace

Reasons why_not(const Timeline& timeline, int line, Cell cell) {
  const language::Program* program = timeline.state().setup().program.get();
  const language::Rule* rule = program != nullptr ? program->rule_at(line) : nullptr;
  if (rule == nullptr) return {{fmt::format("there is no rule on line {}", line)}};
  if (!timeline.state().world().size().contains(cell)) return {{"the cell is off the board"}};
  if (rule->variants.empty()) return {{"this rule can never match"}};
  const TurnRecord& record = timeline.record();
  if (!record.action) return {{"no action has been played yet"}};
  if (Reasons fired = firings_at(timeline, line, cell); !fired.empty()) return fired;

  State state = timeline.recording().state_at({timeline.cursor().branch, timeline.cursor().turn, 0});
  MissFinder finder(line, cell);
  Turn().step(state, *record.action, &finder);
  if (!finder.nearest) {
    return {{record.fault != nullptr ? "the rule was not tried: " + record.fault_text()
                                     : "the rule was not tried in this turn"}};
  }
  Reasons& reasons = finder.nearest->reasons;
  if (reasons.empty()) {
    const bool has_fired = std::ranges::count(record.matches, line, &RecordedMatch::line) > 0;
    return {{has_fired || program->has_chance
                 ? "it matched here, but changed nothing or gave way to another match"
                 : "it matched here, but the cells were already as its right side has them",
             {},
             cell}};
  }
  if (!finder.nearest->heading.empty())
    reasons.front().text = fmt::format("{}, {}", finder.nearest->heading, reasons.front().text);
  return std::move(reasons);
}

}  // namespace gridwright
