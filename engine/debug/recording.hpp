#pragma once

#include <bitset>
#include <memory>

#include "engine/debug/point.hpp"
#include "engine/debug/turn_record.hpp"
#include "engine/debug/what_if.hpp"

namespace gridwright {

enum class Mark { pick_up, damage, teleport, win, loss, fault, cancel, checkpoint, cap };
inline constexpr std::size_t kMarkCount = 9;
/// Indexed by Mark.
using Marks = std::bitset<kMarkCount>;
inline bool has_mark(Marks marks, Mark mark) { return marks.test(static_cast<std::size_t>(mark)); }
Marks marks_of(const Events& events);

/// Shares its parent's turns up to `fork`, and has turns of its own after that.
struct Branch {
  struct Checkpoint {
    int turn = 0;
    std::shared_ptr<const State> state;
  };

  std::string name;
  std::size_t parent = 0;  ///< Always an earlier branch, but for the first, which names itself.
  int fork = 0;
  bool starts_with_edits = false;
  bool what_if = false;  ///< It or an ancestor starts with edits, so it earns no stars.
  std::vector<Edit> edits;
  std::vector<Action> actions;

  Journal edit_journal;
  std::vector<Checkpoint> checkpoints;
  std::array<std::vector<int>, kMarkCount> marked_turns;

  int last_turn() const { return fork + static_cast<int>(actions.size()); }
};

struct Bookmark {
  std::string name;
  Point point;
};

/// A level and the tree of its plays. It keeps actions and a state every so many turns; all else is replayed on demand.
/// A copy shares those states, and another thread may read it. The catalog must outlive it.
class Recording {
 public:
  static Result<Recording> of(const Level& level, const Catalog& catalog);

  const Level& level() const { return level_; }
  const Catalog& catalog() const { return *catalog_; }
  const Schemas& components() const { return components_; }
  const State& start() const { return *branches_.front().checkpoints.front().state; }
  const std::vector<Branch>& branches() const { return branches_; }
  const Branch& branch(std::size_t index) const { return branches_.at(index); }
  /// Tells this recording and its copies from all others.
  std::uint64_t identity() const { return identity_; }
  /// Changes whenever turns, branches or edits are added.
  std::uint64_t revision() const { return revision_; }

  /// The nearest point that exists, leaving `systems` as it is.
  Point clamped(Point point) const;
  /// The branch, this one or an ancestor, to which the state at the end of the turn belongs.
  std::size_t owner(std::size_t branch, int turn) const;
  /// The last turn whose action both branches share.
  int shared_turns(std::size_t a, std::size_t b) const;
  /// The actions of turns 1 to the point's.
  std::vector<Action> actions_to(Point point) const;
  /// Makes `state` what it was at the end of the turn.
  void restore(State& state, std::size_t branch, int turn) const;
  State state_at(Point point) const;

  /// The branch's turns from 0, cut into equal slices, with the marks in each. One slice for each pixel draws a
  /// timeline of any length. A slice is at least one turn, so there may be fewer.
  std::vector<Marks> marks(std::size_t branch, std::size_t slices) const;
  /// The last turn up to `turn` with the mark.
  std::optional<int> last_marked(std::size_t branch, int turn, Mark mark) const;
  /// How many of the turns up to this one count as actions, which those taken back or cancelled do not.
  int actions_used(std::size_t branch, int turn) const;

  /// A new branch with no turns, from the end of the point's turn.
  std::size_t fork(Point from, std::string name = "");
  /// The same, marked as a what-if, for `add_edit` to fill.
  std::size_t fork_what_if(Point from, std::string name = "what-if");
  /// Whether the branch starts with edits that nothing has built on yet.
  bool takes_edits(std::size_t branch) const;
  Result<Done> add_edit(std::size_t branch, const Edit& edit);
  /// Plays one more turn at the branch's end, and returns the state after it. Once the game is over a turn is empty.
  const State& append(std::size_t branch, Action action);
  void rename(std::size_t branch, std::string name) { branches_.at(branch).name = std::move(name); }

  std::vector<Bookmark>& bookmarks() { return bookmarks_; }
  const std::vector<Bookmark>& bookmarks() const { return bookmarks_; }

 private:
  Recording(Level level, const Catalog& catalog, const State& start);

  Level level_;
  const Catalog* catalog_;
  Schemas components_;
  int checkpoint_turns_;
  std::uint64_t identity_;
  std::uint64_t revision_;
  std::vector<Branch> branches_;
  std::vector<Bookmark> bookmarks_;
  /// The state at the end of the branch that last grew, so that playing on costs one step.
  State tip_;
  std::optional<std::size_t> tip_branch_ = 0;
  TurnRecord tip_record_;
};

/// A number that no earlier call has returned, for telling whether something cached is still current.
std::uint64_t fresh_revision();

}  // namespace gridwright
