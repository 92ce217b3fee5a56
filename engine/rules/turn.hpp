#pragma once

#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/rules/action.hpp"
#include "engine/rules/note.hpp"
#include "engine/rules/rule_events.hpp"
#include "engine/rules/settling.hpp"
#include "engine/rules/state.hpp"

namespace gridwright {

/// Told as a turn goes through its phases and systems.
class TurnObserver : public SystemObserver {
 public:
  virtual void phase_started(Phase phase) = 0;
  virtual void noted(const Note& /*note*/) {}
  // A settling happens inside the system that asks for it, and then `resumed`, that system's phase, goes on.
  virtual void settling_started() {}
  virtual void consequence_started(const Consequence& /*consequence*/, const Causation& /*causation*/) {}
  virtual void settling_finished(Phase /*resumed*/) {}
  /// @cond internal
  // A designer's rules. A match is told of once its writes are made.
  virtual void rule_tried(Turn& /*turn*/, int /*line*/) {}
  virtual void rule_fired(const RuleMatch& /*match*/, Symbol /*system*/) {}
  virtual void intent_changed(const IntentChange& /*change*/) {}
  virtual void round_started() {}
  virtual void round_taken_back() {}
  /// @endcond
};

/// How a step went. One that reaches a bound leaves the state as it was, and its journal without the turn's writes.
struct StepOutcome {
  const char* fault = nullptr;  ///< Follows "the turn was taken back because".
  /// If its consequences went round in a loop, those of one time round. They last until the Turn's next step.
  std::span<const Consequence> loop{};
  int line = 0;               ///< The designer's rule that the fault comes from, if one does.
  int capped_line = 0;        ///< The first of their groups or loops that was stopped at its cap. Play goes on.
  bool is_cancelled = false;  ///< The fault is only that a rule has cancelled the action.
  Symbol message{};           ///< What the rules said as they cancelled it.

  bool failed() const { return fault != nullptr; }
};

/// The part of a move that is being made. Outside a move, the agent's own cell with no direction.
struct Submove {
  Cell from;
  Cell target;
  Offset direction;
  bool moved = false;        ///< In Arrival: whether the agent changed cell.
  bool others_only = false;  ///< In Arrival: it runs only because a consequence has moved something else.
};

/// Runs turns, and is what their systems see: the state, and what lasts for one turn only. It keeps its memory from
/// one turn to the next, so a warm one does not allocate. One for each thread.
class Turn {
 public:
  /// The one step function. Does nothing to a game that is won or lost.
  StepOutcome step(State& state, Action action, TurnObserver* observer = nullptr) {
    if (state.lifecycle().may_fail()) [[unlikely]]
      return play_or_take_back(state, action, observer);
    play(state, action, observer);
    return {};
  }

  State& state() const { return *state_; }
  World& world() const { return state_->world(); }
  Action action() const { return action_; }
  const Submove& submove() const { return submove_; }
  Entity agent() const { return agent_; }
  /// Null if a system has taken the agent off the board.
  const Position* agent_position() const { return world().try_get<Position>(agent_); }
  /// Won, lost, or without a living agent.
  bool is_over() const;

  /// Moves an entity that is on the board, and remembers where it was. Give the `direction` in which it was going if
  /// the two cells do not tell, as when it wraps round an edge.
  void move(Entity entity, Cell to, Offset direction = {}) {
    const Cell from = world().move(entity, to);
    if (from == to) return;
    agent_moved_ |= entity.index == agent_.index;
    if (state_->lifecycle().reads_history()) remember({entity, from, to, direction});
  }
  /// Makes the submove that is under way go nowhere, for the systems that are still to run in it.
  void halt_submove() { begin_submove(submove_.from, submove_.from, {}); }
  /// Carries the agent on during Arrival, which then runs again in the same direction.
  void launch_agent(Cell to);
  void add_score(std::int64_t amount) const;
  void set_status(GameStatus status) const;

