#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "engine/mechanisms/arguments.hpp"

namespace gridwright {

/// Accepts the claims that nobody disputes. Where two name one resource, both lose all that they claimed.
/// Claims are told by their index in the list given. It keeps its memory between calls.
template <class Resource>
class ClaimArbiter {
 public:
  /// A resource, and the claims that name it.
  struct Conflict {
    Resource resource;
    std::span<const std::size_t> claims;  ///< In input order. Lasts until the next call.
  };

  /// A claim has an `id`, invalid if repeated, a list of `resources` and any payload.
  template <class Claims>
  void arbitrate(const Claims& claims) {
    require_distinct_ids(claims);
    wants_.clear();
    for (std::size_t i = 0; i < std::size(claims); ++i) {
      for (const Resource& resource : claims[i].resources) wants_.push_back({resource, i});
    }
    std::sort(wants_.begin(), wants_.end());
    wants_.erase(std::unique(wants_.begin(), wants_.end()), wants_.end());
    find_conflicts(std::size(claims));
    accepted_.clear();
    contested_.clear();
    for (std::size_t i = 0; i < std::size(claims); ++i) (is_contested_[i] ? contested_ : accepted_).push_back(i);
  }

  const std::vector<std::size_t>& accepted() const { return accepted_; }
  const std::vector<std::size_t>& contested() const { return contested_; }
  /// In the order of the resources.
  const std::vector<Conflict>& conflicts() const { return conflicts_; }

 private:
  template <class Claims>
  void require_distinct_ids(const Claims& claims) {
    by_id_.clear();
    for (std::size_t i = 0; i < std::size(claims); ++i) by_id_.push_back(i);
    const auto before = [&](std::size_t a, std::size_t b) { return claims[a].id < claims[b].id; };
    std::sort(by_id_.begin(), by_id_.end(), before);
    for (std::size_t i = 1; i < by_id_.size(); ++i) {
      require_argument(before(by_id_[i - 1], by_id_[i]), "two claims have the same id");
    }
  }

  void find_conflicts(std::size_t claim_count) {
    is_contested_.assign(claim_count, false);
    conflicts_.clear();
    claimants_.clear();
    for (const auto& want : wants_) claimants_.push_back(want.second);
    for (std::size_t first = 0; first < wants_.size();) {
      std::size_t count = 1;
      while (first + count < wants_.size() && wants_[first + count].first == wants_[first].first) ++count;
      if (count > 1) {
        conflicts_.push_back({wants_[first].first, std::span(claimants_).subspan(first, count)});
        for (const std::size_t claim : conflicts_.back().claims) is_contested_[claim] = true;
      }
      first += count;
    }
  }

  std::vector<std::pair<Resource, std::size_t>> wants_;
  std::vector<std::size_t> by_id_;
  std::vector<std::size_t> claimants_;
  std::vector<bool> is_contested_;
  std::vector<std::size_t> accepted_;
  std::vector<std::size_t> contested_;
  std::vector<Conflict> conflicts_;
};

}  // namespace gridwright
