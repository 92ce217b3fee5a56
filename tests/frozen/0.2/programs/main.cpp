// A game written against the public headers and members that Gridwright 0.2 added. It prints cpp.txt.
// usage: PROGRAM FROZEN_FOLDER

#include <algorithm>
#include <fstream>
#include <iostream>
#include <iterator>
#include <set>
#include <stdexcept>

#include "engine/formats/level_json.hpp"
#include "engine/formats/shipping.hpp"
#include "engine/level/catalog.hpp"
#include "engine/level/from_state.hpp"
#include "engine/level/links.hpp"
#include "engine/level/lint.hpp"
#include "engine/level/pieces.hpp"
#include "engine/level/traits.hpp"
#include "engine/mechanisms/a_star.hpp"
#include "engine/mechanisms/a_star_field.hpp"
#include "engine/mechanisms/arrival_rules.hpp"
#include "engine/mechanisms/behaviour_tree.hpp"
#include "engine/mechanisms/budgets.hpp"
#include "engine/mechanisms/chain_reaction.hpp"
#include "engine/mechanisms/claims.hpp"
#include "engine/mechanisms/distance_field.hpp"
#include "engine/mechanisms/environment.hpp"
#include "engine/mechanisms/episodes.hpp"
#include "engine/mechanisms/flight.hpp"
#include "engine/mechanisms/gate_logic.hpp"
#include "engine/mechanisms/generic_solver.hpp"
#include "engine/mechanisms/interlock.hpp"
#include "engine/mechanisms/latched_triggers.hpp"
#include "engine/mechanisms/linked_sources.hpp"
#include "engine/mechanisms/mover.hpp"
#include "engine/mechanisms/paths.hpp"
#include "engine/mechanisms/permutation.hpp"
#include "engine/mechanisms/projectiles.hpp"
#include "engine/mechanisms/push_chain.hpp"
#include "engine/mechanisms/random.hpp"
#include "engine/mechanisms/rays.hpp"
#include "engine/mechanisms/recheck.hpp"
#include "engine/mechanisms/reducer.hpp"
#include "engine/mechanisms/resources.hpp"
#include "engine/mechanisms/settlement.hpp"
#include "engine/mechanisms/sight.hpp"
#include "engine/mechanisms/simultaneous_moves.hpp"
#include "engine/mechanisms/sorted_map.hpp"
#include "engine/mechanisms/transactions.hpp"
#include "engine/mechanisms/transport.hpp"
#include "engine/play/reducer.hpp"
#include "engine/play/transcript.hpp"
#include "engine/render/headings.hpp"
#include "engine/render/image_source.hpp"
#include "engine/render/marks.hpp"
#include "engine/render/painter.hpp"
#include "engine/render/screen.hpp"
#include "engine/render/settled.hpp"
#include "engine/rules/turn.hpp"
#include "engine/solver/solver.hpp"

namespace frozen_game {

using namespace gridwright;

template <class T>
T checked(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().text());
  return *std::move(result);
}

template <class... Words>
void say(const Words&... words) {
  const char* gap = "";
  ((std::cout << gap << words, gap = " "), ...);
  std::cout << '\n';
}

std::string text_of(Cell cell) { return std::to_string(cell.x) + "," + std::to_string(cell.y); }

