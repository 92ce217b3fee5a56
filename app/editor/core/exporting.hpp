#pragma once

#include "app/editor/solving/export_job.hpp"

namespace gridwright::editor {

class Workspace;

/// The export dialog: it chooses where the level that is showing, its project or the browser's pack goes, and starts
/// the job.
class Exporting {
 public:
  explicit Exporting(Workspace& workspace);

  /// Shows the dialog, with the destination that this level or pack had last time, or else a likely one.
  void ask(bool for_pack);
  /// The same for a web page: of the whole game if there is one, and else of the level.
  void ask_for_page();
  /// Whether a page could be of the level that is showing, or of the game that it is in.
  bool has_choice_of_levels() const;
  /// For a page, while the dialog is showing.
  void choose_levels(bool all);
  /// Whether what `ask` was for is still open.
  bool has_source() const;
  /// Asks for the destination in a file dialog, and then shows the dialog again.
  void browse();
  /// With no title given, takes that of the page which would be replaced, so that its players keep their progress.
  void take_page_title();
  /// Levels that are open in tabs are taken as they are there, saved or not. `force` is for when the designer has
  /// been told of a file in the way, and has said to replace it.
  void start(bool force = false);
  /// Null while it is at work, and until an export has ended since `ask`.
  const Result<std::vector<ExportOutcome>>* result() const;

  /// The page that was written last. Empty if there is none.
  std::string page_file() const;

  ExportOptions options;  ///< For a page, `is_pack` says whether it is of the whole game.
  bool is_page = false;
  std::string title;  ///< Of a page. Empty for the game's own.
  bool page_has_art = true;
  int page_seconds = 0;                   ///< In place of `seconds`. With 0, each level gets a fixed amount of work.
  std::vector<std::string> import_notes;  ///< Of the files that the levels were imported from.
  bool is_project = false;                ///< The pack is the project in front.
  bool with_atlas = false;
  int seconds = 60;  ///< For each level. With 0, only the work after a win is limited.
  ExportTask task;

 private:
  std::string destination() const;
  void choose_source(bool for_pack, bool for_page);

  Workspace* workspace_;
  std::string source_;
  std::string confirmed_;  ///< A file that the designer agreed to replace, in the file dialog.
  std::uint64_t subject_ = 0;
};

}  // namespace gridwright::editor
