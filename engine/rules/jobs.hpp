#pragma once

#include <cstdint>
#include <tuple>
#include <vector>

#include "engine/base/hash_index.hpp"
#include "engine/mechanisms/settlement.hpp"
#include "engine/rules/consequence.hpp"

namespace gridwright {

/// A consequence that waits for its wave.
struct ConsequenceJob {
  std::uint32_t kind = 0;                               ///< The system's place in Phase::settle.
  std::tuple<int, std::uint32_t, std::uint32_t> key{};  ///< The rank, the cell's number, the subject's entity order.
  int priority = 0;
  JobPolicy policy = JobPolicy::coalesce;
  Consequence consequence{};

  friend bool operator==(const ConsequenceJob&, const ConsequenceJob&) = default;
};

/// As SortedJobs, at a cost that does not grow with the jobs that wait.
class HashedJobs {
 public:
  bool insert(const ConsequenceJob& job) { return !std::exchange(entry_of(job).is_present, true); }
  void erase(const ConsequenceJob& job) { entry_of(job).is_present = false; }
  void clear() {
    index_.clear();
    entries_.clear();
  }

 private:
  struct Entry {
    std::uint32_t kind;
    decltype(ConsequenceJob::key) key;
    bool is_present;
  };

  Entry& entry_of(const ConsequenceJob& job) {
    const auto [rank, cell, order] = job.key;
    const std::uint64_t hash = (std::uint64_t{cell} << 32U | order) + (std::uint64_t{job.kind} << 56U);
    const auto is_it = [&](std::uint32_t i) { return entries_[i].kind == job.kind && entries_[i].key == job.key; };
    if (const std::optional<std::uint32_t> found = index_.find(hash, is_it)) return entries_[*found];
    index_.add(hash, static_cast<std::uint32_t>(entries_.size()));
    entries_.push_back({job.kind, job.key, false});
    return entries_.back();
  }

  HashIndex index_;
  std::vector<Entry> entries_;
};

using ConsequenceQueue = Settlement<ConsequenceJob, HashedJobs>;

}  // namespace gridwright