std::string bytes_of(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

// Playing from bytes

void play_and_solve(const Level& level, const std::string& folder) {
  const Play play = checked(Reducer::init(level));
  const ActionTable& table = play.state.actions();
  const Action own = checked(table.parse("swap"));
  say("actions:", table.size(), table.all().size(), table.offered().size(), table.contains(own), is_own_action(own),
      table.name(own), table[own].key, table[own].is_offered, table.text(*level.solution));
  say("level:", level.rules.size(), level.decoration.size(), level.decoration.at(1).name,
      level.art.get()->find_sheet("plants") != nullptr, cancelling_draws(play.state), kLevelVersion >= 2);

  Transcript transcript = checked(parse_transcript(bytes_of(folder + "/transcript.json")));
  transcript = checked(parse_transcript(checked(write_transcript(transcript))));
  say("transcript:", checked(recheck_with_own_seed(level, transcript)).ok());

  SolveOptions options;
  options.known_win = checked(table.parse_list("wait,right,swap,right,swap,right"));
  options.max_work_after_win = 1'000'000'000;
  options.memory_share_bytes = options.usable_bytes();
  const auto proof = solve(play.state, options);
  options.any_win = true;
  const auto first = solve(play.state, options);
  say("solver:", proof.best_win().size(), proof.reason.empty(), first.is_solvable(),
      wins_with(play.state, first.best_win()), why_no_minimum(play.state).has_value(), means_no_minimum(Limit::clock),
      means_no_minimum(Limit::work));
}

// Drawing

struct OneColour : ImageSource {
  Result<Image> image(const std::string& /*path*/) const override { return Image({64, 64}, {1, 2, 3, 255}); }
  std::vector<std::string> images_in(const std::string& /*folder*/) const override { return {}; }
};

void read_art(const TextureMap& map) {
  const Sheet& land = *map.find_sheet("land");
  const Sheet& hero = *map.find_sheet("hero");
  const Frame frame = land.tiles.at(20).frames.at(1);
  say("sheets:", map.base, map.cell_size, map.shows_aids, int{map.background->red}, land.path, land.margin,
      land.spacing, land.columns, frame.tile, frame.milliseconds, hero.tile.height, hero.cell_pixels().height,
      hero.transparent.has_value(), map.find_sheet("signs")->offset.y);
  const Terrain& terrain = *map.entries.at(2).terrain;
  const Terrain::Match match = terrain.matches.at(1);
  say("entries:", map.entries.at(0).sheet, map.entries.at(0).tiles.size(), terrain.kind == Terrain::Kind::corners,
      int{match.mask}, match.tile, match.weight, map.entries.at(1).terrain->joins.at(0), terrain.joins_outside,
      map.entries.at(6).facing->x, map.entries.at(6).pivot->y, map.entries.at(7).pixels->rows.at(0),
      *map.entries.at(9).cell_size, *map.entries.at(9).shows_aids);
  say("map again:", checked(parse_texture_map(write_texture_map(map))) == map,
      checked(texture_map_from_value(texture_map_to_value(map))) == map);
}

void draw(const std::vector<Level>& pack, const TextureMap& map) {
  Style style = standard_style();
  style.overlays.push_back(
      {.name = "dot", .draw = [](const Piece&, DrawList&) {}, .component = nullptr, .is_aid = true});
  Painter painter(map, style, std::make_shared<OneColour>());
  const Play before = checked(Reducer::init(pack.at(0)));
  const State after = Reducer::apply(before, Action::right)->state;
  Headings headings;
  headings.follow(before.state, after);
  say("headings:", headings.empty(), headings.heading(after.agent())->x, text_of(*headings.home(after.agent())),
      painter.needs_headings(), surroundings_in(after, {1, 1}, headings).board.width);

  const DrawList list = painter.draw_cell(as_drawn(after), {1, 1}, headings, 0.5);
  const std::vector<DrawOrder> order = draw_order(list, {1, 1});
  say("cell:", list.front().is_background, order.front() < order.back(), order.back().stands, order.back().row,
      stays_in_cell(list.back()));
  painter.take_next_frame();
  painter.draw_cell(after, {4, 1}, headings, 0.2);
  say("next frame:", *painter.take_next_frame());
  painter.draw_board_art(after);
  say("decoration:", painter.draw_decoration(pack.at(0).decoration.at(0), {5, 2}, {0, 0}, {4, 1}).empty(),
      painter.draw_decoration(pack.at(0).decoration.at(3), {5, 2}, {0, 0}, {4, 1}).empty());

  const Screen screen = *screen_of(checked(Reducer::init(pack.at(1))).state);
  say("screen:", text_of(screen.corner), screen.size.width, screen.contains({3, 0}), screen_of(after).has_value());
  DrawList marks{disc(kCellCentre, 0.25, kMarkEdge), band(kCellCentre, as_vector(kRight), 0.1, kMarkEdge)};
  draw_badge("12", {1, 1}, kMarkEdge, marks);
  say("marks:", marks.size() > 2, stays_in_cell(marks.at(0)));
  const Level empty = with_some_agent(as_drawn(make_level({2, 1}), standard_catalog()), standard_catalog());
  say("some agent:", static_cast<bool>(Reducer::init(empty)));
}

// A game's own piece, action and objective

struct Bell {
  int rings = 0;
  static Schema declare() {
    return describe<Bell>("bell", "Counts its rings.", {},
                          {field("rings", &Bell::rings, "So far.").range(0, 3).shown_as(Widget::bits).since(1)});
  }
  static const Traits traits;
};

const Traits Bell::traits{
    .placing = Placing::marker,
    .shelf = {.page = "Tower", .name = "Bells"},
    .glyph = {.symbol = 'b', .rank = 100},
    .link_role = "rope",
    .linkable = true,
    .burst = {.sparks = 3},
    .add_penalties = [](const Piece&, Penalties& penalties) { penalties.score += 1; },
    .read_out = [](const State&, Readout& readout) { readout.figures.push_back({.name = "bells", .amount = 1}); },
    .why_not =
        [](const State&, Entity bell, std::vector<Lack>& lacks) {
          lacks.push_back({bell, "is silent"});
        },
    .wounds = false};

void add_ringing(const Level& /*level*/, Ruleset& rules) {
  const Action ring = rules.add_action({.name = "ring", .help = "Rings each bell.", .key = "B", .idle = "no bell"});
  rules.add_system({.name = "ring", .help = "Rings.", .needs = schemas_of<Bell>(), .run_with_data = [ring](Turn& turn) {
                      if (turn.action() != ring) return;
                      for (const Entity bell : turn.world().entities_with(component_id<Bell>))
                        turn.world().update<Bell>(bell, [](Bell& one) { one.rings = std::min(3, one.rings + 1); });
                    }});
  rules.place_last(Phase::own_action, {"ring"});
  rules.set_promises(schema_of<Bell>(), {.unordered = true});
}

Catalog tower() {
  Catalog catalog = standard_catalog();
  catalog.rules.add_components<Bell>();
  catalog.rules.add_objective({
      .name = "peal",
      .help = "Ring twice.",
      .holds_with_data =
          [wanted = 2](const State& state) {
            return state.world().get<Bell>(state.world().entities_with(component_id<Bell>).at(0)).rings >= wanted;
          },
      .steps =
          [](const State&, std::vector<GoalStep>& steps) {
            steps.push_back({"Ring twice.", "0 of 2", false});
          },
  });
  catalog.level_rules.emplace_back(add_ringing);
  catalog.prefabs.push_back({"bell", EntitySpec{}.add("bell")});
  catalog.brushes.push_back({"rung bell", EntitySpec{}.add("bell").set("bell", "rings", 1)});
  catalog.fixtures.insert("bell");
  catalog.map_characters["bell"] = "b";
  catalog.lints.push_back({.name = "bells",
                           .component = &schema_of<Bell>(),
                           .check =
                               [](const Piece&, Linter& linter) {
                                 if (!linter.is_spawned() && linter.supply("bell"))
                                   linter.notes<Cell>() = linter.cell();
                                 if (linter.count<Bell>() > 1) linter.warn("a second bell", "rope");
                               },
                           .finish =
                               [](Linter& linter) {
                                 if (!linter.is_supplied("bell"))
                                   linter.report("/objective", "no bell in " + linter.level().name);
                               }});
  catalog.link_roles.push_back(
      {.name = "rope",
       .starts_at = [](const Piece& piece) { return plays_role(piece, "rope"); },
       .connect = [](Linker& linker, Spot from, Spot to) -> std::optional<LinkMade> {
         if (!linker.piece(to).has<Bell>() || linker.linkable().empty()) return std::nullopt;
         linker.set(to, schema_of<Bell>(), "rings", 1);
         return LinkMade{.label = "Tie", .caveat = linker.id_of(from)};
       },
       .disconnect = [](Linker& linker, Spot spot) { linker.remove(spot, schema_of<Bell>()); }});
  return catalog;
}

void extend() {
  const Catalog catalog = tower();
  const Level level = checked(parse_level(R"({"format": "gridwright-level", "version": 1, "width": 2, "height": 1,
    "objective": "peal", "solution": ["ring", "ring"], "legend": {"@": ["agent"], "b": ["bell"]}, "map": ["@b"]})",
                                          catalog));
  const State state = checked(Reducer::init(level, std::nullopt, catalog)).state;
  const Piece bell = piece_of(state, state.entities_at({1, 0}).at(0));
  const auto rules = rules_for(level, catalog);
  say("own action:", wins_with(state, *level.solution), rules->actions().text(solve(state, {}).best_win()),
      rules->promises().of(schema_of<Bell>()).unordered, state.setup().objective.is_met(state));
  say("traits:", shelf_of(bell).page, layer_of(bell) == Layer::items, is_ground(bell),
      is_placed_as(bell, Placing::marker), find_traits(bell, &Traits::linkable)->glyph.symbol,
      read_out(state).figures.at(0).name, catalog.link_roles.back().starts_at(bell));
}

