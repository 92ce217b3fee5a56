#include "app/editor/solving/exporting.hpp"

#include <filesystem>
#include <map>

#include "app/editor/workspace/file_actions.hpp"
#include "app/editor/workspace/file_picker.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/platform/files.hpp"

namespace gridwright::editor {
namespace {

namespace fs = std::filesystem;

/// What to export, copied so that another thread can work on it.
struct Subject {
  std::vector<Level> levels;
  std::vector<std::string> files;  ///< Those that the levels are from.
  std::string folder;              ///< If not empty, its levels are still to be read.
  std::map<std::string, Level> open;

  Result<Done> read_folder() {
    Result<std::vector<std::string>> paths = list_pack(folder);
    if (!paths) return paths.error();
    files = *std::move(paths);
    for (const std::string& path : files) {
      Result<LevelFile> file = open.contains(path) ? LevelFile{{open.at(path)}} : load_levels(path);
      if (!file) return file.error();
      for (int number = 1; Level & level : file->levels) {
        const std::string suffix = file->levels.size() > 1 ? " " + std::to_string(number++) : "";
        if (level.name.empty()) level.name = replace_invalid_utf8(fs::path(path).stem().string()) + suffix;
        levels.push_back(std::move(level));
      }
    }
    return Done{};
  }
};

Subject subject_of(const Editor& editor, bool is_pack) {
  Subject subject;
  if (!is_pack) {
    subject.levels = {editor.tab()->document.level()};
    subject.files = {editor.tab()->path, editor.tab()->source};
  } else if (editor.browser->is_folder()) {
    subject.folder = editor.browser->path();
    for (const auto& tab : editor.tabs()) subject.open.emplace(tab->path, tab->document.level());
  } else {
    for (const Browser::Entry& entry : editor.browser->entries())
      subject.levels.emplace_back(*entry.level).name = entry.name;
  }
  return subject;
}

}  // namespace

Exporting::Exporting(Editor& editor) : task(editor.host.wake), editor_(&editor) {}

void Exporting::ask(bool for_pack) {
  const Tab* tab = editor_->tab();
  const fs::path unsaved = for_pack ? "" : fs::path(working_folder(*editor_)) / safe_file_stem(tab->title());
  const fs::path source =
      fs::absolute(for_pack ? fs::path(editor_->browser->path()) : (tab->path.empty() ? unsaved : fs::path(tab->path)))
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
  if (for_pack) std::ignore = editor_->browser->refresh();
  import_notes = for_pack ? editor_->browser->import_notes() : tab->import_notes;
  options.is_pack = for_pack;
  subject_ = unique_number();
  editor_->ask(Sheet::export_levels);
}

std::string Exporting::destination() const {
  return FilePicker({"", FileRequest::Kind::open_file, {}, working_folder(*editor_), "", {}})
      .resolve(std::string(trim(options.destination)));
}

void Exporting::browse() {
  const fs::path now = destination();
  std::error_code error;
  const std::string folder =
      fs::is_directory(now.parent_path(), error) ? now.parent_path().string() : working_folder(*editor_);
  const auto accept = [this](const std::string& path) {
    options.destination = path;
    confirmed_ = !options.is_pack && file_stamp(path) != 0 ? path : "";
  };
  editor_->ask(
      options.is_pack
          ? FileRequest{"Folder to export to", FileRequest::Kind::open_folder, {}, folder, "", accept}
          : FileRequest{"File to export to", FileRequest::Kind::save_file, {".json"}, folder, now.filename(), accept});
  editor_->ask(Sheet::export_levels);
}

void Exporting::start(bool force) {
  ExportOptions chosen = options;
  chosen.destination = destination();
  chosen.force = std::exchange(confirmed_, "") == chosen.destination || force;
  if (chosen.is_pack && with_atlas) chosen.atlas = editor_->textures.map();
  SolveOptions allowed;
  if (seconds > 0) allowed.timeout_seconds = seconds;
  task.start(subject_, allowed,
             [subject = subject_of(*editor_, chosen.is_pack), chosen, &catalog = editor_->catalog](
                 const SolveOptions& limits, Progress& progress) mutable -> Result<std::vector<ExportOutcome>> {
               if (const Result<Done> read = subject.folder.empty() ? Done{} : subject.read_folder(); !read)
                 return read.error();
               chosen.sources = subject.files;
               return export_levels(std::move(subject.levels), chosen, limits, &progress, catalog);
             });
}

const Result<std::vector<ExportOutcome>>* Exporting::result() const {
  return task.is_busy() || task.subject() != subject_ ? nullptr : task.result();
}

}  // namespace gridwright::editor
