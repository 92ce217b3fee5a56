#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "engine/interchange/foreign/matching.hpp"

namespace gridwright::foreign {

/// The ids of a level's objects. An object gets one if it has a name or something refers to it.
class Ids {
 public:
  /// There is a match for each thing.
  Ids(const Map& map, const std::vector<Match>& matches, const Resolver& resolver);

  /// Empty if the thing has none.
  const std::string& of_thing(std::size_t index) const { return ids_[index]; }
  /// Null if no piece of the level has this key.
  const std::string* of_key(const std::string& key) const;
  bool contains(const std::string& id) const { return all_.contains(id); }

 private:
  std::vector<std::string> ids_;
  std::map<std::string, std::string> id_of_key_;
  std::set<std::string> all_;
};

}  // namespace gridwright::foreign