  /// Runs Arrival if anything has moved since the last, then the systems of Phase::settle, wave by wave, until none of
  /// them has anything to do. Each consequence that moves something is followed by Arrival too. Does nothing inside
  /// another settling. A system that calls it is not `forgetful`, and loses its scratch lists.
  void settle();
  /// For a `watch`: the moves since the last one, and a way to give its system something to do in the next wave.
  std::span<const Shift> shifts() const { return settling_.shifts; }
  void wake(const Consequence& consequence);
  /// A turn's first `watch` has to look at everything. The later ones need look only at what has changed since the one
  /// before: these writes, and the cells that their entities cover or have left. A cell may be listed twice.
  bool is_first_watch() const { return settling_.is_first_watch; }
  std::span<const Change> changes() const { return world().journal()->changes().subspan(settling_.writes_seen); }
  std::span<const Cell> changed_cells() const { return settling_.changed_cells; }
  /// This Turn's one `T`, in which a system may keep an index. It must be filled afresh in each turn.
  template <class T>
  T& cache() {
    static char tag = 0;
    for (auto& [owner, kept] : settling_.caches) {
      if (owner == &tag) return *std::any_cast<T>(&kept);
    }
    return *std::any_cast<T>(&settling_.caches.emplace_back(&tag, std::make_any<T>()).second);
  }
  /// @cond internal
  /// Tells one round of watches from another, for a cache that two systems share.
  std::uint64_t watch_number() const { return settling_.watches; }
  /// Whether it is the last of its entity's in `shifts`.
  bool is_latest(const Shift& shift) const {
    return &shift == &settling_.shifts[tracks_[shift.entity.index].last_shift];
  }
  /// @endcond
  /// For a system of Phase::settle: what it was woken for. That was a wave ago, so it must check that it still holds.
  const Consequence& consequence() const { return settling_.current; }
  /// Has the whole turn taken back when it ends. For levels that settle, and systems that are not `contained`.
  void fail(const char* fault) { outcome_.fault = outcome_.failed() ? outcome_.fault : fault; }

  /// @cond internal
  // In a level with a designer's rules the action is played in rounds: Phase::early, the agent, then Phase::late.
  /// What follows the system that is running.
  enum class Next { rest_of_round, same_round, tick, end };
  struct Rounds {
    int attempt = 0;
    Next next = Next::rest_of_round;
    bool is_tick = false;                       ///< The round has no action.
    bool is_opening = false;                    ///< It comes before the first action, and nothing is judged.
    GameStatus declared = GameStatus::playing;  ///< What the rules have decided, for `win` and `lose` to confirm.
    bool is_judged = true;                      ///< Not after PuzzleScript's undo, restart key or start turn.
    bool is_forbidden = false;                  ///< The rule of `Setup::forbidden_line` has fired.
    void* player = nullptr;                     ///< What the round's first system leaves for the others.
  };
  /// A place to take a round back to.
  struct Moment {
    std::size_t writes = 0;
    std::size_t moved = 0;
    std::size_t shifts = 0;
    std::size_t marks = 0;
  };

  /// Plays a tick alone, with no turn around it.
  StepOutcome open(State& state);
  Rounds& rounds() { return rounds_; }
  bool is_interrupted() const { return rounds_.next != Next::rest_of_round; }
  /// Ends the rounds, and has the turn taken back.
  void abandon(const StepOutcome& why);
  void note_cap(int line) { outcome_.capped_line = outcome_.capped_line != 0 ? outcome_.capped_line : line; }
  /// What the agent does in this round.
  void steer(Action action) { action_ = action; }
  /// Lets Arrival see an entity that has just been made.
  void enter(Entity made);
  /// Call after writes that no system of Phase::settle expects, or that may have changed who the agent is.
  void look_afresh() {
    settling_.is_first_watch = true;
    agent_ = state_->agent();
  }
  Moment moment() const { return {world().journal()->size(), moved_.size(), settling_.shifts.size(), marks_.size()}; }
  void take_back(const Moment& moment);
  /// After the board has been replaced.
  void forget_moves();
  TurnObserver* observer() const { return observer_; }
  /// @endcond

