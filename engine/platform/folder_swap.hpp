#pragma once

#include <set>

#include "engine/platform/filesystem.hpp"
#include "engine/platform/temporaries.hpp"

namespace gridwright {

/// Lets a folder be changed out of sight. While this lives, the folder's path leads to a copy, made of hard links, that
/// is already as the folder will be. The two change places in one step, so a reader or a kill finds one or the other.
/// The folder itself comes back at the end, since shells and watchers hold on to it.
class FolderSwap {
 public:
  /// The copy has what `folder` has but for `leaving`, and all that `coming` has. Does nothing where the system or the
  /// folder does not allow it.
  FolderSwap(const fs::path& folder, std::set<fs::path> leaving, const fs::path& coming);
  FolderSwap(const FolderSwap&) = delete;
  FolderSwap& operator=(const FolderSwap&) = delete;
  ~FolderSwap();

  /// Where the folder itself is meanwhile.
  const fs::path& real_folder() const { return is_in_place_ ? aside_ : folder_; }

 private:
  bool link_all(const fs::path& from, const fs::path& to);
  void move_new_files(const fs::path& from, const fs::path& to) const;

  fs::path folder_;
  std::set<fs::path> leaving_;
  Temporary temporary_;
  fs::path aside_;
  std::set<std::uint64_t> own_files_;
  bool is_in_place_ = false;
};

}  // namespace gridwright
