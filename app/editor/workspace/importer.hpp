#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "app/editor/workspace/workspace.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/level/project.hpp"
#include "engine/render/sprite_bank.hpp"

namespace gridwright::editor {

/// The import dialog without its drawing: another tool's file, a mapping, and what the one makes of the other.
class Importer {
 public:
  enum class Destination : std::uint8_t { alone, open_project, new_project };
  /// A piece of the level in the preview, as it would look without the map's art.
  struct Mark {
    Cell cell;
    const Piece* piece = nullptr;
  };

  /// With a project, the levels go into it unless told otherwise.
  Importer(std::string path, const Catalog& catalog, std::shared_ptr<const Project> project = nullptr);

  const std::string& path() const { return path_; }
  const Mapping& mapping() const { return mapping_; }
  const Result<LevelFile>& result() const { return result_; }
  /// New with each result.
  std::uint64_t revision() const { return revision_; }
  bool has_unsaved_mapping() const { return is_unsaved_; }

  /// The open one, or null.
  const Project* project() const { return project_.get(); }
  Destination destination() const { return destination_; }
  void set_destination(Destination destination);

  /// "By name", "Decoration", "Nothing", then the project's prefabs, then the others.
  const std::vector<std::string>& choices() const { return choices_; }
  void choose(const std::string& kind, std::size_t choice);
  /// Null if there is no such prefab.
  const Piece* prefab(const std::string& name) const { return resolver_ ? resolver_->prefab(name) : nullptr; }

  /// The report's items that have a picture, and the rest with a row for each layer of nameless tiles.
  const std::vector<ImportReport::Item>& pictured() const { return pictured_; }
  const std::vector<ImportReport::Kind>& rows() const { return rows_; }
  Sprite picture(const ImportReport::Item& item);
  /// By their keys.
  const std::set<std::string>& selection() const { return selection_; }
  /// As a click on one of `pictured` does, or one with Ctrl or Shift.
  void select(std::size_t index, bool toggles = false, bool extends = false);
  void select_all();
  void choose_for_selection(std::size_t choice);

  /// "By map", then each objective.
  std::vector<std::string> objectives() const;
  void choose_objective(std::size_t choice);

  /// A mapping that cannot be read or used leaves the present one.
  Result<Done> load(const std::string& mapping_path);
  Result<Done> save(const std::string& mapping_path);

  std::size_t shown = 0;  ///< The level in the preview.
  /// What is wrong with that level, if anything.
  const std::string& problem();
  /// But for floors. None if there are too many to make out.
  const std::vector<Mark>& marks();
  bool shows_marks = true;

 private:
  Result<LevelFile> read(const Mapping& mapping) const;
  void refresh();
  void list_choices();
  void list_items();
  void set_choice(const std::string& kind, std::size_t choice);
  void examine_shown();

  std::string path_;
  const Catalog* catalog_;
  std::shared_ptr<const Project> project_;
  Destination destination_;
  Mapping mapping_;
  Result<LevelFile> result_{Error{}};
  std::uint64_t revision_ = 0;
  bool is_unsaved_ = false;
  std::vector<std::string> choices_;
  std::pair<std::uint64_t, std::size_t> checked_;
  std::string problem_;
  std::vector<Mark> marks_;
  std::optional<Resolver> resolver_;  ///< Knows the choices.
  std::vector<ImportReport::Item> pictured_;
  std::vector<ImportReport::Kind> rows_;
  std::set<std::string> selection_;
  std::size_t anchor_ = 0;
  SharedArt art_;
  SpriteBank sprites_;
};

/// Asks for a file, and then shows the import dialog.
void ask_what_to_import(Workspace& workspace);
/// Takes the levels to the importer's destination. For a new project it asks where, and shows the dialog again if
/// that is cancelled.
void finish_import(Workspace& workspace, const std::shared_ptr<Importer>& importer);
/// Each asks for the file, and then shows the dialog again.
void ask_to_load_mapping(Workspace& workspace, const std::shared_ptr<Importer>& importer);
void ask_to_save_mapping(Workspace& workspace, const std::shared_ptr<Importer>& importer);

/// These ask where, and say what the format could not carry.
void export_to_tiled(Workspace& workspace, const Tab& tab);
void export_to_sokoban(Workspace& workspace, const Tab& tab);

}  // namespace gridwright::editor
