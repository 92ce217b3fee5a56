#pragma once

#include <memory>
#include <optional>
#include <string>

#include "app/editor/model/looks.hpp"
#include "app/editor/workspace/art_changes.hpp"

namespace gridwright::editor {

/// A press on a sheet's picture, or the drag that follows it.
struct SheetClick {
  int tile = 0;
  Vec2 point{0.5, 0.5};  ///< Within the tile, from (0, 0) to (1, 1).
  Button button = Button::left;
  std::uint64_t gesture = 0;
  Size grid{};
  Size pixels{};  ///< Of the tile.
  Rgba colour{};  ///< Of the image there.
  bool is_drag = false;
};

/// Cutting images into tiles, and giving those to pieces. Each change is made at once, as an undo step of the art.
/// It lasts no longer than the level that is showing.
class SheetEditor {
 public:
  /// What a click on the sheet does.
  enum class Mode { select, picture, variants, frames, edges, layout, pivot, colour };

  SheetEditor(Workspace& workspace, ArtHome home_of_new_sheets);

  /// These two are replaced by any change. The sheet is null if there is none.
  const TextureMap& map() const { return art_in(*workspace_, place.home); }
  const Sheet* sheet() const { return map().find_sheet(place.name); }
  /// The chosen look's. Null until it has a picture.
  const TextureEntry* entry() const { return look.in(map()); }
  /// The same, only if that comes from this sheet.
  const TextureEntry* entry_here() const;
  /// That entry's, or an empty one of the kind last chosen.
  Terrain terrain() const;
  /// Goes to another sheet if this one has gone, as after an undo.
  void follow_art();

  /// Takes an image, or a Tiled tileset with its terrains and animations.
  void add_file(const std::string& path);
  /// Another sheet of the same image, to cut in another way.
  void copy_sheet();
  void rename_sheet(const std::string& name);
  /// With the pictures that come from it, and its tiles in every level's decoration.
  void remove_sheet();
  void change_sheet(const std::function<void(Sheet&)>& edit, std::uint64_t gesture = 0);
  /// Takes the tile size, margin, spacing and cell size of `cut`.
  void cut_sheet(const Sheet& cut, std::uint64_t gesture = 0);
  /// Takes in the columns that its image has gained. Every use of a tile follows its new number.
  void widen_sheet(int columns);

  void choose_piece(const std::string& name);
  /// With no prefab. An empty appearance chooses nothing.
  void choose_look(Look chosen);
  void set_mode(Mode wanted);
  /// Makes a prefab on `base` and takes it as the brush. With no base it is a plain piece, solid or not. It has the
  /// chosen appearance, or with none the chosen tile.
  void add_piece(const std::string& name, const std::string& base, bool is_solid = false);
  /// Every look of the chosen appearance becomes that prefab's, in place of those that it had.
  void give_look_to(const std::string& name);
  void click(const SheetClick& at);
  void set_kind(Terrain::Kind kind);
  /// For every look of the appearance that comes from this sheet, so that it does not jump as it turns.
  void set_pivot(std::optional<Vec2> pivot, std::uint64_t gesture = 0);

  /// Gives the chosen look an entry on this sheet, if it has none.
  void change_entry(const std::string& label, const std::function<void(TextureEntry&)>& edit,
                    std::uint64_t gesture = 0);
  void change_terrain(const std::function<void(Terrain&)>& edit, std::uint64_t gesture = 0);
  /// Of the chosen tile.
  void change_frames(const std::function<void(std::vector<Frame>&)>& edit, std::uint64_t gesture = 0);
  /// Gives every tile of the chosen terrain the chosen tile's animation, each with the frames that lie as far from it.
  void animate_terrain(Size grid);
  bool change(const ArtEdit& edit);

  bool can_undo() const;
  bool can_redo() const;
  void undo();
  void redo();

  SheetPlace place;
  Mode mode = Mode::select;
  std::string prefab;  ///< That the look was chosen by, if any.
  Look look;
  int tile = 0;
  std::size_t layout = 1;                   ///< Of `terrain_layouts`.
  std::optional<std::uint8_t> wanted_mask;  ///< For the next tile that is clicked.
  std::string news;                         ///< Of the last change.
  bool is_bad_news = false;
  std::string last_folder;  ///< That a sheet came from, where the next is likely to be.

 private:
  /// A change to the map in use, which has a history of its own, and what it did to the level.
  struct MapStep {
    std::uint64_t gesture = 0;
    bool changed_map = false;
    std::uint64_t level_revision = 0;  ///< That it left, or 0 if it made no step there.
  };

  void add_sheets(TextureMap added);
  std::string fresh_sheet_name(const std::string& wanted) const;
  void click_variant(const SheetClick& at);
  void click_frame(const SheetClick& at);
  void click_edge(const SheetClick& at);
  void click_layout(const SheetClick& at);
  void refuse(std::string why);
  /// The chosen prefab with an appearance of its own, if so far it has only borrowed one.
  std::optional<Prefab> with_own_look() const;

  Workspace* workspace_;
  ArtHome home_of_new_sheets_;
  Terrain::Kind kind_ = Terrain::Kind::edges;
  std::uint64_t spent_gesture_ = 0;  ///< That gave a tile a whole mask, and marks no more.
  std::vector<MapStep> map_steps_;
};

/// Over the level that is showing, which is being edited. Without a home, new sheets go to the project, else to the
/// level if it has art of its own, else to the map in use.
std::shared_ptr<SheetEditor> make_sheet_editor(Workspace& workspace, std::optional<ArtHome> home_of_new_sheets = {});
/// The same, and shows it.
SheetEditor& open_sheet_editor(Workspace& workspace, std::optional<ArtHome> home_of_new_sheets = {});
/// Null unless it is the dialog that is showing.
SheetEditor* shown_sheet_editor(const Workspace& workspace);

/// In lower case, with the dot.
const std::vector<std::string>& sheet_extensions();
/// Makes a sheet of an image or a tileset that was dropped on the window. Returns false for any other file.
bool drop_sheet(Workspace& workspace, const std::string& path);
/// Asks for such a file, and then shows the editor, with the new sheet if there is one.
void ask_for_sheet(Workspace& workspace, const std::shared_ptr<SheetEditor>& sheets);

}  // namespace gridwright::editor
