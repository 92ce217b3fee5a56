#pragma once

#include <filesystem>
#include <set>

#include "engine/platform/temporaries.hpp"

namespace gridwright {

/// Lets a folder be changed out of sight. While this lives, the folder's path leads to a copy, made of hard links, that
/// is already as the folder will be. The two change places in one step, so a reader or a kill finds one or the other.
/// The folder itself comes back at the end, since shells and watchers hold on to it.
class FolderSwap {
 public:
  /// The copy has what `folder` has but for `leaving`, and all that `coming` has. Does nothing where the system or the
  /// folder does not allow it.
  FolderSwap(const std::filesystem::path& folder, std::set<std::filesystem::path> leaving,
             const std::filesystem::path& coming);
  FolderSwap(const FolderSwap&) = delete;
  FolderSwap& operator=(const FolderSwap&) = delete;
  ~FolderSwap();

  /// Where the folder itself is meanwhile.
  const std::filesystem::path& real_folder() const { return is_in_place_ ? aside_ : folder_; }

 private:
  bool link_all(const std::filesystem::path& from, const std::filesystem::path& to);
  void move_new_files(const std::filesystem::path& from, const std::filesystem::path& to) const;

  std::filesystem::path folder_;
  std::set<std::filesystem::path> leaving_;
  Temporary temporary_;
  std::filesystem::path aside_;
  std::set<std::uint64_t> own_files_;
  bool is_in_place_ = false;
};

}  // namespace gridwright
