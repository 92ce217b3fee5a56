#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "engine/solver/best_win.hpp"
#include "engine/solver/expander.hpp"
#include "engine/solver/win_finder.hpp"

namespace gridwright {

/// The searches that run beside a proof: for any win, and then for a shorter one. They earn a share of the proof's
/// work, which is counted and not timed, so what they have found by a point of the proof is always the same.
class Portfolio {
 public:
  /// All three must outlive this. It makes nothing until the proof has gone on for a while.
  Portfolio(const Expander& primary, const SolveOptions& options, BestWin& best);

  /// The proof has expanded so many more states.
  void earn_for_batch(std::uint64_t expansions) { earn(expansions * expansion_work_); }
  /// It has made a table that was worth so many.
  void earn_for_table(std::uint64_t expansions);
  /// The proof has met a limit, and its memory is free. Those that had to give theirs back may start again.
  void earn_last_turn();
  /// Whether there is earned work left, and somebody to do it.
  bool is_due() const;
  /// Runs one slice. Returns false if that gave a win which does not replay.
  [[nodiscard]] bool advance(const Deadline& deadline);

  /// All that has been done, by the proof and by these.
  std::uint64_t work() const { return proof_work_ + spent_; }
  std::uint64_t bytes() const { return bytes_; }
  /// Ends searches, the largest first, until the rest take no more than this. Call it before `advance`.
  void fit_in(std::uint64_t most_bytes);

 private:
  enum class Role { features, greedy, novelty, shortening, weighted };
  struct Seat {
    Role role{};
    std::unique_ptr<WinFinder> finder{};
    std::uint64_t spent = 0;
    bool is_done = false;
    bool was_evicted = false;
  };

  void earn(std::uint64_t work);
  bool is_wanted(const Seat& seat) const;
  std::uint64_t share_of(const Seat& seat) const;
  /// The work that all of them get, beside the proof's.
  std::uint64_t percent_of_proof() const;
  std::unique_ptr<WinFinder> make(Role role) const;
  void retire(Seat& seat);
  void take_stock();

  const Expander* primary_;
  const SolveOptions* options_;
  BestWin* best_;
  std::uint64_t expansion_work_;
  std::uint64_t ways_;  ///< In which the boxes can stand.
  std::array<Seat, 5> seats_{{{Role::features}, {Role::greedy}, {Role::novelty}, {Role::shortening}, {Role::weighted}}};
  std::size_t weight_number_ = 0;
  std::uint64_t proof_work_ = 0;
  std::uint64_t earned_ = 0;  ///< In hundredths.
  std::uint64_t spent_ = 0;
  std::uint64_t bytes_ = 0;
  std::uint64_t room_ = 0;
};

}  // namespace gridwright
