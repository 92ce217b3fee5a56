#include "app/editor/workspace/importer.hpp"

#include <algorithm>

#include "app/editor/model/game_file.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/other_formats.hpp"
#include "engine/interchange/project_art.hpp"
#include "engine/level/validate.hpp"
#include "engine/pictures/image_files.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::editor {
namespace {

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
  if (is_game_file(path)) return workspace.complain("The level was not exported", check_replaceable(path).error());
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

Importer::Importer(std::string path, const Catalog& catalog, std::shared_ptr<const Project> project)
    : path_(std::move(path)),
      catalog_(&catalog),
      project_(std::move(project)),
      destination_(project_ ? Destination::open_project : Destination::alone),
      sprites_(image_files()) {
  refresh();
}

Result<LevelFile> Importer::read(const Mapping& mapping) const {
  return load_levels(path_, destination_ == Destination::open_project ? mapping_for(*project_, mapping) : mapping,
                     *catalog_);
}

void Importer::refresh() {
  result_ = read(mapping_);
  revision_ = unique_number();
  shown = result_ ? std::min(shown, result_->levels.size() - 1) : 0;
  list_choices();
  list_items();
}

void Importer::list_choices() {
  Level known;
  const Mapping whole = destination_ == Destination::open_project ? mapping_for(*project_, mapping_) : mapping_;
  if (whole.level["components"].is_object()) known.components = whole.level["components"];
  choices_ = {"By name", "Decoration", "Nothing"};
  for (const Value::Member& prefab : whole.level["prefabs"].members()) {
    known.prefabs.push_back({prefab.key, spec_from_value(prefab.value)});
    choices_.push_back(prefab.key);
  }
  const auto first_built_in = std::ssize(choices_);
  for (const Prefab& prefab : catalog_->prefabs) {
    if (known.find_prefab(prefab.name) == nullptr) choices_.push_back(prefab.name);
  }
  std::sort(choices_.begin() + first_built_in, choices_.end());
  marks_.clear();
  resolver_.emplace(known, *catalog_);
}

void Importer::list_items() {
  pictured_.clear();
  rows_.clear();
  if (!result_) return;
  const ImportReport& report = result_->report;
  for (const Level& level : result_->levels) art_ = level.art.get() != nullptr ? level.art : art_;
  for (const std::string& layer : report.nameless_layers)
    rows_.push_back({layer, ImportReport::Basis::name, "as its tiles"});
  std::ranges::copy_if(report.items, std::back_inserter(pictured_),
                       [](const ImportReport::Item& item) { return !item.picture.empty(); });
  for (const ImportReport::Kind& kind : report.kinds) {
    if (pictured_.empty() || kind.name.starts_with("layer:")) rows_.push_back(kind);
  }
  for (const ImportReport::Item& item : report.items) {
    if (!pictured_.empty() && item.picture.empty()) rows_.push_back(item.kind);
  }
}

void Importer::set_destination(Destination destination) {
  if (destination == Destination::open_project && !project_) return;
  const Destination before = std::exchange(destination_, destination);
  if (before == Destination::open_project && destination != before) {
    // The project's pieces stay behind, so what was to become one is decided afresh.
    std::erase_if(mapping_.pieces.members(), [&](const Value::Member& mapped) {
      const std::string& name = mapped.value.text();
      return !name.empty() && mapping_.level["prefabs"][name].is_null() &&
             std::ranges::count(catalog_->prefabs, name, &Prefab::name) == 0;
    });
  }
  refresh();
}

void Importer::set_choice(const std::string& kind, std::size_t choice) {
  Value& mapped = mapping_.pieces.set(kind, choices_.at(choice));
  if (choice == kDecoration) mapped = Value();
  if (choice == kNothing) mapped = Value::list();
  if (choice == kByName) mapping_.pieces.erase(kind);
  is_unsaved_ = true;
}

void Importer::choose(const std::string& kind, std::size_t choice) {
  set_choice(kind, choice);
  refresh();
}

Sprite Importer::picture(const ImportReport::Item& item) {
  const Sheet* sheet = art_.get() != nullptr ? art_.get()->find_sheet(item.picture.sheet.text()) : nullptr;
  return sheet != nullptr ? sprites_.tile(*art_.get(), *sheet, item.picture.number)
                          : sprites_.placeholder(item.kind.name);
}

void Importer::select(std::size_t index, bool toggles, bool extends) {
  if (index >= pictured_.size()) return;
  if (!toggles) selection_.clear();
  if (!extends || anchor_ >= pictured_.size()) anchor_ = index;
  if (toggles && !extends && selection_.erase(pictured_[index].kind.name) > 0) return;
  for (std::size_t i = std::min(anchor_, index); i <= std::max(anchor_, index); ++i)
    selection_.insert(pictured_[i].kind.name);
}

void Importer::select_all() {
  for (const ImportReport::Item& item : pictured_) selection_.insert(item.kind.name);
}

void Importer::choose_for_selection(std::size_t choice) {
  for (const std::string& key : selection_) set_choice(key, choice);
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
  if (const Result<LevelFile> tried = read(*loaded); !tried) return tried.error();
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

void Importer::examine_shown() {
  constexpr std::size_t kMostMarks = 10'000;
  const std::pair now(revision_, shown);
  if (std::exchange(checked_, now) == now) return;
  marks_.clear();
  problem_.clear();
  if (!result_) return;
  const Level& level = result_->levels.at(shown);
  if (const auto error = first_error(validate(level, *catalog_))) problem_ = printable(error->message);
  if (level.art.get() == nullptr) return;
  std::map<std::string, const Piece*> pieces;
  for (const Prefab& own : level.prefabs)
    pieces[own.name] = prefab(prefab(own.name) != nullptr ? own.name : own.spec.prefab);
  level.board.each_stack([&](Cell cell, const Stack& stack) {
    const Piece* top = nullptr;
    for (const EntitySpec& spec : stack) {
      const Piece* piece = pieces.contains(spec.prefab) ? pieces.at(spec.prefab) : prefab(spec.prefab);
      if (piece != nullptr && piece != prefab("floor")) top = piece;
    }
    if (top != nullptr && marks_.size() <= kMostMarks) marks_.push_back({cell, top});
  });
  if (marks_.size() > kMostMarks) marks_.clear();
}

const std::string& Importer::problem() {
  examine_shown();
  return problem_;
}

const std::vector<Importer::Mark>& Importer::marks() {
  examine_shown();
  return marks_;
}

void ask_what_to_import(Workspace& workspace) {
  const auto accept = [&workspace](const std::string& path) {
    const OpenProject* open = workspace.project();
    if (open == nullptr && workspace.projects().size() == 1) open = workspace.projects().front().get();
    const auto importer = std::make_shared<Importer>(path, workspace.catalog,
                                                     open != nullptr ? open->document->contents().project : nullptr);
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