void build() {
  using namespace pieces;
  const std::vector<EntitySpec> all{
      pieces::floor(2),
      wall(),
      pieces::exit(),
      vary(),
      agent(4).named("hero"),
      strong_agent(3, 4),
      wraith(4),
      twin(Mirroring::left_right, 4),
      box(),
      crate({1, 1}),
      grate(),
      portal().named("far"),
      portal("far"),
      ice(),
      pit(),
      crumbling_floor(2),
      one_way(Facing::up),
      conveyor(Facing::down),
      powered_conveyor(Facing::left, {.channel = "b"}),
      launcher(Facing::right, 2),
      bounce_pad(2),
      coin(5),
      core(),
      key("red"),
      door("red"),
      boots(3, 4),
      shield(2),
      ghost(3),
      energy({.name = "fuel", .amount = 5, .min = 1, .max = 9, .move_cost = 2}),
      toll(2, "fuel"),
      refill(3, "fuel"),
      spike(2),
      lava(),
      poison_cloud(2),
      laser(Facing::up, 1),
      mirror(Slant::falling),
      mirror_box(Slant::rising),
      turret({.facing = Facing::up, .period = 2, .countdown = 2, .speed = 2, .amount = 1}),
      bomb(2, 4, 1),
      cracked_wall(),
      wire(),
      plate("b"),
      toggle_switch("b", true),
      receiver("b"),
      gate({.channel = "b", .needs = Needs::all, .inverted = true}),
      latching_gate(),
      trigger({.when = When::gone, .watched = "far", .spawn = "coin", .spawn_offset = {1, 0}, .message = "Gone."}),
      monster(1),
      patrol({.axis = Axis::vertical, .direction = -1, .bounce = false, .speed = 2}, 1),
      chaser("hero", Chase::straight_line, 1),
      guard({.facing = Facing::left, .range = 2, .patience = 3, .route = {{-1, 0}}, .target = "hero"})};
  Level level = make_level({static_cast<int>(all.size()), 1});
  int x = 0;
  for (const EntitySpec& spec : all) {
    level.board.add({x++, 0}, spec);
    std::cout << spec.prefab << ' ';
  }
  say("are valid:", static_cast<bool>(Reducer::init(level)));
}

