#include "engine/platform/folder_swap.hpp"

namespace gridwright {

// Windows cannot make two folders change places in one step, so the folder is changed where it is.
FolderSwap::FolderSwap(const fs::path& folder, std::set<fs::path> /*leaving*/, const fs::path& coming)
    : folder_(folder), temporary_(coming.parent_path(), fs::file_type::directory) {}

FolderSwap::~FolderSwap() = default;

}  // namespace gridwright
