#include "engine/publish/staged_folder.hpp"

#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/folder_swap.hpp"

namespace gridwright {
namespace {

// The parts of the hidden folder in which the work is done. The first becomes the last once all old files have left.
constexpr const char* kFreshPart = "new";
constexpr const char* kOldPart = "old";
constexpr const char* kComingPart = "coming";

/// A record of what has been moved, so that it can be moved back.
class Moves {
 public:
  std::error_code move(const fs::path& from, const fs::path& to) {
    std::error_code error = make(to.parent_path());
    if (error) return error;
    moves_.emplace_back(from, to);  // First, as it can throw.
    fs::rename(from, to, error);
    if (error) moves_.pop_back();
    return error;
  }

  /// Stops at the first that fails, which leaves things as a kill would.
  bool take_back() {
    for (std::error_code error; !moves_.empty(); moves_.pop_back()) {
      fs::rename(moves_.back().second, moves_.back().first, error);
      if (error) return false;
    }
    for (; !made_.empty(); made_.pop_back()) remove_empty_folder(made_.back());
    return true;
  }

 private:
  std::error_code make(const fs::path& folder) {
    std::error_code error;
    if (fs::is_directory(folder, error) || !folder.has_relative_path()) return {};
    error = make(folder.parent_path());
    if (!error && fs::create_directory(folder, error)) made_.push_back(folder);
    return error;
  }

