#include "engine/solver/rules/lawn.hpp"
#include "engine/solver/slots/piece_finder.hpp"
#include "engine/solver/slots/slot_table.hpp"

namespace gridwright::slots {
namespace {

constexpr std::int64_t kWorkForALawn = 2'000'000;
/// With fewer cells that can be entered only once, a lawn tells less than it costs.
constexpr int kFewestOneWayCells = 6;

/// Whether there is always one player, who goes no further than the next cell in an action.
bool is_walk(const AbstractGraph& graph) {
  const RuleModel& model = *graph.abstraction.model;
  const auto is_lone_player = [&](const AbstractState& state) {
    return state.pieces().size() == 1 && graph.abstraction.is_among(model.players, state.pieces()[0]);
  };
  return std::ranges::all_of(graph.states.all(), is_lone_player) && graph.winning_edges().empty() &&
         std::ranges::all_of(graph.edges, [&](const AbstractGraph::Edge& edge) {
           const std::uint32_t from = model.cell_of(graph.states[edge.from].pieces()[0].slot());
           const std::uint32_t to = model.cell_of(graph.states[edge.to].pieces()[0].slot());
           return from == to || (!edge.is_tick() && std::ranges::count(model.neighbours[from], to) > 0);
         });
}

/// The cells of one layer, as the player finds them.
struct Ground {
  std::uint32_t layer = 0;
  std::vector<Codes> sealed{};   ///< By cell: the kinds that stay for good, and keep the player out.
  std::vector<Codes> one_way{};  ///< Those that are sealed once the player has left.
};

/// Plays the rounds that lead onto and off each cell, with what lies there followed.
class GroundSurvey {
 public:
  GroundSurvey(const SlotLevel& level, const AbstractGraph& graph, std::uint32_t layer)
      : level_(&level),
        model_(level.model.get()),
        graph_(&graph),
        abstraction_(with_followed(graph.abstraction, layer)),
        round_(abstraction_, effort_, false),
        ground_{layer, std::vector<Codes>(model_->cells), std::vector<Codes>(model_->cells)} {}

  Ground run() && {
    const Codes still = abstraction_.followed[ground_.layer];
    for (std::uint32_t cell = 0; cell < model_->cells; ++cell) {
      Codes barring = 0;
      const Codes possible = level_->ranges->codes(model_->slot(cell, ground_.layer)) & still;
      each_bit(possible, [&](Code code) { barring |= always(cell, code, false, 0) ? bit(code) : 0; });
      const Codes sealed = ground_.sealed[cell] = lasting(barring, 0);
      Codes sealing = 0;
      each_bit(sealed != 0 ? possible : 0,
               [&](Code code) { sealing |= always(cell, code, true, sealed) ? bit(code) : 0; });
      ground_.one_way[cell] = lasting(sealing, sealed);
    }
    return std::move(ground_);
  }

 private:
  static Abstraction with_followed(Abstraction abstraction, std::uint32_t layer) {
    abstraction.followed[layer] =
        abstraction.ranges->changing()[layer] & ~abstraction.ranges->moving()[layer] & ~abstraction.tracked[layer];
    return abstraction;
  }

  /// Those of some kinds that variants turn only into each other, or into the `others`.
  Codes lasting(Codes kinds, Codes others) const {
    for (Codes before = 0; std::exchange(before, kinds) != kinds;) {
      level_->each_variant([&](const RuleModel::Variant& variant) {
        model_->each_write(variant, [&](const RuleModel::Write& write) {
          each_bit(write.before.layer == ground_.layer ? kinds & write.before.codes : 0, [&](Code code) {
            if (!has_bit(kinds | others, write.code_after(code))) kinds &= ~bit(code);
          });
        });
      });
    }
    return kinds;
  }

  /// With the kind on the cell: that the player does not get onto it or, `from_it`, leaves one of `left` behind.
  bool always(std::uint32_t cell, Code code, bool from_it, Codes left) {
    const std::uint32_t slot = model_->slot(cell, ground_.layer);
    const auto is_as_said = [&](const AbstractState& end) {
      const bool is_there = std::ranges::any_of(end.pieces(), [&](Piece piece) {
        return model_->cell_of(piece.slot()) == cell && abstraction_.is_among(abstraction_.tracked, piece);
      });
      return from_it ? is_there || (end.at(slot) != nullptr && has_bit(left, end.at(slot)->code())) : !is_there;
    };
    effort_.spend(graph_->states.size());
    return !effort_.is_spent() && std::ranges::all_of(graph_->states.all(), [&](AbstractState state) {
      const std::uint32_t at = model_->cell_of(state.pieces()[0].slot());
      if (from_it ? at != cell : std::ranges::count(model_->neighbours[cell], at) == 0) return true;
      return state.at(slot) == nullptr && state.add(Piece::of(slot, code)) &&
             std::ranges::all_of(model_->inputs, [&](std::uint32_t input) {
               return round_.play(state, input) && std::ranges::all_of(round_.ends(), is_as_said);
             });
    });
  }

