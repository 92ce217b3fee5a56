// A game written against the public headers of Gridwright 0.1. It prints output.txt.
// usage: PROGRAM FROZEN_FOLDER SCRATCH_FOLDER

#include <algorithm>
#include <iostream>
#include <stdexcept>

#include "engine/base/cell.hpp"
#include "engine/base/result.hpp"
#include "engine/ecs/schema.hpp"
#include "engine/ecs/world.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/shipping.hpp"
#include "engine/level/catalog.hpp"
#include "engine/level/entity_spec.hpp"
#include "engine/level/from_state.hpp"
#include "engine/level/level.hpp"
#include "engine/level/piece.hpp"
#include "engine/mechanisms/scoring.hpp"
#include "engine/play/reducer.hpp"
#include "engine/play/transcript.hpp"
#include "engine/render/draw_list.hpp"
#include "engine/render/painter.hpp"
#include "engine/render/style.hpp"
#include "engine/render/texture_map.hpp"
#include "engine/rules/action.hpp"
#include "engine/rules/basics.hpp"
#include "engine/rules/bodies.hpp"
#include "engine/rules/damage.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/holding.hpp"
#include "engine/rules/ruleset.hpp"
#include "engine/rules/state.hpp"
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

// Loading and saving

void load(const Level& level, const std::string& scratch) {
  say("level:", level.name, level.size().width, level.size().height, level.move.name, level.objective.name,
      level.objective.parameters["turns"].number(), level.judge == Judge::submove, level.seed, *level.turn_limit,
      level.turn, level.score, *level.minimum, level.stars->three, level.stars->two);
  say("own:", level.components.members().size(), level.prefabs.size(), level.find_prefab("mud")->spec.prefab,
      level.legend.front().character, level.off_board.size(), level.message.empty());
  std::size_t entities = 0;
  level.board.each_stack([&](Cell /*cell*/, const Stack& stack) { entities += stack.size(); });
  say("entities:", entities, level.board.at({0, 0})[0].is_plain(), level.size().contains({-1, 0}));

  const Value document = level_to_value(level);
  const std::string bytes = checked(save_level(level, scratch + "/level.json"));
  say("saved:", document["format"].text() == kLevelFormat, document["version"].integer() <= kLevelVersion,
      bytes == write_level(level), checked(parse_level(bytes)) == checked(level_from_value(document)));
  const Result<Level> missing = load_level(scratch + "/missing.json");
  const Error error = missing.error().in_file("other");
  say("missing:", !missing, error.file, error.place.empty(), error.message.empty(),
      error.kind == Error::Kind::unreadable);
}

// Playing