// Mechanisms

/// Count up to a goal by ones and threes.
struct Counting {
  using Level = int;
  using State = std::pair<int, int>;  // What is left, and the actions used.
  static State init(const Level& goal, std::uint32_t /*seed*/) { return {goal, 0}; }
  static std::optional<State> apply(const State& state, const ReducerAction& action) {
    return State{state.first - (action_label_index(action.id, 2) == 0U ? 1 : 3), state.second + 1};
  }
  static ReducerView view(const State& state) {
    const EpisodeStatus ended = state.first == 0 ? EpisodeStatus::won : EpisodeStatus::failed;
    return {.status = state.first > 0 ? EpisodeStatus::playing : ended,
            .actions_used = state.second,
            .actions = {{action_label(0)}, {action_label(1)}}};
  }
};

void reduce() {
  const GenericSolution solution = solve_generic(Counting{}, 7, {.max_actions = 9});
  const ClaimedPlay claim{1, {0, 1}, {EpisodeStatus::won, {}, 1}, {{0, "Action 2", {"Action 2"}}}};
  say("generic:", solution.outcome == GenericOutcome::solved, solution.actions.size(),
      recheck(Counting{}, 3, claim).ok(), recheck_code_name(recheck(Counting{}, 4, claim).problems.at(0).code));
  const std::vector<BatchCase<Counting>> cases{{"a", 3, level_seed(1, 0)}, {"b", 4, level_seed(1, 1)}};
  const BatchSummary summary =
      run_batch(
          cases, [](const auto& each) { return Environment(Counting{}, each.level, {.seed = each.seed}); },
          [](const AgentTurn<ReducerView>& turn, const auto&) { return turn.actions.at(1); })
          .summary;
  Environment environment(Counting{}, 2);
  const auto episode = run_episode(environment, [](const auto& turn) { return turn.actions.at(0); });
  say("episodes:", summary.won, summary.failed, summary.mean_steps, episode.transcript.records.size(),
      episode.last_turn.terminated(), environment.try_step({"Action 1"})->fault() == EnvironmentFault::episode_done);
}

