#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "engine/playtest/reader.hpp"

namespace gridwright::playtest {

/// All the attempts that have been read, each once. A copy shares them.
class Collection {
 public:
  /// Of a player's attempts with one id, the longest stays. Returns how many were new or longer.
  std::size_t add(Reading reading);

  /// In the order in which they first came.
  const std::vector<SharedAttempt>& attempts() const { return attempts_; }
  const std::vector<Error>& problems() const { return problems_; }
  /// How many came again.
  std::size_t duplicates() const { return duplicates_; }
  std::size_t player_count() const { return players_.size(); }
  /// What to call a player: their name, or else "Player 3f9a". No two players have the same. It is `printable`.
  std::string player_label(const std::string& player_id) const;

 private:
  void name_player(const Attempt& attempt);

  std::vector<SharedAttempt> attempts_;
  std::vector<Error> problems_;
  std::size_t duplicates_ = 0;
  std::map<std::pair<std::string, std::string>, std::size_t> places_;  ///< By player and attempt.
  struct Naming {
    std::string name;
    std::string label;
  };
  std::map<std::string, Naming> players_;
  std::map<std::string, int> label_uses_;
};

}  // namespace gridwright::playtest
