#pragma once

#include <map>
#include <set>
#include <string>

#include "engine/interchange/foreign/matching.hpp"

namespace gridwright::foreign {

/// Lists what the things of a file became.
class ReportBuilder {
 public:
  explicit ReportBuilder(ImportReport& report) : report_(&report) {}

  /// `picture` may be empty.
  void count(const Thing& thing, const Match& found, std::size_t times, Tile picture);
  void finish();

 private:
  ImportReport* report_;
  std::map<std::pair<std::string, std::string>, std::size_t> rows_;
  std::set<std::string> layers_;
  /// By whether it is a tile, the length of its key after the tileset's name, and its key.
  std::map<std::tuple<bool, std::string, std::size_t, std::string>, ImportReport::Item> items_;
};

}  // namespace gridwright::foreign