  std::vector<std::pair<fs::path, fs::path>> moves_;
  std::vector<fs::path> made_;
};

Error write_error(const fs::path& path, std::error_code error) {
  return {path, "", "cannot write: " + error.message()};
}

fs::file_type own_type(const fs::path& path) {
  std::error_code error;
  return fs::symlink_status(path, error).type();
}

/// Absolute, and through every link, a dangling one too.
fs::path real_path(const std::string& folder, std::error_code& error) {
  const auto without_slash = [](const fs::path& path) { return path.has_filename() ? path : path.parent_path(); };
  const fs::path whole = fs::absolute(folder, error);
  return error ? whole : without_slash(fs::weakly_canonical(behind_links(without_slash(whole)), error));
}

fs::path nearest_existing(fs::path path) {
  std::error_code error;
  while (!fs::exists(path, error) && path.has_relative_path()) path = path.parent_path();
  return path;
}

/// Replaces nothing and follows no link. False if something could not be moved.
bool move_into_gaps(const fs::path& from, const fs::path& to) {
  if (std::error_code error; own_type(to) == fs::file_type::not_found) {
    fs::rename(from, to, error);
    return !error;
  }
  if (own_type(from) != fs::file_type::directory || own_type(to) != fs::file_type::directory) return true;
  bool is_done = true;
  for (const fs::path& entry : folder_entries(from)) is_done = is_done && move_into_gaps(entry, to / entry.filename());
  return is_done;
}

/// Before the rest of the work: found without the coming part, they would be taken for files to put back.
void discard_old_files(const fs::path& work) {
  std::error_code error;
  fs::remove_all(work / kOldPart, error);
}

void mend_leftovers_in(const fs::path& folder) {
  for_each_leftover(folder, fs::file_type::directory, [&](const fs::path& work) {
    const bool had_all_left = own_type(work / kComingPart) == fs::file_type::directory;
    if (!move_into_gaps(work / (had_all_left ? kComingPart : kOldPart), folder)) return;
    discard_old_files(work);
    std::error_code error;
    fs::remove_all(work, error);
  });
}

/// Renaming would get round both.
Result<Done> check_links_and_permissions(const fs::path& folder, const std::vector<std::string>& names) {
  for (const fs::path name : names) {
    if (name.has_parent_path() && own_type(folder / name.parent_path()) == fs::file_type::symlink)
      return Error{folder / name.parent_path(), "", "this is a symbolic link, and nothing is written through one"};
    if (own_type(folder / name) != fs::file_type::regular) continue;
    if (const Result<Done> writable = check_writable(folder / name); !writable) return writable.error();
  }
  return Done{};
}

/// An error names a file within the folder.
Result<Done> swap_in(Moves& moves, const fs::path& folder, const fs::path& work, const std::vector<std::string>& names,
                     const std::vector<std::string>& leaving) try {
  for (const std::string& name : leaving) {
    const fs::file_type type = own_type(folder / name);
    if (type == fs::file_type::not_found || type == fs::file_type::directory) continue;
    if (const auto error = moves.move(folder / name, work / kOldPart / name)) return write_error(name, error);
  }
  if (const auto error = moves.move(work / kFreshPart, work / kComingPart)) return write_error("", error);
  for (const std::string& name : names) {
    if (const auto error = moves.move(work / kComingPart / name, folder / name)) return write_error(name, error);
  }
  for (const fs::path name : leaving) {
    if (name.has_parent_path()) remove_empty_folder(folder / name.parent_path());
  }
  return Done{};
} catch (const std::bad_alloc&) {
  return Error{"", "", "out of memory"};  // So that the moves are taken back.
}

Result<Done> update_folder(const fs::path& folder, Temporary& work, const std::vector<std::string>& names,
                           const std::vector<std::string>& outdated) {
  const PathLock lock(folder);
  if (lock.is_lost()) return Error{folder, "", "another program is writing to this folder, so nothing was written"};
  std::vector<std::string> leaving(names.rbegin(), names.rend());
  leaving.insert(leaving.end(), outdated.begin(), outdated.end());
  if (const Result<Done> allowed = check_links_and_permissions(folder, leaving); !allowed) return allowed.error();
  const fs::path fresh = work.path() / kFreshPart;
  std::set<fs::path> left_out;
  for (const std::string& name : leaving) {
    const fs::file_type type = own_type(folder / name);
    if (type == fs::file_type::regular) copy_permissions(folder / name, fresh / name);
    if (type != fs::file_type::directory) left_out.insert(folder / name);
  }

  const FolderSwap folder_swap(folder, std::move(left_out), fresh);
  const fs::path& real = folder_swap.real_folder();
  Moves moves;
  const Result<Done> swapped = swap_in(moves, real, real / work.path().filename(), names, leaving);
  if (swapped) return Done{};
  if (!moves.take_back()) work.keep();
  return swapped.error().in_file(folder / swapped.error().file);
}

Result<Done> make_whole_folder(const fs::path& folder, const Temporary& work) {
  Moves moves;
  const std::error_code error = moves.move(work.path() / kFreshPart, folder);
  if (!error) return Done{};
  moves.take_back();
  return write_error(folder, error);
}

/// Names the file as the user knows it.
Error seen_from(const std::string& folder, const std::string& actual, const Error& error) {
  if (!error.file.starts_with(actual)) return error;
  const std::string_view rest = std::string_view(error.file).substr(actual.size());
  return error.in_file(rest.size() > 1 ? (fs::path(folder) / rest.substr(1)).string() : folder);
}

}  // namespace

Result<Done> replace_files(const std::string& folder, const std::vector<std::string>& names,
                           const std::vector<std::string>& outdated,
                           const std::function<Result<Done>(const std::string&)>& fill) {
  std::error_code error;
  const fs::path target = real_path(folder, error);
  if (error) return write_error(folder, error);
  // Renaming works within one file system only.
  const fs::path nearest = nearest_existing(target);
  Temporary work(nearest, fs::file_type::directory);
  if (work.error()) return write_error(folder, work.error());

  const fs::path fresh = work.path() / kFreshPart;
  if (const Result<Done> made = make_folder(fresh); !made) return made.error().in_file(folder);
  if (const Result<Done> filled = fill(fresh); !filled) return seen_from(folder, fresh, filled.error());
  const Result<Done> placed =
      nearest == target ? update_folder(target, work, names, outdated) : make_whole_folder(target, work);
  if (!placed) return seen_from(folder, target, placed.error());
  discard_old_files(work.path());
  return Done{};
}

void mend_folder(const std::string& folder) {
  std::error_code error;
  const fs::path target = real_path(folder, error);
  if (error) return;
  mend_leftovers_in(target);
  mend_leftovers_in(nearest_existing(target.parent_path()));
}

}  // namespace gridwright
