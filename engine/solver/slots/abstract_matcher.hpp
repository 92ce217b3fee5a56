#pragma once

#include "engine/solver/slots/goal_cells.hpp"

namespace gridwright::slots {

/// What a round may have done beyond the pieces of its abstract states.
struct SideEffects {
  /// By layer, a bit for each intent that a slot which is not known may have been given. Others are still.
  std::vector<std::uint8_t> stirred;
  std::uint32_t stirs = 0;  ///< How many bits that is.
  /// A bit for each cell of each goal in turn: a witness against a win there may have stopped being one.
  std::vector<Word> remedied;
  bool may_win = false;  ///< By the command.
};

/// Applies single matches of variants to abstract states.
class AbstractMatcher {
 public:
  struct Result {
    Truth matches = Truth::no;
    bool must_change = false;  ///< A match that is certain changes the state.
    bool overflows = false;    ///< A state would have too many pieces.
  };

  /// All three must outlive it.
  AbstractMatcher(const Abstraction& abstraction, SideEffects& effects, Effort& effort);

  /// Whether it can match, and then matter to the states or their side effects.
  bool may_matter(std::uint32_t variant) const { return variants_[variant].matters; }
  /// Whether it can change the board and leave the abstract state as it was.
  bool may_pass_unseen(std::uint32_t variant) const { return variants_[variant].may_pass_unseen; }

  /// Call before `apply`, and again when more has been stirred.
  void look_at(const AbstractState& state);
  /// A quick look, which rules out most.
  bool may_match(std::uint32_t variant) const {
    const VariantPlan& plan = variants_[variant];
    return (plan.kinds & kinds_) != 0 && (plan.intents & ~intents_) == 0;
  }
  /// Adds each other state that one match may give.
  Result apply(std::uint32_t variant, std::vector<AbstractState>& children);

  void give_to_unknown_players(std::uint32_t input);
  void note_heading(std::uint32_t slot, std::uint32_t side, std::vector<Word>& remedied) const;
  /// A bit for each intent that a slot which is not known may have, if it holds one of these.
  Word intents_of(std::uint32_t slot, Codes codes) const;

 private:
  struct BracketPlan {
    const RuleModel::Test* anchor = nullptr;  ///< One that only tracked kinds pass.
    Word layers = 0;
    bool makes_tracked = false;
    /// Sites where it sees no known piece are all alike. If there are any, they may do this.
    std::optional<std::vector<Word>> elsewhere{};
  };
  struct VariantPlan {
    Word kinds = ~Word{0};  ///< It needs one of these, as hashed by `kind_bit`.
    Word intents = 0;
    bool matters = false;
    bool may_pass_unseen = false;
  };
  struct Site {
    const std::uint32_t* cells = nullptr;  ///< Null for elsewhere.
    Truth truth = Truth::maybe;
  };
  struct Edit {
    const RuleModel::Write* write = nullptr;
    std::uint32_t slot = 0;
  };

  static Word kind_bit(std::uint32_t layer, Code code) { return bit((layer * 21 + code) % 63); }
  bool is_anchor(const RuleModel::Test& test) const { return (test.codes & ~abstraction_->tracked[test.layer]) == 0; }
  void plan_bracket(std::uint32_t number);
  void plan_variant(std::uint32_t number);
  bool may_matter(const RuleModel::Write& write) const;
  void note_write(const RuleModel::Write& write, std::uint32_t slot, Codes before, std::vector<Word>& remedied) const;
  void stir(std::uint32_t layer, std::uint32_t intent);

  Truth truth_at(const RuleModel::Bracket& bracket, const std::uint32_t* cells) const;
  void list_sites(std::uint32_t number, std::vector<Site>& sites);
  void combine(const RuleModel::Variant& variant, std::size_t index, Truth truth);
  void rewrite(AbstractState state, std::size_t index, bool wants_to_follow);

  const Abstraction* abstraction_;
  const RuleModel* model_;
  SideEffects* effects_;
  Effort* effort_;
  std::vector<Remedy> remedies_;
  std::vector<BracketPlan> brackets_;
  std::vector<VariantPlan> variants_;

  AbstractState state_;
  Word kinds_ = 0;
  Word intents_ = 0;
  std::vector<std::vector<Site>> sites_;  ///< For each bracket of one variant.
  std::vector<Edit> edits_;
  std::vector<AbstractState>* children_ = nullptr;
  Result result_;
  bool may_stay_ = false;
};

}  // namespace gridwright::slots
