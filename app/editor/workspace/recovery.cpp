#include "app/editor/workspace/recovery.hpp"

#include "app/editor/workspace/recovery_copies.hpp"
#include "engine/base/json_comments.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/level_writer.hpp"
#include "engine/interchange/level_art.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/temporaries.hpp"

namespace gridwright::editor {
namespace {

/// A recovery file is an ordinary level file with these keys added, so it also opens by hand.
constexpr std::string_view kOriginKey = "recovered_from";
constexpr std::string_view kChecksumKey = "recovered_from_checksum";

std::string file_for(const std::string& folder, std::uint64_t key) {
  return folder + "/" + std::to_string(key) + ".json";
}

std::string copy_of(const Recovery::Unsaved& unsaved, const Catalog& catalog) {
  if (unsaved.project) return write_unsaved_project(unsaved.path, *unsaved.project);
  Level level = with_art_from(with_project_noted(unsaved.level), "");
  level.unread.set(kOriginKey, unsaved.path);
  level.unread.set(kChecksumKey, unsaved.version.checksum);
  return with_comments(*unsaved.version.commented, write_level(level, catalog), level_element_key);
}

}  // namespace

Recovery::Recovery(std::string folder, const Catalog& catalog, std::function<void(const Error&)> on_failure)
    : root_(std::move(folder)), catalog_(&catalog), on_failure_(std::move(on_failure)) {}

Recovery::~Recovery() {
  on_failure_ = [](const Error& /*error*/) {};
  worker_.finish();
  if (!folder_.empty()) remove_empty_folder(folder_);
}

void Recovery::keep(std::vector<Unsaved> levels) {
  worker_.deliver();
  std::map<std::uint64_t, std::uint64_t> wanted;
  for (const Unsaved& unsaved : levels) wanted[unsaved.key] = unsaved.revision;
  if (worker_.is_busy()) return;
  // Something else may have cleaned the folder away.
  if (!folder_.empty() && file_stamp(folder_) == 0) {
    folder_.clear();
    written_.clear();
  }
  if (wanted == written_) return;
  if (folder_.empty()) {
    folder_ = make_unique_folder(root_);
    if (!folder_.empty()) locks_.emplace_back(folder_);
  }
  auto job = [this, levels = std::move(levels), wanted, written = written_,
              folder = folder_](SearchMonitor& /*monitor*/) mutable {
    std::optional<Error> failure;
    for (const Unsaved& unsaved : levels) {
      if (written[unsaved.key] == unsaved.revision) continue;
      const std::string json = copy_of(unsaved, *catalog_);
      const Result<Done> saved =
          folder.empty() ? Error{root_, "", "cannot make the folder"} : write_file(file_for(folder, unsaved.key), json);
      if (saved) written[unsaved.key] = unsaved.revision;
      if (!saved) failure = saved.error();
    }
    std::erase_if(written, [&](const auto& entry) {
      if (!wanted.contains(entry.first) && !folder.empty()) remove_file(file_for(folder, entry.first));
      return !wanted.contains(entry.first);
    });
    return [this, written, failure] {
      written_ = written;
      report(failure);
    };
  };
  worker_.start(std::move(job), [this] { report(Error{root_, "", "out of memory"}); });
}

void Recovery::report(const std::optional<Error>& failure) {
  if (failure && !failing_) on_failure_(*failure);
  failing_ = failure.has_value();
}

bool Recovery::keep_now(std::vector<Unsaved> levels) {
  worker_.finish();
  keep(std::move(levels));
  worker_.finish();
  return !failing_;
}

std::vector<Recovery::Found> Recovery::find_abandoned(const std::function<void(const Error&)>& on_unreadable) {
  std::vector<Found> found;
  for (const fs::path& folder : folder_entries(root_)) {
    PathLock lock(folder);
    if (!lock.is_held()) continue;
    locks_.push_back(std::move(lock));
    for (const fs::path& file : folder_entries(folder)) {
      if (is_temporary(file)) {
        remove_file(file);
        continue;
      }
      Result<Level> level = load_level(file, *catalog_);
      const Result<Value> document = level ? Value() : read_json_file(file);
      if (auto project = document ? read_unsaved_project(*document) : std::nullopt) {
        found.insert(found.begin(), {file, project->folder, {}, {}, std::move(project->unsaved)});
        continue;
      }
      if (!level && on_unreadable) on_unreadable(level.error());
      if (!level) continue;
      const std::string path = level->unread[kOriginKey].text();
      FileVersion version = read_file_version(file);
      version.checksum = level->unread[kChecksumKey].text();
      // A copy that does not know its version has no comments of its own either.
      if (level->unread.find(kChecksumKey) == nullptr) version.commented = read_file_version(path).commented;
      level->unread.erase(kOriginKey);
      level->unread.erase(kChecksumKey);
      found.push_back({file, path, *std::move(level), std::move(version)});
    }
    remove_empty_folder(folder);
  }
  return found;
}

void Recovery::discard(const Found& found) {
  remove_file(found.file);
  remove_empty_folder(fs::path(found.file).parent_path());
}

}  // namespace gridwright::editor