  const SlotLevel* level_;
  const RuleModel* model_;
  const AbstractGraph* graph_;
  Abstraction abstraction_;
  Effort effort_{kWorkForALawn};
  AbstractRound round_;
  Ground ground_;
};

class LawnTable final : public SlotTable {
 public:
  LawnTable(const SlotLevel& level, const AbstractGraph& graph, Ground ground)
      : model_(level.model.get()),
        player_(*model_, level.board.rules(), graph.abstraction.tracked),
        ground_(std::move(ground)),
        is_floor_(model_->cells),
        afar_(graph.remedies.empty() ? 0 : model_->goals.size() * model_->cells / 64 + 1) {
    for (const AbstractGraph::Edge& edge : graph.edges) {
      const std::uint32_t from = model_->cell_of(graph.states[edge.from].pieces()[0].slot());
      const std::uint32_t to = model_->cell_of(graph.states[edge.to].pieces()[0].slot());
      is_floor_[from] = is_floor_[to] = true;
      for (std::uint32_t word = 0; word < afar_.size(); ++word) {
        each_bit(graph.remedies[edge.remedied + word], [&](std::uint32_t place) {
          const std::uint32_t cell = (word * 64 + place) % model_->cells;
          afar_[word] |= cell != from && cell != to ? bit(place) : 0;
        });
      }
    }
  }

  int of(const language::SlotBoard& board) const override {
    const language::SlotRules& rules = board.rules();
    // The table is shared, and a lawn serves one thread.
    thread_local std::optional<std::pair<Size, Lawn>> kept;
    if (!kept || kept->first != rules.size) kept.emplace(rules.size, Lawn(rules.size));
    Lawn& lawn = kept->second;
    for (std::uint32_t cell = 0; cell < model_->cells; ++cell) {
      const Code code = model_->codes[board.occupant(model_->slot(cell, ground_.layer))];
      lawn[rules.cells[cell]] = {.is_open = is_floor_[cell] && !has_bit(ground_.sealed[cell], code),
                                 .is_once = has_bit(ground_.one_way[cell], code)};
    }
    for (std::uint32_t goal = 0; goal < model_->goals.size(); ++goal) {
      for (std::uint32_t word = 0; word < rules.words && !needs_witness(model_->goals[goal]); ++word) {
        each_bit(witnesses_in(board, goal, word), [&](std::uint32_t place) {
          const std::uint32_t cell = word * 64 + place;
          const std::uint32_t remedy = goal * model_->cells + cell;
          if (cell < model_->cells && !has_bit(afar_[remedy / 64], remedy % 64)) lawn[rules.cells[cell]].is_due = true;
        });
      }
    }
    Cell walker;
    player_.each(board, [&](Piece piece) { walker = rules.cell_of(piece.slot()); });
    lawn[walker].is_open &= !lawn[walker].is_once;
    return lawn.least_steps(walker);
  }
  std::uint64_t bytes() const override { return 2 * sizeof(Codes) * model_->cells; }

 private:
  const RuleModel* model_;
  PieceFinder player_;
  Ground ground_;
  std::vector<bool> is_floor_;
  std::vector<Word> afar_;  ///< The remedies that do not need the player on their cell.
};

}  // namespace

std::unique_ptr<SlotTable> make_lawn_table(const SlotLevel& level, const AbstractGraph& graph) {
  const RuleModel& model = *level.model;
  if (model.cells > Lawn::kMostCells || graph.edges.empty() || !is_walk(graph)) return nullptr;
  for (std::uint32_t layer = 0; layer < model.layers; ++layer) {
    if (model.players[layer] != 0 || level.ranges->changing()[layer] == 0) continue;
    Ground ground = GroundSurvey(level, graph, layer).run();
    int count = 0;
    for (std::uint32_t cell = 0; cell < model.cells; ++cell)
      count +=
          has_bit(ground.one_way[cell] & ~ground.sealed[cell], level.starts.front()[model.slot(cell, layer)]) ? 1 : 0;
    if (count >= kFewestOneWayCells) return std::make_unique<LawnTable>(level, graph, std::move(ground));
  }
  return nullptr;
}

}  // namespace gridwright::slots
