#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/editor/core/playtests/attempt_timeline.hpp"
#include "app/editor/solving/heat.hpp"
#include "app/editor/workspace/playtests/level_set.hpp"
#include "engine/playtest/collection.hpp"
#include "engine/playtest/matching.hpp"

namespace gridwright::editor {

enum class PlaytestHeat { stood, unwinnable, gave_up, none };

/// The playtests of the levels in front. It follows their folder and the edits, and reports on each level in the
/// background, the one in hand first.
class Playtests {
 public:
  struct Row {
    SetLevel level;
    /// As it was when `key` was made, since its file may change before its report begins. Null if it cannot be read.
    std::shared_ptr<const Level> played{};
    std::string name{};
    playtest::LevelKey key{};
    playtest::LevelAttempts attempts{};
    std::string subject{};  ///< Stands for the level and its current attempts. Empty if it has none.
    std::string tally{};    ///< Of its attempts and their players.
  };

  /// Of the fatal moves, in the panel and on the board.
  static constexpr std::size_t kMostMovesShown = 8;

  explicit Playtests(Workspace& workspace);

  /// Takes in finished work and starts what is due. Returns whether there is news to draw.
  bool update();
  bool is_busy() const { return listing_.is_busy() || reporting_.is_busy() || opening_.is_busy(); }
  /// Blocks until it has caught up with the disk and the edits.
  void settle();
  /// No more reports are made until `resume`, or until other playtests come.
  void stop();
  void resume() { is_stopped_ = false; }
  bool is_stopped() const { return is_stopped_; }

  /// Empty on the start screen.
  const std::string& folder() const { return folder_; }
  /// Null if the folder has no files, or they are being read for the first time.
  const playtest::Collection* collection() const { return listed_.collection.get(); }
  const std::vector<Row>& rows() const { return listed_.rows; }
  /// Of the attempts at all of the levels, and their players.
  const std::string& tally() const { return listed_.tally; }
  /// How many attempts are at none of the levels.
  std::size_t strays() const { return listed_.strays; }
  /// Of the level that is showing. Null if there is none.
  const Row* row_in_hand() const;
  /// Null until it is made, for a level with no current attempts, and from an edit until the rows have caught up.
  const Result<playtest::LevelReport>* report(const Row& row) const;
  /// Null unless there is one of the level that is showing.
  const playtest::LevelReport* report_in_hand() const;
  /// Both are null unless a report is being made.
  const Progress* progress() const { return reporting_.is_busy() ? progress_.get() : nullptr; }
  const SearchMonitor* monitor() const { return reporting_.monitor(); }
  /// Of the level that is showing.
  std::optional<Heat> heat() const;

  /// Shows the level, and the attempt on its timeline once that is ready. It asks before a play would be lost.
  void open(const SetLevel& level, playtest::AttemptReport attempt, std::optional<playtest::Moment> moment = {});
  bool is_opening() const { return opening_.is_busy(); }
  /// The one on the timeline that is showing. Null if there is none.
  const playtest::Attempt* opened() const;

  PlaytestHeat heat_map = PlaytestHeat::stood;
  bool shows_all_levels = false;
  /// Set by the panel, for the canvas to draw its marks in this frame.
  bool is_on_show = false;
  std::optional<playtest::Move> pointed_at;

 private:
  struct Listing {
    std::uint64_t files = 0;  ///< The stamp of the folder that `collection` was read from.
    std::shared_ptr<const playtest::Collection> collection{};
    std::vector<Row> rows{};
    std::size_t strays = 0;
    std::string tally{};
  };

  static Listing list(const LevelSet& set, std::uint64_t files, const Listing& last, const Catalog& catalog,
                      const SearchMonitor& monitor);
  bool follow_levels();
  void start_next_report();

  Workspace* workspace_;
  std::string folder_;
  std::int64_t folder_stamp_ = 0;
  std::uint64_t files_ = 0;
  std::uint64_t edits_ = 0;
  std::uint64_t versions_ = 0;
  double next_look_ = 0;
  Listing listed_;
  std::map<std::string, std::shared_ptr<const Result<playtest::LevelReport>>> reports_;  ///< By subject.
  std::string reporting_on_;
  std::shared_ptr<Progress> progress_;
  bool is_stopped_ = false;
  playtest::SharedAttempt opened_;
  const PlaySession* opened_in_ = nullptr;  ///< Only to compare. It is null once that play has gone.
  Worker listing_;
  Worker reporting_;
  Worker opening_;
};

}  // namespace gridwright::editor
