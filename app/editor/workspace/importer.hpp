#pragma once

#include <memory>
#include <string>
#include <vector>

#include "app/editor/workspace/workspace.hpp"
#include "engine/interchange/level_files.hpp"

namespace gridwright::editor {

/// The import dialog without its drawing: another tool's file, a mapping, and what the one makes of the other.
class Importer {
 public:
  Importer(std::string path, const Catalog& catalog);

  const std::string& path() const { return path_; }
  const Mapping& mapping() const { return mapping_; }
  const Result<LevelFile>& result() const { return result_; }
  /// New with each result.
  std::uint64_t revision() const { return revision_; }
  bool has_unsaved_mapping() const { return is_unsaved_; }

  /// "By name", "Decoration", "Nothing", then each prefab.
  const std::vector<std::string>& choices() const { return choices_; }
  void choose(const std::string& kind, std::size_t choice);
  /// "By map", then each objective.
  std::vector<std::string> objectives() const;
  void choose_objective(std::size_t choice);

  /// A mapping that cannot be read or used leaves the present one.
  Result<Done> load(const std::string& mapping_path);
  Result<Done> save(const std::string& mapping_path);

  std::size_t shown = 0;  ///< The level in the preview.
  /// What is wrong with that level, if anything.
  const std::string& problem();

 private:
  void refresh();

  std::string path_;
  const Catalog* catalog_;
  Mapping mapping_;
  Result<LevelFile> result_{Error{}};
  std::uint64_t revision_ = 0;
  bool is_unsaved_ = false;
  std::vector<std::string> choices_;
  std::pair<std::uint64_t, std::size_t> checked_;
  std::string problem_;
};

/// Asks for a file, and then shows the import dialog.
void ask_what_to_import(Workspace& workspace);
/// Each asks for the file, and then shows the dialog again.
void ask_to_load_mapping(Workspace& workspace, const std::shared_ptr<Importer>& importer);
void ask_to_save_mapping(Workspace& workspace, const std::shared_ptr<Importer>& importer);

/// These ask where, and say what the format could not carry.
void export_to_tiled(Workspace& workspace, const Tab& tab);
void export_to_sokoban(Workspace& workspace, const Tab& tab);

}  // namespace gridwright::editor
