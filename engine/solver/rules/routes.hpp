#pragma once

#include <optional>
#include <vector>

#include "engine/solver/rules/survey.hpp"

namespace gridwright {

/// How much one action can do to the pieces of some sorts.
struct Tempo {
  /// It befalls only pieces within this many steps of where the agent begins the action.
  std::optional<int> reach{};
  int at_once = 0;  ///< The most pieces that it befalls. 0 if there is no telling.
};

/// The moves that the pieces of some sorts could make with nothing in their way, and the actions that those take.
class Routes {
 public:
  static constexpr std::uint16_t kNever = 0xFFFF;

  /// Nothing if one of the sorts is erratic, or can be carried to anywhere.
  static std::optional<Routes> of(const Survey& survey, Sorts sorts);

  /// By cell: the least actions that bring a piece from there to one of these.
  std::vector<std::uint16_t> actions_to(const std::vector<Cell>& goals) const;
  /// No two of the pieces are ever on one cell.
  bool are_apart() const { return are_apart_; }
  const Tempo& moving() const { return moving_; }
  const Tempo& removing() const { return removing_; }

 private:
  struct Move {
    unsigned to = 0;
    unsigned from = 0;
    std::uint16_t actions = 0;
  };
  /// A move takes 1 action if no piece can make two such in one, and else 0.
  struct Costs {
    std::uint16_t drive = 1;
    std::uint16_t push = 1;
    std::uint16_t carry = 1;
  };

  void add_moves(const Survey& survey, Sorts sorts, Costs costs);

  Size size_;
  std::vector<Move> moves_;  ///< By where they lead.
  bool are_apart_ = false;
  Tempo moving_;
  Tempo removing_;
};

}  // namespace gridwright
