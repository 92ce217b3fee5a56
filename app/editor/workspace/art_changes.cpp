#include "app/editor/workspace/art_changes.hpp"

#include <algorithm>

#include "app/common/data_folder.hpp"
#include "app/common/image_copies.hpp"
#include "app/editor/model/decorating.hpp"
#include "app/editor/workspace/project_actions.hpp"
#include "app/editor/workspace/texture_images.hpp"
#include "engine/interchange/project_art.hpp"

namespace gridwright::editor {
namespace {

OpenProject* art_project(const Workspace& workspace) {
  return workspace.tab() != nullptr ? workspace.project_of(*workspace.tab()) : nullptr;
}

/// The map after the edit, with its new images inside the project if there is one.
Result<TextureMap> edited_art(TextureMap map, const ArtEdit& edit, const Project* project) {
  const std::vector<std::string> known = map.files();
  edit.change(map);
  if (const Result<Done> readable = check_readable(map); !readable) return readable.error();
  if (project == nullptr) return map;
  const auto is_foreign = [&](const std::string& path) {
    return !std::ranges::binary_search(known, path) && !lies_within(path, project->folder);
  };
  if (const Result<Done> copied = copy_images_in(map, image_folder_of(*project), is_foreign); !copied)
    return copied.error();
  return map.folder.empty() ? map : moved_to(map, map.folder);
}

void put_prefab(std::vector<Prefab>& prefabs, const Prefab& prefab) {
  const auto old = std::ranges::find(prefabs, prefab.name, &Prefab::name);
  (old != prefabs.end() ? *old : prefabs.emplace_back()) = prefab;
}

/// Has every level's decoration follow.
void follow_sheet(const SheetMove& move, ProjectEdit& step) {
  step.may_concern = [](const std::string& /*file*/, const FileText& text) {
    return text && text->find("decoration") != std::string::npos;
  };
  const auto before = std::make_shared<std::map<std::string, std::vector<DecorationLayer>>>();
  step.rewrite = [move, before](Level& level, const std::string& file) -> Refusal {
    if (has_own_sheet(level, move.from) || !paints_with(level, move.from)) return std::nullopt;
    if (move.to != move.from && (has_own_sheet(level, move.to) || paints_with(level, move.to)))
      return file + " has a sheet named \"" + move.to + "\" already.";
    if (move.to.empty()) (*before)[file] = level.decoration;
    move_painted_sheet(level, move);
    return std::nullopt;
  };
  step.reverse = [move, before](Level& level, const std::string& file) -> Refusal {
    if (!move.to.empty() && !has_own_sheet(level, move.to))
      move_painted_sheet(level, {move.to, move.from, move.new_columns, move.old_columns});
    if (before->contains(file)) restore_painted_sheet(level, before->at(file), move.from);
    return std::nullopt;
  };
}

/// Has the step change one of a level's own prefabs too, so that both are made and undone together.
void change_own_prefab(const Document& document, const Prefab& changed, ProjectEdit& step) {
  const auto replacing = [own_file = document.file()](const Prefab& from, const Prefab& to) -> Rewrite {
    return [own_file, from, to](Level& level, const std::string& file) {
      if (file == own_file) std::ranges::replace(level.prefabs, from, to);
      return Refusal();
    };
  };
  const Prefab& old = *document.level().find_prefab(changed.name);
  step.rewrite = replacing(old, changed);
  step.reverse = replacing(changed, old);
  step.may_concern = [own_file = document.file()](const std::string& file, const FileText& /*text*/) {
    return file == own_file;
  };
}

Refusal change_project_art(Workspace& workspace, OpenProject& open, const ArtEdit& edit) {
  const Project& project = open.document->project();
  if (project.art_error) return "The project's texture map must be mended first. " + project.art_error->text();
  TextureMap map = art_in(workspace, ArtHome::shared);
  if (project.art.get() == nullptr) map.folder = image_folder_of(project);
  const Result<TextureMap> changed = edited_art(map, edit, &project);
  if (!changed) return changed.error().text();
  Document& document = workspace.tab()->document;
  const bool is_levels = edit.prefab && document.level().find_prefab(edit.prefab->name) != nullptr &&
                         !is_shared_prefab(document.level(), edit.prefab->name);
  ProjectEdit step{.label = edit.label, .gesture = edit.gesture, .origin = document.key()};
  step.change = [art = *changed != map ? SharedArt(*changed) : project.art,
                 prefab = is_levels ? std::nullopt : edit.prefab](Project& edited) {
    edited.art = art;
    if (prefab) put_prefab(edited.definitions.prefabs, *prefab);
  };
  if (is_levels) change_own_prefab(document, *edit.prefab, step);
  if (!edit.moved.from.empty()) follow_sheet(edit.moved, step);
  Refusal refusal = document.edit_project(std::move(step));
  follow_projects(workspace);
  return refusal;
}

Refusal change_level_art(Workspace& workspace, const ArtEdit& edit) {
  const OpenProject* project = art_project(workspace);
  const Result<TextureMap> changed =
      edited_art(art_in(workspace, ArtHome::level), edit, project != nullptr ? &project->document->project() : nullptr);
  if (!changed) return changed.error().text();
  const auto apply = [&](Draft& draft) {
    TextureMap bare{};
    bare.folder = changed->folder;
    draft.level.art = *changed != bare ? SharedArt(*changed) : SharedArt();
    if (edit.prefab) put_prefab(draft.level.prefabs, *edit.prefab);
    if (!edit.moved.from.empty()) move_painted_sheet(draft.level, edit.moved);
  };
  workspace.tab()->document.edit(edit.label, apply, edit.gesture);
  return std::nullopt;
}

Refusal change_map_in_use(Workspace& workspace, const ArtEdit& edit) {
  Textures& textures = workspace.textures;
  const bool was_bundled = textures.is_bundled();
  const Sheet* old = textures.own_map().find_sheet(edit.moved.from);
  const std::optional<Sheet> lost = old != nullptr ? std::optional(portable(textures.own_map(), *old)) : std::nullopt;
  if (const Result<Done> changed = textures.change(edit.change, edit.gesture); !changed) return changed.error().text();
  if (was_bundled && !textures.is_bundled())
    workspace.notify("Bundled maps stay as they are, so your changes are in a new one: " + textures.own_map().name);
  if (edit.prefab)
    workspace.tab()->document.edit(edit.label, [&](Draft& draft) { put_prefab(draft.level.prefabs, *edit.prefab); });
  // A level that is painted here has its own copy of the sheet. One that was written by hand may not.
  for (const auto& tab : workspace.tabs()) {
    if (lost && !tab->document.level().membership && paints_with(tab->document.level(), lost->name))
      tab->document.edit("Keep sheet", [&](Draft& draft) { keep_sheet(draft.level, *lost); });
  }
  return std::nullopt;
}

}  // namespace

const TextureMap& art_in(const Workspace& workspace, ArtHome home) {
  static const TextureMap none{};
  static const TextureMap first = [] {
    TextureMap map{};
    map.base = kDefaultTextureMap;
    return map;
  }();
  if (home == ArtHome::level) {
    const TextureMap* own = workspace.tab()->document.level().art.get();
    return own != nullptr ? *own : none;
  }
  const OpenProject* project = art_project(workspace);
  if (project == nullptr) return workspace.textures.changeable();
  const TextureMap* shared = project->document->project().art.get();
  return shared != nullptr ? *shared : first;
}

std::string art_owner(const Workspace& workspace, ArtHome home) {
  if (home == ArtHome::level) return "this level";
  if (const OpenProject* project = art_project(workspace)) return "the project " + project->document->title();
  return workspace.textures.is_bundled() ? "a new texture map" : "the texture map " + workspace.textures.own_map().name;
}

bool is_undone_with_level(const Workspace& workspace, ArtHome home) {
  return home == ArtHome::level || art_project(workspace) != nullptr;
}

Refusal change_art(Workspace& workspace, ArtHome home, const ArtEdit& edit) {
  OpenProject* project = art_project(workspace);
  Refusal refusal;
  if (home == ArtHome::level) {
    refusal = change_level_art(workspace, edit);
  } else {
    refusal = project != nullptr ? change_project_art(workspace, *project, edit) : change_map_in_use(workspace, edit);
  }
  if (!refusal && !edit.moved.from.empty()) {
    TileBrush& brush = workspace.toolbox.change_options().tiles;
    brush.stamp = {};
    brush.sheets.clear();
  }
  return refusal;
}

void change_textures(Workspace& workspace, const std::function<void(TextureMap&)>& edit, std::uint64_t gesture) {
  if (const Refusal refusal = change_art(workspace, ArtHome::shared, {"Change art", edit, gesture}))
    workspace.ask(Question{"The texture map was not changed", *refusal});
}

std::vector<SheetPlace> sheets_at_hand(const Workspace& workspace) {
  std::vector<SheetPlace> places;
  for (const ArtHome home : {ArtHome::level, ArtHome::shared}) {
    for (const Sheet& sheet : art_in(workspace, home).sheets) places.push_back({home, sheet.name});
  }
  return places;
}

std::string sheet_label(const SheetPlace& place) {
  return place.name + (place.home == ArtHome::level ? "  (this level's)" : "");
}

}  // namespace gridwright::editor
