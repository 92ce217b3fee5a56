#pragma once

#include "engine/language/rewriter.hpp"

namespace gridwright::language {

/// The commands that a round's rules have given.
struct CommandQueue {
  Commands commands;
  int line = 0;  ///< Of the rule that gave `cancel` or `restart`, else `again`.

  void add(const Rule& rule);
};

/// Runs lists of groups, as PuzzleScript does.
class GroupRunner {
 public:
  CommandQueue queue;
  std::uint32_t banned = 0;  ///< A bit for each rigid group's number.

  void run(Round& round, const std::vector<Group>& groups);

 private:
  struct Tried {
    bool has_matched = false;
    bool has_changed = false;
  };

  bool is_stopped() const;
  bool give_up_if_exhausted(const Rule& rule) const;
  bool may_match(const Variant& variant) const;
  Tried run(const Rule& rule, const Variant& variant, int mark);
  bool run(const Group& group, bool is_repeat);
  bool run_random(const Group& group);
  bool run(std::size_t number, int mark);
  bool is_worth_trying(std::size_t number);
  bool list(const Variant& variant);
  template <class Visit>
  void each_match(const Variant& variant, Visit visit);
  bool holds(const Variant& variant) const;
  bool apply(const Rule& rule, const Variant& variant, int mark);

  Round* round_ = nullptr;
  Rewriter rewriter_;
  std::vector<std::size_t> choice_;  ///< Of a site for each bracket.
  std::vector<Cell> cells_;
  bool is_stale_ = false;  ///< The board has changed since the sites were listed.
};

}  // namespace gridwright::language
