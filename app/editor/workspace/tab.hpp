#pragma once

#include <memory>
#include <optional>
#include <string>

#include "app/editor/jobs/findings.hpp"
#include "app/editor/model/document.hpp"
#include "app/editor/model/inspection.hpp"
#include "app/editor/model/play_session.hpp"
#include "app/editor/workspace/camera.hpp"
#include "app/editor/workspace/file_version.hpp"
#include "app/editor/workspace/review.hpp"
#include "app/editor/workspace/rules_view.hpp"

namespace gridwright::editor {

/// An open level, with its file and all that is known about it.
struct Tab {
  Tab(Level level, const Catalog& catalog, const SearchSettings& settings);

  const std::uint64_t key = unique_number();
  Document document;
  std::string path;     ///< Empty until saved. Never a file in another tool's format.
  std::string source;   ///< What it was made from, if not `path`, so that opening that again finds this tab.
  std::string example;  ///< The bundled level that it is a copy of, if any.
  std::vector<std::string> import_notes;  ///< What reading `source` dropped, moved or guessed.
  std::uint64_t saved_revision;
  std::int64_t disk_stamp = 0;  ///< Of `path`, when it was last read or written.
  FileVersion version;          ///< Of the file that the work was made on.
  std::int64_t told_stamp = 0;  ///< Of `path`, when the designer was last told that it had changed.
  FileText staged;              ///< What its project was last seen to have waiting for its file.

  Camera camera;
  std::optional<Cell> reveal;  ///< For the canvas to bring into view.
  Subject subject;
  RulesView rules{document};
  std::unique_ptr<PlaySession> play;  ///< Null while editing.
  ParkedPlay parked;

  Review review;
  std::uint64_t reviewed_revision = 0;
  const std::shared_ptr<Findings> findings;  ///< A search holds it weakly, as the tab may close first.
  bool shows_solution = false;

  /// Being played, or parked. Null if there is none.
  PlaySession* session() const { return play ? play.get() : parked.session.get(); }
  bool has_unsaved_play() const { return session() != nullptr && session()->has_unsaved_work(); }
  bool is_modified() const { return document.own_revision() != saved_revision; }
  /// Null unless the level as it is now is proved solvable, and its verdict is not hidden.
  const Solution* solved() const;
  /// The same for a level with any win.
  const Solution* solvable() const;
  /// The level's own, else those suggested by its best win.
  std::optional<StarThresholds> thresholds() const;
  std::string title() const;
};

}  // namespace gridwright::editor
