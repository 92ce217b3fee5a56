#pragma once

#include <utility>
#include <vector>

#include "engine/rules/action.hpp"
#include "engine/rules/note.hpp"
#include "engine/rules/state.hpp"

namespace gridwright {

/// Told as a turn goes through its phases and systems.
class TurnObserver : public SystemObserver {
 public:
  virtual void phase_started(Phase phase) = 0;
  virtual void noted(const Note& /*note*/) {}
};

/// The part of a move that is being made. Outside a move, the agent's own cell with no direction.
struct Submove {
  Cell from;
  Cell target;
  Offset direction;
  bool moved = false;  ///< In Arrival: whether the agent changed cell.
};

/// Runs turns, and is what their systems see: the state, and what lasts for one turn only. It keeps its memory from
/// one turn to the next, so a warm one does not allocate. One for each thread.
class Turn {
 public:
  /// The one step function. Does nothing to a game that is won or lost.
  void step(State& state, Action action, TurnObserver* observer = nullptr);

  State& state() const { return *state_; }
  World& world() const { return state_->world(); }
  Action action() const { return action_; }
  const Submove& submove() const { return submove_; }
  Entity agent() const { return agent_; }
  /// Null if a system has taken the agent off the board.
  const Position* agent_position() const { return world().try_get<Position>(agent_); }
  /// Won, lost, or without a living agent.
  bool is_over() const;

  /// Moves an entity that is on the board, and remembers where it was.
  void move(Entity entity, Cell to) {
    const Cell from = world().move(entity, to);
    if (from == to) return;
    agent_moved_ |= entity.index == agent_.index;
    if (state_->lifecycle().reads_history()) remember_previous(entity, from);
  }
  /// Carries the agent on during Arrival, which then runs again in the same direction.
  void launch_agent(Cell to);
  void add_score(std::int64_t amount) const;
  void set_status(GameStatus status) const;

  /// Where an entity was when the `position` system last ran, given where it is now.
  Cell previous(Entity entity, Cell now) const {
    return entity.index < tracks_.size() && tracks_[entity.index].moved ? tracks_[entity.index].previous : now;
  }
  /// Those moved since then. Some may have left the board.
  const std::vector<Entity>& moved() const { return moved_; }
  void forget_previous();

  const std::vector<Cell>& trail(Entity entity) const {
    return entity.index < tracks_.size() ? tracks_[entity.index].trail : no_trail_;
  }
  const std::vector<Entity>& with_trails() const { return with_trails_; }
  void add_to_trail(Entity entity, Cell cell);

  /// Notes for the rest of the turn, such as a hit or a pad that has fired. The component says whose note it is.
  bool marked(ComponentId kind, Entity first, Entity second = {}) const;
  void mark(ComponentId kind, Entity first, Entity second = {});

  /// Tells the observer, if there is one. Test `is_observed` first where making the note takes work.
  void note(const Note& note) const {
    if (is_observed()) observer_->noted(note);
  }
  bool is_observed() const { return observer_ != nullptr; }

  /// Two lists that a system may fill. They mean nothing once it has returned.
  std::vector<Entity>& scratch() { return scratch_; }
  std::vector<Entity>& more_scratch() { return more_scratch_; }

 private:
  struct Track {
    bool moved = false;
    Cell previous;
    std::vector<Cell> trail;
  };
  struct Mark {
    ComponentId kind;
    Entity first;
    Entity second;

    friend bool operator==(const Mark&, const Mark&) = default;
  };

  Track& track(Entity entity) {
    if (entity.index >= tracks_.size()) tracks_.resize(entity.index + 1);
    return tracks_[entity.index];
  }
  void remember_previous(Entity entity, Cell cell);
  void forget_history();
  /// Member by member: GCC copies a padded temporary in a way that stalls the processor.
  void begin_submove(Cell from, Cell target, Offset direction) {
    submove_.from = from;
    submove_.target = target;
    submove_.direction = direction;
    submove_.moved = false;
  }
  void run(Phase phase);
  void act();
  void walk(Cell from, Offset direction);
  int use_speed();
  bool follow_path(Cell from, bool is_last);
  void arrive();

  State* state_ = nullptr;
  TurnObserver* observer_ = nullptr;
  Tick tick_;
  Action action_ = Action::wait;
  Entity agent_;
  Submove submove_;
  bool agent_moved_ = false;
  bool launched_ = false;
  Path path_;
  std::vector<Track> tracks_;
  std::vector<Entity> moved_;
  std::vector<Entity> with_trails_;
  std::vector<Cell> no_trail_;
  std::vector<Mark> marks_;
  std::vector<Entity> scratch_;
  std::vector<Entity> more_scratch_;
};

/// Turn::step, with this thread's own Turn.
void step(State& state, Action action, TurnObserver* observer = nullptr);

}  // namespace gridwright
