#include "app/editor/model/play_session.hpp"

#include <algorithm>
#include <utility>

#include "engine/base/edited_lines.hpp"
#include "engine/debug/play_file.hpp"
#include "engine/debug/rule_text.hpp"
#include "engine/language/program.hpp"
#include "engine/play/players.hpp"
#include "engine/render/settled.hpp"

namespace gridwright::editor {

PlaySession::PlaySession(Timeline timeline, std::uint64_t level_revision)
    : debugger_(std::move(timeline)), uses_(uses_of(start())), level_revision_(level_revision) {}

void PlaySession::act(Action action) {
  const bool has_played = debugger_.act(action);
  acted_revision_ = revision();
  if (!has_played || is_debugging_ || !debugger_.animation().is_enabled() || !plays_as_puzzlescript(start())) return;
  rounds_.start(timeline());
  if (is_showing_rounds()) debugger_.animation().clear();
}

void PlaySession::set_debugging(bool is_open) {
  is_debugging_ = is_open;
  if (is_open) return;
  debugger_.set_playing(false);
  if (const Point at = timeline().cursor(); at.is_mid_turn()) go_to({at.branch, at.turn});
  hit_revision_ = revision();
}

void PlaySession::take_back() {
  debugger_.set_playing(false);
  if (plays_as_puzzlescript(start()) && !timeline().cursor().is_mid_turn()) {
    if (!keys_are_turns(start()) && !timeline().is_what_if()) {
      game_keys_.undo(timeline());
      acted_revision_ = revision();
      return;
    }
    if (keys_are_turns(start()) && state().status() == GameStatus::playing)
      return act(*start().setup().program->undo_key);
  }
  if (Point at = timeline().cursor(); tick_seconds() && !at.is_mid_turn()) {
    const std::vector<Action> actions = recording().actions_to(at);
    while (at.turn > 0 && actions[static_cast<std::size_t>(at.turn - 1)] == Action::wait) --at.turn;
    timeline().go_to(at);
  }
  timeline().take_back();
}

void PlaySession::restart() {
  if (plays_as_puzzlescript(start())) {
    if (keys_are_turns(start()) && state().status() == GameStatus::playing)
      return act(*start().setup().program->restart_key);
    GameKeys keys = game_keys_;
    keys.note_restart(timeline());
    go_to_start();
    game_keys_ = std::move(keys);
    acted_revision_ = revision();
    return;
  }
  const Point at = timeline().cursor();
  const std::optional<int> turn =
      recording().last_marked(at.branch, at.turn - (at.is_mid_turn() ? 1 : 0), Mark::checkpoint);
  turn ? go_to({at.branch, *turn}) : go_to_start();
}

void PlaySession::go_to_start() {
  game_keys_.forget_restarts();
  go_to({timeline().cursor().branch, 0});
  if (timeline().is_what_if()) timeline().restart();
}

void PlaySession::go_to(Point point) {
  debugger_.set_playing(false);
  timeline().go_to(point);
}

Result<Done> PlaySession::what_if(const Edit& edit) {
  debugger_.set_playing(false);
  return timeline().what_if(edit);
}

void PlaySession::play_back(const std::vector<Action>& actions, const std::string& name) {
  const auto plays_them = [&](std::size_t index) {
    const Branch& branch = recording().branch(index);
    return !branch.what_if && recording().actions_to({index, branch.last_turn()}) == actions;
  };
  std::size_t branch = 0;
  while (branch < recording().branches().size() && !plays_them(branch)) ++branch;
  if (branch == recording().branches().size()) timeline().load(actions, name);
  go_to({branch, 0});
  debugger_.set_playing(true);
}

std::optional<double> PlaySession::tick_seconds() const { return gridwright::tick_seconds(start()); }

bool PlaySession::is_ticking() const {
  return tick_seconds() && !is_clock_paused && state().status() == GameStatus::playing && !is_playing_back() &&
         !debugger_.hit() && (timeline().is_at_end() || acted_revision_ == revision());
}

void PlaySession::advance(double now, bool may_tick) {
  const double seconds = std::max(0.0, now - last_advance_.value_or(now));
  debugger_.advance(seconds);
  rounds_.advance(timeline(), seconds);
  if (clock_.is_due(now, may_tick && is_ticking() && !is_showing_rounds() ? tick_seconds() : std::nullopt))
    act(Action::wait);
  if (debugger_.hit() && std::exchange(hit_revision_, revision()) != revision()) is_debugging_ = true;
  last_advance_ = is_moving() ? std::optional(now) : std::nullopt;
}

Result<Debugger::LevelChange> PlaySession::change_level(const Level& level, std::uint64_t revision) {
  if (revision == level_revision_) return Debugger::LevelChange{};
  const int asked_line = follow_line(this->level().rules, level.rules, why_not_line);
  Result<Debugger::LevelChange> change = debugger_.change_level(level);
  if (!change) return change;
  level_revision_ = revision;
  uses_ = uses_of(start());
  marked = {};
  asked.reset();
  why_not_cell.reset();
  why_not_line = std::ranges::count(rule_lines(start()), asked_line) > 0 ? asked_line : 0;
  first_difference_.reset();
  if (const std::optional<int> turn = change->first_difference) first_difference_ = {timeline().cursor().branch, *turn};
  std::erase_if(table.components,
                [this](const std::string& name) { return !find_component(recording().components(), name); });
  if (table.components.empty()) table = {.components = {"position"}, .hides_scenery = table.hides_scenery};
  return change;
}

Value PlaySession::saved_form() const {
  // The level has its own question, and looking round is no work.
  Value form = play_to_value(timeline(), debugger_.setup());
  form.erase("level");
  form.erase("cursor");
  return form;
}

bool PlaySession::has_unsaved_work() const {
  // Playing a solution back leaves the first branch empty, and that is still one line of play.
  const std::vector<Branch>& branches = recording().branches();
  const bool has_branches =
      std::ranges::any_of(branches, &Branch::what_if) ||
      std::ranges::count_if(branches, [](const Branch& each) { return !each.actions.empty(); }) > 1;
  return (has_branches || !recording().bookmarks().empty()) && saved_form() != saved_;
}

const State& PlaySession::drawn_state() {
  if (is_showing_rounds()) return rounds_.state();
  if (timeline().cursor().turn != 0) return state();
  if (std::exchange(drawn_revision_, revision()) != revision() || !drawn_state_) drawn_state_ = as_drawn(state());
  return *drawn_state_;
}

Entity PlaySession::subject() const {
  if (marked) return marked;
  const Entity player = start().agent() ? start().agent() : first_player(state());
  return player ? player : State::kGameEntity;
}

Readout PlaySession::readout() const {
  Readout shown = read_out(state());
  const TurnRecord& record = timeline().record();
  if (!record.is_cancelled) return shown;
  shown.messages.clear();
  if (!record.message.empty()) shown.messages.push_back(record.message.text());
  return shown;
}

const CellAnswers& PlaySession::why_not() {
  const std::tuple source(revision(), why_not_cell, why_not_line);
  if (std::exchange(answers_source_, source) == source) return answers_;
  answers_ = why_not_cell ? why_not_at(timeline(), *why_not_cell, why_not_line) : CellAnswers{};
  // The board shows the start with its machines settled, and the answer must agree with it.
  if (why_not_cell && timeline().cursor().turn == 0) answers_.pieces = why_not_pieces(drawn_state(), *why_not_cell);
  return answers_;
}

const std::vector<Cell>& PlaySession::changed_cells() {
  if (std::exchange(changed_cells_revision_, revision()) != revision())
    changed_cells_ = cells_touched(state(), timeline().just_changed());
  return changed_cells_;
}

const std::vector<Difference>& PlaySession::differences() {
  const std::pair source(revision(), compared);
  if (std::exchange(differences_source_, source) != source)
    differences_ = compared ? compare(recording().state_at(*compared), state()) : std::vector<Difference>{};
  return differences_;
}

}  // namespace gridwright::editor
