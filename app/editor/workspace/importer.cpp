#include "app/editor/workspace/importer.hpp"

#include <algorithm>
#include <filesystem>

#include "app/editor/workspace/file_actions.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/other_formats.hpp"
#include "engine/level/validate.hpp"
#include "engine/platform/files.hpp"

namespace gridwright::editor {
namespace {

namespace fs = std::filesystem;
using Kind = FileRequest::Kind;

constexpr std::size_t kByName = 0;
constexpr std::size_t kDecoration = 1;
constexpr std::size_t kNothing = 2;

/// The import dialog waits behind the file dialog, so that cancelling that one leads back to it.
void ask_for_mapping_file(Workspace& workspace, const std::shared_ptr<Importer>& importer, Kind kind) {
  const bool saves = kind == Kind::save_file;
  const fs::path known = importer->mapping().file;
  const fs::path start = known.empty() ? fs::path(importer->path()).replace_filename("mapping.json") : known;
  const auto act = [&workspace, importer, saves](const std::string& path) {
    const Result<Done> done = saves ? importer->save(path) : importer->load(path);
    if (done) return;
    workspace.dialogs.emplace_front(
        Question{saves ? "The mapping was not saved" : "Cannot use the mapping", done.error().text()});
  };
  workspace.ask(FileRequest{saves ? "Save the mapping" : "Load a mapping",
                            kind,
                            {".json"},
                            start.parent_path(),
                            saves ? start.filename() : "",
                            act});
  workspace.ask(importer);
}

/// Takes the guard, and the path, about which the file dialog has asked if there is a file.
using ExportWrite = std::function<Result<Losses>(const std::string&, const OverwriteGuard&)>;

void export_to(Workspace& workspace, const std::string& path, const ExportWrite& write, bool force) {
  if (is_source_of_an_import(workspace, path)) {
    return workspace.complain("The level was not exported",
                              {path, "", "not replaced, as an open level was imported from it: choose another name"});
  }
  const Result<Losses> losses = write(path, OverwriteGuard(force));
  if (!losses) {
    return ask_to_replace(workspace, "The level was not exported", losses.error(),
                          [&workspace, path, write] { export_to(workspace, path, write, true); });
  }
  const std::string name = fs::path(path).filename();
  if (losses->empty()) return workspace.notify("Exported " + name);
  std::string text = name + " is written, but its format cannot carry:\n";
  for (const std::string& loss : *losses) text += "\n    " + printable(loss);
  workspace.ask(Question{"Exported, with losses", text});
}

void ask_where_to_export(Workspace& workspace, const Tab& tab, const std::string& title,
                         const std::vector<std::string>& extensions, const ExportWrite& write) {
  const auto accept = [&workspace, write](const std::string& path) { export_to(workspace, path, write, false); };
  workspace.ask(FileRequest{title, Kind::save_file, extensions, working_folder(workspace),
                            safe_file_stem(tab.title()) + extensions.front(), accept});
}

}  // namespace

Importer::Importer(std::string path, const Catalog& catalog) : path_(std::move(path)), catalog_(&catalog) { refresh(); }

void Importer::refresh() {
  result_ = load_levels(path_, mapping_, *catalog_);
  revision_ = unique_number();
  shown = result_ ? std::min(shown, result_->levels.size() - 1) : 0;
  choices_.clear();
  for (const Prefab& prefab : catalog_->prefabs) choices_.push_back(prefab.name);
  for (const Value::Member& prefab : mapping_.level["prefabs"].members()) {
    if (std::ranges::count(choices_, prefab.key) == 0) choices_.push_back(prefab.key);
  }
  std::ranges::sort(choices_);
  choices_.insert(choices_.begin(), {"By name", "Decoration", "Nothing"});
}

void Importer::choose(const std::string& kind, std::size_t choice) {
  Value& mapped = mapping_.pieces.set(kind, choices_.at(choice));
  if (choice == kDecoration) mapped = Value();
  if (choice == kNothing) mapped = Value::list();
  if (choice == kByName) mapping_.pieces.erase(kind);
  is_unsaved_ = true;
  refresh();
}

std::vector<std::string> Importer::objectives() const {
  std::vector<std::string> names{"By map"};
  for (const auto& objective : catalog_->rules.objectives()) names.push_back(objective.name);
  return names;
}

void Importer::choose_objective(std::size_t choice) {
  mapping_.level.set("objective", objectives().at(choice));
  if (choice == 0) mapping_.level.erase("objective");
  is_unsaved_ = true;
  refresh();
}

Result<Done> Importer::load(const std::string& mapping_path) {
  Result<Mapping> loaded = load_mapping(mapping_path);
  if (!loaded) return loaded.error();
  if (const Result<LevelFile> tried = load_levels(path_, *loaded, *catalog_); !tried) return tried.error();
  mapping_ = *std::move(loaded);
  is_unsaved_ = false;
  refresh();
  return Done{};
}

Result<Done> Importer::save(const std::string& mapping_path) {
  if (const Result<Done> saved = save_mapping(mapping_, mapping_path); !saved) return saved.error();
  mapping_.file = mapping_path;
  is_unsaved_ = false;
  return Done{};
}

const std::string& Importer::problem() {
  const std::pair now(revision_, shown);
  if (std::exchange(checked_, now) != now) {
    const auto error = result_ ? first_error(validate(result_->levels.at(shown), *catalog_)) : std::nullopt;
    problem_ = error ? printable(error->message) : "";
  }
  return problem_;
}

void ask_what_to_import(Workspace& workspace) {
  const auto accept = [&workspace](const std::string& path) {
    const auto importer = std::make_shared<Importer>(path, workspace.catalog);
    if (!importer->result()) return workspace.complain("Cannot import the file", importer->result().error());
    if (importer->result()->imported) return workspace.ask(importer);
    open_path(workspace, path);
  };
  // An open import is offered again, to be given a mapping.
  fs::path source = workspace.tab() != nullptr ? workspace.tab()->source : "";
  if (workspace.tab() == nullptr && workspace.browser) source = workspace.browser->path();
  if (std::error_code error; !fs::is_regular_file(source, error)) source = fs::path(working_folder(workspace)) / "";
  workspace.ask(FileRequest{"Import",
                            Kind::open_file,
                            {".tmx", ".tmj", ".json", ".ldtk", ".ldtkl", ".slc"},
                            source.parent_path(),
                            source.filename(),
                            accept});
}

void ask_to_load_mapping(Workspace& workspace, const std::shared_ptr<Importer>& importer) {
  ask_for_mapping_file(workspace, importer, Kind::open_file);
}

void ask_to_save_mapping(Workspace& workspace, const std::shared_ptr<Importer>& importer) {
  ask_for_mapping_file(workspace, importer, Kind::save_file);
}

void export_to_tiled(Workspace& workspace, const Tab& tab) {
  ask_where_to_export(workspace, tab, "Export a Tiled map", {".tmj"},
                      [&workspace, level = tab.document.level()](const std::string& path, const OverwriteGuard& guard) {
                        return save_tiled(level, path, workspace.textures.painter(), workspace.catalog, guard);
                      });
}

void export_to_sokoban(Workspace& workspace, const Tab& tab) {
  ask_where_to_export(workspace, tab, "Export Sokoban text", {".sok", ".xsb", ".txt"},
                      [&workspace, level = tab.document.level()](const std::string& path,
                                                                 const OverwriteGuard& guard) -> Result<Losses> {
                        if (const Result<Done> fits = check_fits_sokoban(level, workspace.catalog); !fits)
                          return fits.error();
                        const SokobanText written = write_sokoban(level, workspace.catalog);
                        const Output output{.path = path, .bytes = written.text, .replaces = path};
                        if (const Result<Done> saved = guard.write({output}); !saved) return saved.error();
                        return written.losses;
                      });
}

}  // namespace gridwright::editor