  /// Where an entity was when the `position` system last ran, given where it is now.
  Cell previous(Entity entity, Cell now) const { return has_moved(entity) ? tracks_[entity.index].previous : now; }
  bool has_moved(Entity entity) const { return entity.index < tracks_.size() && tracks_[entity.index].moved; }
  /// Those moved since then. Some may have left the board.
  const std::vector<Entity>& moved() const { return moved_; }
  /// The way that an entity was going when it last moved, if no `watch` has seen that move yet.
  Offset heading(Entity entity) const;

  /// The cells that an entity has passed through since then.
  const std::vector<Cell>& trail(Entity entity) const {
    return entity.index < tracks_.size() ? tracks_[entity.index].trail : no_trail_;
  }
  /// @cond internal
  void forget_previous();
  const std::vector<Entity>& with_trails() const { return with_trails_; }
  void add_to_trail(Entity entity, Cell cell);
  /// @endcond

  /// Notes for the rest of the turn, such as a hit or a pad that has fired. The component says whose note it is.
  bool marked(ComponentId kind, Entity first, Entity second = {}) const;
  void mark(ComponentId kind, Entity first, Entity second = {});

  /// Tells the observer, if there is one. Test `is_observed` first where making the note takes work.
  void note(const Note& note) const {
    if (is_observed()) observer_->noted(note);
  }
  /// Notes an event that reads "subject verb other".
  void tell(Entity subject, const char* verb, Entity other, Cell cell) const {
    note({Note::Kind::event, subject, other, cell, verb});
  }
  bool is_observed() const { return observer_ != nullptr; }

  /// Two lists that a system may fill. They mean nothing once it has returned.
  std::vector<Entity>& scratch() { return scratch_; }
  std::vector<Entity>& more_scratch() { return more_scratch_; }

 private:
  struct Track {
    bool moved = false;
    Cell previous;
    std::size_t last_shift = 0;  ///< Stale once a watch has seen it.
    std::vector<Cell> trail;
  };
  struct Mark {
    ComponentId kind;
    Entity first;
    Entity second;

    std::uint64_t key() const { return std::uint64_t{first.index} << 32U | second.index; }
    friend bool operator==(const Mark&, const Mark&) = default;
  };

  Track& track(Entity entity) {
    if (entity.index >= tracks_.size()) tracks_.resize(entity.index + 1);
    return tracks_[entity.index];
  }
  void play(State& state, Action action, TurnObserver* observer);
  StepOutcome play_or_take_back(State& state, Action action, TurnObserver* observer);
  bool is_decided() const { return outcome_.failed() || state_->status() != GameStatus::playing; }
  void find_changed_cells();
  void watch();
  void resolve(const ConsequenceQueue::Step& step);
  void arrive_if_moved();
  void remember(Shift shift);
  void forget_history();
  /// Member by member: GCC copies a padded temporary in a way that stalls the processor.
  void begin_submove(Cell from, Cell target, Offset direction) {
    submove_.from = from;
    submove_.target = target;
    submove_.direction = direction;
    submove_.moved = false;
    submove_.others_only = false;
  }
  void run(Phase phase);
  void play_in_rounds();
  void act_on_intent();
  void follow_agent();
  void act();
  void act_on_the_spot();
  void walk(Cell from, Offset direction);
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
  HashIndex mark_index_;
  std::vector<Entity> scratch_;
  std::vector<Entity> more_scratch_;
  Phase phase_ = Phase::before;  ///< Kept up only for an observer.
  StepOutcome outcome_;
  Rounds rounds_;
  Settling settling_;
  Journal own_journal_;
};

/// Turn::step, with this thread's own Turn.
StepOutcome step(State& state, Action action, TurnObserver* observer = nullptr);

}  // namespace gridwright
