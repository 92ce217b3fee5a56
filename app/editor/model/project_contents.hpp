#pragma once

#include <map>
#include <memory>
#include <string>

#include "engine/level/catalog.hpp"
#include "engine/level/project.hpp"
#include "engine/platform/file_changes.hpp"

namespace gridwright::editor {

struct GameFile;

/// A file's text before a change and after it.
struct TextChange {
  FileText before;
  FileText after;
};
/// By the file's path from the project's folder.
using TextChanges = std::map<std::string, TextChange>;

/// A project's files as the editor has them: what is on disk, under the changes that are not saved yet. A copy stays as
/// it is, is cheap, and may go to another thread.
struct ProjectContents {
  std::shared_ptr<const Project> project;
  std::shared_ptr<const TextChanges> unsaved = std::make_shared<const TextChanges>();
  const Catalog* catalog = nullptr;
  /// For a PuzzleScript game, whose parts then stand in for the files. Null for any other project.
  std::shared_ptr<const GameFile> game{};

  Result<FileText> text(const std::string& file) const;
  /// With the project's definitions. A listed level that does not name the project has none.
  Result<Level> level(const std::string& file) const;
  /// The same from some other text of that file.
  Result<Level> level(const std::string& file, const FileText& bytes) const;
  /// Changes whenever the file's text does. It is 0 for one that is not there.
  std::int64_t stamp(const std::string& file) const;
  /// What `file` has to hold for this level, with the comments of `earlier`. A level of no project joins this one.
  Result<FileText> text_for(Level level, const std::string& file, const FileText& earlier = nullptr) const;
};

}  // namespace gridwright::editor
