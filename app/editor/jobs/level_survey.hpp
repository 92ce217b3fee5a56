#pragma once

#include <memory>
#include <unordered_map>

#include "app/editor/jobs/edit_effects.hpp"
#include "app/editor/jobs/worker.hpp"
#include "app/editor/model/level_list_edits.hpp"

namespace gridwright::editor {

/// Measures a project's levels in the background, those in view first, and after an edit to the definitions compares
/// each with how it was. It keeps only the levels in view, and touches no file until `work` is called.
class LevelSurvey {
 public:
  /// The project and its open levels at one moment.
  struct Snapshot {
    ProjectContents contents;
    OpenLevels open{};
    std::size_t step = 0;  ///< In the project's history.
  };

  struct Row {
    std::string file{};
    std::string title{};  ///< In a game, whose levels go by their places.
    /// Null until it has been read. While `is_stale` they are the last that were known.
    std::shared_ptr<const LevelMeasures> measures{};
    bool is_stale = true;
    std::shared_ptr<const Level> level{};  ///< Only in view.
    std::uint64_t picture_key = 0;         ///< New whenever `level` may look different.

    std::uint64_t version = 0;  ///< Of the text or the tab that `measures` are of. 0 under other definitions.
    std::int64_t stamp = 0;
    std::shared_ptr<const Snapshot> baseline{};  ///< What it is compared with, if anything.
    FileText baseline_text{};                    ///< Its file then, in case a save has replaced that since.
    std::shared_ptr<const LevelMeasures> before{};
    bool was_affected = false;

    /// Null unless they are of the level as it is now.
    const LevelMeasures* current() const { return is_stale ? nullptr : measures.get(); }
    /// Its level's, else its file's.
    std::string name() const;
  };

  /// A tab with unsaved edits.
  struct Edited {
    std::string file;
    std::uint64_t revision = 0;
    const Level* level = nullptr;
  };

  struct Progress {
    std::size_t done = 0;
    std::size_t total = 0;

    bool is_complete() const { return done == total; }
  };

  /// The document must outlive it. `wake` is called from another thread when there is something to take in.
  LevelSurvey(const ProjectDocument& document, std::function<void()> wake);

  /// Catches up with the project and its tabs.
  void follow(const std::vector<Edited>& edited, double now);
  /// The places of the levels in view. Until then, and after `hide`, only comparisons go on.
  void show(const std::vector<std::size_t>& places);
  void hide();
  /// Takes in finished work and, after a pause in the edits, starts the next. Returns whether any had finished.
  bool work(double now);
  /// Starts nothing, and gives up a long search, so that a more urgent one has the processor.
  bool give_way();
  /// Waits for the work in hand and takes it in. Returns whether there was any.
  bool finish();
  /// Whether a listed level's file has changed since it was measured. If so, it is measured again.
  bool recheck(const std::string& file);
  /// The same for those in view.
  bool watch_disk();

  /// As the project listed them at the last `follow`.
  std::size_t size() const { return order_.size(); }
  const Row& row(std::size_t place) const { return *order_[place]; }
  const Row* find(const std::string& file) const;
  const Snapshot& snapshot() const { return *snapshot_; }
  /// Changes with anything that can be read here.
  std::uint64_t revision() const { return revision_; }

  Progress measured() const { return summary().measured; }
  Progress compared() const { return summary().compared; }
  bool has_verdicts_in_view() const;
  bool has_work() const { return !compared().is_complete() || (is_shown_ && !measured().is_complete()); }
  /// What the edits to the definitions have done, the gravest first and then in play order.
  const std::vector<EditEffect>& effects() const { return summary().effects; }
  /// How many levels have a proved one.
  std::size_t affected() const { return summary().affected; }
  /// Later edits are compared with the levels as they are now.
  void dismiss_effects();

 private:
  struct Request;
  struct Answer;
  struct Summary {
    std::uint64_t revision = 0;
    Progress measured{};
    Progress compared{};
    std::vector<EditEffect> effects{};
    std::size_t affected = 0;
  };

  static Answer answer(const Request& request, const Snapshot& now, double seconds, SearchMonitor& monitor);
  void list_rows(const Project& project);
  void follow_definitions(const Snapshot& next);
  void follow_texts(const Snapshot& next, bool is_own_edit);
  void mark_stale(const std::string& file, bool is_own_edit);
  bool start(const std::vector<Row*>& rows, double seconds);
  void take(Answer answer);
  bool is_in_view(const Row& row) const;
  const Summary& summary() const;

  const ProjectDocument* document_;
  std::shared_ptr<const Snapshot> snapshot_;
  std::map<std::string, std::uint64_t> open_revisions_;
  std::uint64_t document_revision_;
  std::uint64_t definitions_revision_;
  std::unordered_map<std::string, Row> rows_;
  std::vector<Row*> order_;
  std::vector<Row*> in_view_;
  bool is_shown_ = false;
  double resume_at_ = 0;
  double job_seconds_ = 0;
  std::uint64_t revision_ = 1;
  std::uint64_t idle_at_ = 0;  ///< The revision at which there was nothing to start.
  mutable Summary summary_;
  Worker worker_;
};

}  // namespace gridwright::editor