struct Tree {
  static BehaviourKind kind(int node) {
    return node == 0 ? BehaviourKind::selector : node == 1 ? BehaviourKind::condition : BehaviourKind::leaf;
  }
  static std::vector<int> children(int /*node*/) { return {1, 3}; }
  static bool test(int /*node*/) { return false; }
  static int then_branch(int /*node*/) { return 2; }
  static std::optional<int> else_branch(int /*node*/) { return {}; }
  static std::optional<int> leaf(int node) { return node; }
};

void find_ways() {
  const Size size{4, 3};
  const auto is_wall = [](Cell cell, auto...) { return cell == Cell{1, 0}; };
  const auto anywhere = [](Cell) { return true; };
  DistanceField field;
  field.reset(size, {3, 0});
  const int distance = *field.distance({0, 0}, is_wall);
  PathFinder finder;
  const std::size_t length = finder.shortest(size, {0, 0}, {3, 0}, is_wall)->path.size();
  say("paths:", distance, length, text_of(*AStar().first_step(size, {0, 0}, {3, 0}, kDirections, is_wall)),
      AStarField().first_step(field, size, {0, 0}, kDirections, is_wall).y,
      text_of(finder.nearest(size, {0, 0}, is_wall, [](Cell cell) { return cell.x == 2; })->goal));
  std::vector<Cell> seen;
  cone_cells({.origin = {0, 1}, .direction = kRight, .range = 2}, anywhere, is_wall, seen);
  const auto end = cast_ray(StraightRay{{3, 0}, kLeft, 9},
                            [&](Cell cell, std::int64_t) { return is_wall(cell) ? std::optional('#') : std::nullopt; });
  say("sight:", seen.size(), has_line_of_sight({0, 0}, {2, 0}, is_wall),
      cone_sees({{0, 1}, kRight, 2}, {2, 1}, anywhere, is_wall), *end.stop, end.steps,
      "tree:", *evaluate_behaviour(Tree{}, 0));
}

struct Rule {
  int id = 0;
  int priority = 0;
  std::vector<int> resources{};
  std::vector<int> effects{};
};

struct Air {
  Cell at{};
  bool has_landed = false;
  std::optional<Cell> next(int /*shot*/) const { return at + kRight; }
  static Impact collide(int /*shot*/, Cell cell) { return cell.x < 3 ? Impact::advance : Impact::land; }
  void advance(int /*shot*/, Cell cell) { at = cell; }
  void land(int /*shot*/) { has_landed = true; }
  static void consume(int /*shot*/) {}
};

void move_things() {
  std::vector<Mover<int>> movers;
  propose_transport(std::vector<Passenger<int>>{{1, {0, 0}}, {2, {2, 0}}}, movers,
                    [](Cell cell) { return std::optional(cell.x == 0 ? kRight : kLeft); });
  SimultaneousMoves<int> moves;
  const auto outcomes = moves.resolve(movers, [](Cell, int) { return false; });
  int left = 2;
  say("moves:", text_of(outcomes[0].at), outcomes[1].verdict == MoveVerdict::outranked,
      run_transport(9, [&](auto...) { return left--; }).moves);

  PushChain<> chain;
  const bool can_push = chain.plan(
      {1, 0}, kRight, 2, [](Cell cell) { return cell.x < 3; },
      [](Cell cell, Offset way) { return PushDestination<>{cell + way}; },
      [](const PushDestination<>&) { return false; });
  std::string order;
  chain.commit([&](const PushLink<>& link) { order += text_of(link.to) + ";"; }, [](const PushLink<>&) {});
  Air air;
  ProjectilePass<int> pass;
  const FlightResult flight = run_flight(
      9, [&] { return !air.has_landed; }, [&](auto...) { return pass.run(std::vector{1}, air); });
  say("push and flight:", can_push, order, flight.passes, flight.completed, text_of(air.at));

  const std::vector<Rule> rules{{1, 5, {7}}, {2, 0, {7}}, {3, 9, {8}}};
  ArrivalRules<int> arrival;
  ClaimArbiter<int> arbiter;
  arbiter.arbitrate(rules);
  say("arrival and claims:",
      arrival.run(
          rules, [](const Rule&) { return true; }, [](const Rule&) {})[0],
      arbiter.accepted().at(0), arbiter.contested().size(), arbiter.conflicts().at(0).resource);
}

