#pragma once

#include "app/editor/jobs/first_appearances.hpp"
#include "app/editor/ui/thumbnails.hpp"

namespace gridwright::editor {

/// Where each piece and each rule of a project first appears.
class AppearanceLists {
 public:
  void draw_pieces(Ui& ui, OpenProject& project);
  void draw_rules(Ui& ui, OpenProject& project);

 private:
  /// A level of one cell, so that the piece is drawn with its project's art.
  struct Sample {
    std::uint64_t key = 0;
    Level level;
  };

  const std::vector<FirstAppearance>& listed(const OpenProject& project);
  const Sample& sample_of(const OpenProject& project, const FirstAppearance& first);

  std::vector<FirstAppearance> listed_;
  std::tuple<std::uint64_t, std::uint64_t, int> listed_for_;  ///< The project, its survey's revision and the page.
  std::map<std::string, Sample> samples_;
  std::uint64_t sampled_revision_ = 0;
  Thumbnails thumbnails_;
};

}  // namespace gridwright::editor