void play_pack(const std::string& folder) {
  for (const Level& level : checked(load_pack(folder))) {
    Play play = checked(Reducer::init(level));
    SearchMonitor monitor;
    const Solution solution = solve(play.state, {.max_states = 10'000, .monitor = &monitor, .threads = 2});
    say(level.name + ":", verdict_name(solution.verdict), limit_name(solution.limit), solution.minimum(),
        wins_with(play.state, solution.actions), solve(play.state, {.plain = true}).minimum(),
        std::ranges::count(find_reach(play.state).cells, true));
    for (const Action action : *level.solution) play = Reducer::apply(play, action).value();
    const PlayView view = Reducer::view(play);
    say(" ", status_name(view.status), *view.stars, view.actions_used, view.turn, view.score, view.actions.size(),
        Reducer::apply(play, Action::wait).has_value(), stars_for(20, suggest_stars(*level.minimum)));
  }
}

void limit_searches(const State& start) {
  SolveOptions options;
  options.max_memory_bytes = default_memory_bytes() / 2;
  options.timeout_seconds = 1000;
  options.max_actions = 2;
  const Solution bounded = solve(start, options);
  SearchMonitor monitor;
  monitor.cancel = true;
  say("limits:", bounded.verdict == Verdict::unknown, bounded.limit == Limit::actions, bounded.lower_bound > 2,
      bounded.best_found.size(), solve(start, {.monitor = &monitor}).limit == Limit::cancelled);
}

void recheck(const Level& level, const std::string& folder, const std::string& scratch) {
  const Transcript stored = checked(load_transcript(folder + "/transcript.json"));
  std::vector<Action> actions;
  for (const std::string& name : stored.actions) actions.push_back(checked(parse_action(name)));
  Transcript made = checked(make_transcript(level, static_cast<std::uint32_t>(stored.seed), actions));
  checked(save_transcript(made, scratch + "/transcript.json"));
  say("transcript:", made == stored, made.fingerprint, made.result.score,
      checked(transcript_from_value(transcript_to_value(made))) == made, checked(recheck_transcript(level, made)).ok());
  ++made.result.score;
  const TranscriptCheck check = checked(recheck_transcript(level, made));
  say("forged:", check.problems.at(0).code, check.problems.at(0).action.has_value(), check.replayed == stored.result);
  say("actions:", actions_text(checked(parse_actions("UP 5,wait"))), action_name(kActions[4]),
      is_direction(Action::pick_up));
}

// Reading a state

void read_state(const Level& level, const State& state) {
  const World& world = state.world();
  const Entity hero = state.agent();
  say("hero:", hero == state.find("hero"), entity_label(state, hero), state.origin(hero).prefab.text(),
      text_of(world.cell_of(hero)), world.get<Health>(hero).health, world.has<Dead>(hero), is_player(world, hero),
      holdings(world, hero, Pocket::inventory).size(), holdings(world, hero, Pocket::status).size());
  say("game:", state.turn(), state.score(), state.game().status == GameStatus::playing, state.setup().seed);
  say("counts:", world.count<Blocking>(), world.count<Pushable>(), world.count<Collidable>(), world.count<Exit>(),
      world.count<Damage>(), world.count<LethalDamage>(), world.count<Order>(), world.count<Held>());
  for (const auto& [box, pushable, position] : world.view<Pushable, Position>()) {
    int cells = 0;
    each_cell_under(world, box, position, [&](Cell /*cell*/) { ++cells; });
    say(" ", state.origin(box).prefab.text(), text_of(position), cells, is_solid(world, position),
        is_occupied(world, position + kUp), state.entities_at(position).size(), world.any_at<Exit>(position));
  }

  const Piece sign = piece_of(state, state.find("sign"));
  const Piece::Component& data = *sign.find("sign");
  say("sign:", sign.id, sign.has<Blocking>(), sign.value(data, *data.schema->find("text")).text(),
      sign.target(*data.schema->find("about")), data.schema->field_names().size(),
      written_out(sign).components["sign"]["size"].number(), piece_of(state, hero).entity_count());
  const Level onwards = from_state(state, level);
  say("onwards:", onwards.turn, onwards.solution.has_value(), checked(Reducer::init(onwards, 5)).state.setup().seed);
}

// Adding rules

enum class Temper { calm, angry };

/// Stings the agent that comes onto it, and is used up.
struct Nettle {
  int sting = 1;
  Temper temper = Temper::calm;
  bool pays = false;
  double height = 0.5;
  Symbol name{};
  Entity neighbour{};

  static Schema declare() {
    return describe<Nettle>(
        "frozen_nettle", "Stings once.", {.unordered = true},
        {field("sting", &Nettle::sting, "Health taken.").range(0, 9),
         field("temper", &Nettle::temper, "Angry doubles it.").named({"calm", "angry"}),
         field("pays", &Nettle::pays, "Whether it scores."), field("height", &Nettle::height, "For drawing."),
         field("name", &Nettle::name, "Its kind."),
         field("neighbour", &Nettle::neighbour, "Dies with it.").changing_target()});
  }
};

struct Stride {
  int cells = 2;

  static Schema declare() {
    return describe<Stride>("frozen_stride", "", {}, {field("cells", &Stride::cells, "How far.").one_of({1, 2})});
  }
};

void sting(Turn& turn) {
  if (!turn.submove().moved || turn.is_over()) return;
  World& world = turn.world();
  turn.state().find_at<Nettle>(*turn.agent_position(), turn.scratch());
  for (const Entity entity : turn.scratch()) {
    if (turn.marked(component_id<Nettle>, entity)) continue;
    turn.mark(component_id<Nettle>, entity);
    const Nettle nettle = world.get<Nettle>(entity);
    turn.tell(entity, "stings", turn.agent(), turn.submove().target);
    hurt(world, turn.agent(), nettle.temper == Temper::angry ? 2 * nettle.sting : nettle.sting);
    if (nettle.pays) turn.add_score(7);
    if (world.alive(nettle.neighbour)) destroy_holder(world, nettle.neighbour);
    destroy_holder(world, entity);
  }
}

void grow(Turn& turn) {
  World& world = turn.world();
  world.each_live<Nettle>([&](Entity entity) { world.update<Nettle>(entity, [](Nettle& one) { one.pays = true; }); });
}

void plan_stride(const State& state, Cell from, Offset direction, Path& path) {
  for (int left = from_row<Stride>(state.setup().move_parameters.data()).cells; left > 0; --left) {
    from = from + direction;
    path.push_back({from, direction});
  }
}

Catalog make_catalog() {
  Catalog catalog = standard_catalog();
  Ruleset& rules = catalog.rules;
  rules.add_components<Nettle>();
  rules.add_system({.name = "frozen_sting",
                    .help = "Nettles sting.",
                    .run = system_function<sting>,
                    .needs = schemas_of<Nettle>(),
                    .promises = {.forgetful = true}});
  rules.add_system({"frozen_grow", "Nettles ripen.", system_function<grow>, schemas_of<Nettle>()});
  rules.place_after(Phase::arrival, "damage", {"frozen_sting"});
  rules.place_last(Phase::after, {"frozen_grow"});
  rules.add_move({.name = "frozen_stride",
                  .help = "Several cells ahead.",
                  .plan = plan_stride,
                  .reads = {.declared = true},
                  .parameters = &schema_of<Stride>(),
                  .fixed = true});
  rules.add_objective({.name = "frozen_weed",
                       .help = "Leave no nettle.",
                       .holds = [](const State& state) { return state.world().count<Nettle>() == 0; },
                       .reads = {.declared = true},
                       .lacks =
                           [](const State& state, std::vector<Lack>& lacks) {
                             lacks.push_back({state.agent(), "must weed"});
                           }});
  catalog.prefabs.push_back({"frozen_nettle", EntitySpec{}.add("frozen_nettle").set("appearance", "name", "exit")});
  return catalog;
}

Level make_garden() {
  Level level = make_level({5, 2});
  level.move = {"frozen_stride", Value::object({{"cells", 2}})};
  level.objective.name = "frozen_weed";
  level.board.add({0, 0}, EntitySpec::of("agent").set(Health{9, 9}).carry(EntitySpec::of("key").remove("collectible")));
  level.board.add({1, 0}, EntitySpec::of("frozen_nettle").set("frozen_nettle", "neighbour", "far"));
  level.board.add({4, 0}, EntitySpec::of("frozen_nettle").set(Nettle{.sting = 2, .temper = Temper::angry}));
  level.board.add({3, 1}, spec_from_value(spec_to_value(EntitySpec::of("frozen_nettle").named("far"))));
  return level;
}

class Listener : public TurnObserver {
 public:
  void phase_started(Phase phase) override { arrivals += phase == Phase::arrival ? 1 : 0; }
  void system_started(Symbol name) override { growths += name.text() == "frozen_grow" ? 1 : 0; }
  void system_finished(Symbol /*name*/) override {}
  void noted(const Note& note) override {
    if (note.kind == Note::Kind::event) say(" ", note.verb, text_of(note.cell));
  }

  int arrivals = 0;
  int growths = 0;
};

void play_own_rules(const Catalog& catalog) {
  const Level level = checked(parse_level(write_level(make_garden(), catalog)));
  say("rules:", catalog.rules.find_component("frozen_nettle")->fields.size(), !Reducer::init(level),
      standard_rules().find_system(kTurnSystem) != nullptr, catalog.rules.find_move("wrap")->wraps,
      catalog.rules.find_objective("exit")->name);
  State state = checked(Reducer::init(level, {}, catalog)).state;
  const Solution solution = solve(state);
  say("garden:", actions_text(solution.actions));
  Listener listener;
  Turn turn;
  const StepOutcome first = turn.step(state, Action::right, &listener);
  const StepOutcome second = step(state, Action::right, &listener);
  say(" ", first.failed() || second.failed(), status_name(state.status()), state.score(), listener.arrivals,
      listener.growths, state.world().try_get<Health>(state.agent())->health);
}

void use_a_world() {
  World world(Size{3, 3});
  const Entity entity = world.create();
  world.emplace<Position>(entity, {{1, 1}});
  world.emplace<Nettle>(entity);
  Journal journal;
  world.attach(&journal);
  world.move(entity, Cell{1, 1} + kClockwise(kUp));
  world.emplace_or_replace(entity, Order{3});
  const std::size_t components = world.components_of(entity).size();
  say("world:", text_of(world.cell_of(entity)), world.remove<Nettle>(entity), components);
  world.rollback();
  say(" ", text_of(world.cell_of(entity)), world.first_live<Nettle>() == entity, world.has<Order>(entity));
  world.destroy(entity);
  say(" ", world.alive(entity), world.count(), direction_between({0, 0}, {0, 2}) == kDirections[1]);
}

// Drawing

std::optional<std::string> nettle_group(const Piece& piece) {
  return piece.has<Nettle>() ? std::optional<std::string>("key red") : std::nullopt;
}

void draw_stalk(const Piece& piece, DrawList& list) {
  if (const std::optional<Nettle> nettle = piece.get<Nettle>())
    list.push_back({.points = {{0.5, 0.9}, {0.5, nettle->height}}, .line_width = 0.125, .colour = {1, 2, 3, 255}});
}

void draw_dew(const State& /*state*/, BoardArt& art) {
  art.add_over({0, 1}, {.points = {{0.1, 0.1}, {0.9, 0.1}, {0.9, 0.9}, {0.1, 0.9}}});
}

void draw(const Catalog& catalog, const std::string& folder, const std::string& scratch) {
  TextureMap map = checked(load_texture_map(folder + "/textures/" + std::string(kTextureMapName)));
  checked(save_texture_map(map, scratch + "/textures.json"));
  Style style = standard_style();
  style.group_rules.push_back({"nettles", "All alike.", nettle_group});
  style.overlays.push_back({"stalk", draw_stalk});
  style.board_overlays.push_back({"dew", &schema_of<Nettle>(), draw_dew});
  map.group_rules = {{"nettles", "nonsense"}};
  Painter painter(map, style);

  const State state = checked(Reducer::init(make_garden(), {}, catalog)).state;
  const Piece nettle = piece_of(state, state.find("far"));
  const TextureEntry& entry = *map.choose("exit", nettle);
  say("textures:", map.name, painter.map().entries.size(), entry.path, text_of(entry.region->corner),
      entry.region->size.width, unknown_group_rules(map, painter.style()).size());
  const DrawList list = painter.draw_cell(state, {3, 1});
  const DrawItem& stalk = *std::ranges::find(list, Rgba{1, 2, 3, 255}, &DrawItem::colour);
  say("drawn:", list.front().is_background, list.front().piece, list.front().sprite != nullptr, stalk.line_width,
      stalk.depth, stays_in_cell(list.front()), int{painter.colour_of(*painter.group_of(nettle)).green});
  const DrawList dew = draw_board_overlays(style, state).merged({0, 1}, {});
  say("marks:", triangulate(dew.at(0).points).size(), stable_mark("a").size() > 2,
      stable_colour("a") == stable_colour("b"), painter.draw_cell(std::span(&nettle, 1), 0).empty());
}

void run(const std::string& folder, const std::string& scratch) {
  const Level level = checked(load_level(folder + "/level.json"));
  load(level, scratch);
  play_pack(folder + "/exported-pack");
  recheck(level, folder, scratch);

  Play play = checked(Reducer::init(level));
  limit_searches(play.state);
  for (const Action action : std::span(*level.solution).first(6)) {
    play = Reducer::apply(play, action).value();
    for (const std::string& message : Reducer::view(play).messages) say("message:", message);
  }
  for (const CounterView& counter : Reducer::view(play).counters) say("counter:", counter.name, counter.amount);
  read_state(level, play.state);

  const Catalog catalog = make_catalog();
  play_own_rules(catalog);
  use_a_world();
  draw(catalog, folder, scratch);
}

}  // namespace frozen_game

int main(int argc, char** argv) try {
  if (argc != 3) return 2;
  frozen_game::run(argv[1], argv[2]);
  return 0;
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