struct Job {
  int kind = 0;
  int key = 0;
  int priority = 0;
  JobPolicy policy = JobPolicy::once;
};

struct Latches {
  std::set<int> latched{1};
  int sum = 0;
  bool is_latched(int id) const { return latched.contains(id); }
  static bool holds(const Rule& /*trigger*/) { return true; }
  void latch(int id) { latched.insert(id); }
  void apply(const Rule& /*trigger*/, int effect) { sum += effect; }
};

void cause_things() {
  Settlement<Job> settlement;
  const bool has_settled = settlement.run(std::vector{Job{}}, 9, [&](const Settlement<Job>::Step& step) {
    settlement.enqueue({.key = (step.job.key + 1) % 3});
  });
  ChainReaction<int> chain;
  const bool has_ended = chain.run(std::vector{0}, 2, std::identity(), [](const auto& step, std::vector<int>& set_off) {
    set_off.push_back(step.job.node + 1);
  });
  say("waves:", has_settled, settlement.waves(), *settlement.trace().back().parent, has_ended,
      chain.unfinished()->node);

  LinkedSources<int, char> network;
  const auto reached = network.spread(
      std::vector<SourceLink<int, char>>{{0, 'a'}}, [](int node) { return node < 3; },
      [](int node, std::vector<int>& next) { next.push_back(node + 1); });
  Latches latches;
  std::vector<int> fired;
  fire_triggers(std::vector<Rule>{{.id = 1, .effects = {1}}, {.id = 2, .effects = {10}}}, latches, fired);
  say("machines:", reached.size(), reached.back().sources.at(0), fired.at(0), latches.sum,
      run_interlock(
          9, [](int) {}, [](int cycle) { return cycle < 2; })
          .cycles,
      update_gate(GateClosing::automatic, GateState::open, {.active = false, .occupied = true}).changed());
}

void count_things() {
  Resources<std::string> resources;
  resources.define("gold", {.initial = 5, .min = 0});
  Balances<std::string> balances = resources.initialise();
  const std::vector<ResourceAmount<std::string>> price{{"gold", -3}};
  TransactionPlan<std::string> plan;
  const bool has_paid = plan.plan(resources, balances, {.id = "buy", .effects = price}) && plan.commit(balances);
  const bool can_pay_again = plan.plan(resources, balances, {.id = "buy", .effects = price});
  say("resources:", has_paid, *balances.find("gold"), can_pay_again,
      plan.failure()->fault == TransactionFault::bounds_exceeded, SortedMap<int, int>{{2, 0}, {1, 0}}.begin()->first,
      budget_failure({1, 1}, {0, 1}) == BudgetFailure::out_of_action_budget);
  const std::vector<int> shuffled = seeded_permutation(4, 7);
  say("random:", Mulberry32(7).next(), Mulberry32(7).below(1000), fnv1a("grid"), roll(7, "wind"), shuffled[0],
      shuffled[1], shuffled[2]);
}

}  // namespace frozen_game

int main(int count, char** words) {
  using namespace frozen_game;
  if (count != 2) return 2;
  try {
    const std::string folder = words[1];
    const PackFiles files = [&](const std::string& name) { return bytes_of(folder + "/exported-pack/" + name); };
    const std::vector<Level> pack = checked(parse_pack(files));
    const TextureMap map = checked(parse_texture_map(bytes_of(folder + "/project/art/textures.json")));
    play_and_solve(pack.at(0), folder);
    read_art(map);
    draw(pack, map);
    extend();
    build();
    reduce();
    find_ways();
    move_things();
    cause_things();
    count_things();
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
  return 0;
}
