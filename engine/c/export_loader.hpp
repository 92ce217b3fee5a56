#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/render/texture_map.hpp"

namespace gridwright::c {

/// A pack or one level, with its art. Every path in it is from the first file's folder.
struct Export {
  std::string name{};
  std::string author{};
  std::string ending{};
  std::string again_interval{};  ///< As it is written. Empty for the rules' own.
  std::vector<Level> levels{};
  std::vector<std::string> files{};     ///< Of each level, for errors.
  std::vector<std::string> chapters{};  ///< Of each level, or none.
  TextureMap atlas{};
  std::map<std::string, std::string> images{};  ///< PNG files by their paths.
};

/// Reads an export from bytes, asking for one file after another. None is outside the first one's folder.
class ExportLoader {
 public:
  /// From a pack's index or a level.
  static Result<ExportLoader> open(const std::string& name, std::string_view bytes);

  bool is_done() const { return wanted_.empty(); }
  /// These two are for until it is.
  const std::string& next_file() const { return wanted_.front().name; }
  /// If it fails, the same file is still wanted.
  Result<Done> add_file(std::string_view bytes);
  Export take() && { return std::move(export_); }

 private:
  enum class Role : std::uint8_t { level, atlas, image };
  struct Wanted {
    std::string name;
    Role role = Role::level;
  };

  Result<Done> read_index(const Value& index);
  Result<Done> read_level(const std::string& name, const Value& document);
  Result<Done> read_atlas(const std::string& name, std::string_view bytes);
  /// Makes its paths hold from the first folder, and asks for its images.
  Result<Done> follow_art(TextureMap& map, const std::string& folder);

  Export export_;
  std::deque<Wanted> wanted_;
  std::set<std::string> asked_images_;
  std::map<std::string, std::vector<std::size_t>> places_;  ///< Of each level file, in the pack's order.
};

}  // namespace gridwright::c
