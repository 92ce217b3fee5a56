#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/editor/model/decorating.hpp"
#include "app/editor/model/definitions.hpp"
#include "app/editor/workspace/workspace.hpp"

/// Changing the art of the level that is showing, wherever that is kept.
namespace gridwright::editor {

enum class ArtHome {
  shared,  ///< The project's map or, outside a project, the one in use.
  level,   ///< The level's own.
};

struct ArtEdit {
  std::string label;
  /// It names new images by their full paths.
  std::function<void(TextureMap&)> change;
  std::uint64_t gesture = 0;
  /// A prefab to add, or to put in place of the one of its name, in the same stroke.
  std::optional<Prefab> prefab{};
  SheetMove moved{};  ///< For decoration to follow.
};

/// Only what that home holds, without its base. Any change replaces it.
const TextureMap& art_in(const Workspace& workspace, ArtHome home);
/// For people: "Orchard", "this level".
std::string art_owner(const Workspace& workspace, ArtHome home);
/// Whether a change is a step in the level's history. Otherwise `Textures::undo` takes it back.
bool is_undone_with_level(const Workspace& workspace, ArtHome home);

/// In a project, images from outside its folder are copied in.
Refusal change_art(Workspace& workspace, ArtHome home, const ArtEdit& edit);
/// Changes the shared map, and tells the designer if it cannot.
void change_textures(Workspace& workspace, const std::function<void(TextureMap&)>& edit, std::uint64_t gesture = 0);

/// A sheet that the level can be drawn with.
struct SheetPlace {
  ArtHome home = ArtHome::shared;
  std::string name{};

  bool operator==(const SheetPlace&) const = default;
};
/// The level's own first.
std::vector<SheetPlace> sheets_at_hand(const Workspace& workspace);
std::string sheet_label(const SheetPlace& place);

}  // namespace gridwright::editor
