#include "app/editor/core/exporting.hpp"

#include <filesystem>

#include "app/editor/workspace/file_actions.hpp"
#include "app/editor/workspace/file_picker.hpp"
#include "engine/base/text.hpp"
#include "engine/platform/files.hpp"

namespace gridwright::editor {
namespace {

namespace fs = std::filesystem;

ExportSource source_of(const Workspace& workspace, bool is_pack) {
  ExportSource source;
  if (!is_pack) {
    source.levels = {workspace.tab()->document.level()};
    source.files = {workspace.tab()->path, workspace.tab()->source};
  } else if (workspace.browser->is_folder()) {
    source.folder = workspace.browser->path();
    for (const auto& tab : workspace.tabs()) source.open.emplace(tab->path, tab->document.level());
  } else {
    for (const Browser::Entry& entry : workspace.browser->entries())
      source.levels.emplace_back(*entry.level).name = entry.name;
  }
  return source;
}

}  // namespace

Exporting::Exporting(Workspace& workspace) : task(workspace.host.wake), workspace_(&workspace) {}

void Exporting::ask(bool for_pack) {
  const Tab* tab = workspace_->tab();
  const fs::path unsaved = for_pack ? "" : fs::path(working_folder(*workspace_)) / safe_file_stem(tab->title());
  const fs::path source = fs::absolute(for_pack ? fs::path(workspace_->browser->path())
                                                : (tab->path.empty() ? unsaved : fs::path(tab->path)))
                              .lexically_normal();
  if (source != source_ || for_pack != options.is_pack) {
    // Never among the sources, where it would become one more level of their pack.
    const fs::path own = source.has_filename() ? source : source.parent_path();
    const fs::path folder = for_pack ? own.parent_path() / own.stem() : own.parent_path() / "export" / own.stem();
    options.destination = folder.string() + (for_pack ? "-export" : ".json");
  }
  source_ = source;
  confirmed_.clear();
  // The browser follows its folder only while it is showing. A failure to read that is the export's to report.
  if (for_pack) std::ignore = workspace_->browser->refresh();
  import_notes = for_pack ? workspace_->browser->import_notes() : tab->import_notes;
  options.is_pack = for_pack;
  subject_ = unique_number();
  workspace_->ask(DialogId::export_levels);
}

std::string Exporting::destination() const {
  return FilePicker({"", FileRequest::Kind::open_file, {}, working_folder(*workspace_), "", {}})
      .resolve(std::string(trim(options.destination)));
}

void Exporting::browse() {
  const fs::path now = destination();
  std::error_code error;
  const std::string folder =
      fs::is_directory(now.parent_path(), error) ? now.parent_path().string() : working_folder(*workspace_);
  const auto accept = [this](const std::string& path) {
    options.destination = path;
    confirmed_ = !options.is_pack && file_stamp(path) != 0 ? path : "";
  };
  workspace_->ask(
      options.is_pack
          ? FileRequest{"Folder to export to", FileRequest::Kind::open_folder, {}, folder, "", accept}
          : FileRequest{"File to export to", FileRequest::Kind::save_file, {".json"}, folder, now.filename(), accept});
  workspace_->ask(DialogId::export_levels);
}

void Exporting::start(bool force) {
  ExportOptions chosen = options;
  chosen.destination = destination();
  chosen.force = std::exchange(confirmed_, "") == chosen.destination || force;
  if (chosen.is_pack && with_atlas) chosen.atlas = workspace_->textures.map();
  SolveOptions allowed;
  if (seconds > 0) allowed.timeout_seconds = seconds;
  task.start(subject_, allowed, export_job(source_of(*workspace_, chosen.is_pack), chosen, workspace_->catalog));
}

const Result<std::vector<ExportOutcome>>* Exporting::result() const {
  return task.is_busy() || task.subject() != subject_ ? nullptr : task.result();
}

}  // namespace gridwright::editor
