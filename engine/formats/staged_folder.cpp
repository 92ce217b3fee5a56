#include "engine/formats/staged_folder.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>

#include "engine/base/files.hpp"

namespace gridwright {
namespace {

namespace fs = std::filesystem;

/// A hidden folder to work in, and a record of what has been moved, so that it can be moved back.
class Staging {
 public:
  explicit Staging(fs::path root) : root_(std::move(root)) {}
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;

  ~Staging() {
    bool is_safe = true;
    std::error_code error;
    for (; !moves_.empty(); moves_.pop_back()) {
      fs::rename(moves_.back().second, moves_.back().first, error);
      is_safe = is_safe && !error;
    }
    for (; !made_.empty(); made_.pop_back()) ::rmdir(made_.back().c_str());
    if (is_safe) fs::remove_all(root_, error);  // Else it holds the only copy of something.
  }

  fs::path fresh() const { return root_ / "new"; }
  fs::path old() const { return root_ / "old"; }

  std::error_code move(const fs::path& from, const fs::path& to) {
    std::error_code error = make(to.parent_path());
    if (!error) fs::rename(from, to, error);
    if (!error) moves_.emplace_back(from, to);
    return error;
  }

  void keep() {
    moves_.clear();
    made_.clear();
  }

 private:
  std::error_code make(const fs::path& folder) {
    std::error_code error;
    if (fs::is_directory(folder, error) || !folder.has_relative_path()) return {};
    error = make(folder.parent_path());
    if (!error && fs::create_directory(folder, error)) made_.push_back(folder);
    return error;
  }

  fs::path root_;
  std::vector<std::pair<fs::path, fs::path>> moves_;
  std::vector<fs::path> made_;
};

Error write_error(const fs::path& path, std::error_code error) {
  return {path, "", "cannot write: " + error.message()};
}

Result<Done> swap_in(Staging& staging, const fs::path& folder, const std::vector<std::string>& names,
                     const std::vector<std::string>& outdated) {
  std::vector<std::string> leaving(names.rbegin(), names.rend());
  leaving.insert(leaving.end(), outdated.begin(), outdated.end());
  for (const std::string& name : leaving) {
    std::error_code error;
    const fs::file_status status = fs::symlink_status(folder / name, error);
    if (!fs::exists(status) || fs::is_directory(status)) continue;
    error = staging.move(folder / name, staging.old() / name);
    if (error) return write_error(folder / name, error);
  }
  for (const std::string& name : names) {
    if (const auto error = staging.move(staging.fresh() / name, folder / name))
      return write_error(folder / name, error);
  }
  for (const fs::path name : outdated) {
    if (name.has_parent_path()) ::rmdir((folder / name.parent_path()).c_str());  // Only if that has left it empty.
  }
  return Done{};
}

}  // namespace

Result<Done> replace_files(const std::string& folder, const std::vector<std::string>& names,
                           const std::vector<std::string>& outdated,
                           const std::function<Result<Done>(const std::string&)>& fill) {
  std::error_code error;
  fs::path target = fs::weakly_canonical(fs::absolute(folder, error), error);
  if (error) return write_error(folder, error);
  if (!target.has_filename()) target = target.parent_path();
  // Renaming works within one file system only.
  fs::path nearest = target;
  while (!fs::exists(nearest, error) && nearest.has_relative_path()) nearest = nearest.parent_path();
  std::string root = nearest / ".gridwright-XXXXXX";
  if (::mkdtemp(root.data()) == nullptr) return write_error(folder, {errno, std::generic_category()});

  Staging staging(root);
  if (const Result<Done> made = make_folder(staging.fresh()); !made) return made.error().in_file(folder);
  if (const Result<Done> filled = fill(staging.fresh()); !filled) {
    const std::string& file = filled.error().file;
    const std::string fresh = staging.fresh();
    return file.starts_with(fresh) ? filled.error().in_file(folder + file.substr(fresh.size())) : filled.error();
  }
  if (nearest == target) {
    if (const Result<Done> swapped = swap_in(staging, target, names, outdated); !swapped) return swapped.error();
  } else if (const std::error_code failure = staging.move(staging.fresh(), target)) {
    return write_error(folder, failure);
  }
  staging.keep();
  return Done{};
}

}  // namespace gridwright
