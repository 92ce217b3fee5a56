#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "app/editor/model/level_fingerprint.hpp"
#include "app/editor/model/level_index.hpp"

namespace gridwright::editor {

/// In entity order, without repeats.
using Selection = std::vector<Spot>;

/// A level after an edit, and what that leaves selected.
struct Draft {
  Level level;
  Selection selection;
};

/// One level being edited. Every change goes through `edit`, and history is a list of whole levels that share all
/// they have in common, so undo needs no code for any kind of edit.
class Document {
 public:
  /// A minimum and a solution, and the level that they were stored for.
  struct Claim {
    std::optional<int> minimum;
    std::optional<std::vector<Action>> solution;
    LevelFingerprint fingerprint;
  };

  struct Step {
    std::string label;
    Level level;
    std::shared_ptr<const Selection> selection;
    std::uint64_t revision = 0;
    std::shared_ptr<const Claim> claim{};  ///< The last that was stored, whether or not it stands. Made when needed.
    /// While the level's rules have errors: the last that had none.
    std::shared_ptr<const std::vector<std::string>> working_rules{};
  };

  /// The catalog must outlive the document.
  explicit Document(Level level, const Catalog& catalog);

  const Level& level() const { return history_[current_].level; }
  /// Differs between any two contents, of this document or another.
  std::uint64_t revision() const { return history_[current_].revision; }
  /// Both are replaced by edits, so keep neither across one.
  const Resolver& resolver() const { return *resolver_; }
  const LevelIndex& index() const { return index_; }
  /// Changes whenever the resolver is replaced.
  std::uint64_t resolver_revision() const { return resolver_revision_; }

  /// The level's rules, compiled. They may have errors. An edit replaces it.
  const language::Program& program() const { return *program_; }
  bool has_rule_errors() const;
  /// What is drawn, played and searched: the level's rules or, while they have errors, the last that had none. If there
  /// are no such rules, it is the level's own.
  const language::Program& working_program() const { return *working_program_; }
  const std::vector<std::string>& working_rules() const;
  /// The level with those rules. It must never be saved or exported.
  Level playable() const { return playable(level()); }
  /// The same for a level that an edit of the board would leave.
  Level playable(Level edited) const;
  /// Whether the rules say who plays, so that the level may have any number of agents.
  bool rules_name_player() const;

  const std::vector<Piece>& pieces_at(Cell cell) const { return resolver_->resolve(level().board.at(cell)); }
  const Piece& piece(Spot spot) const { return pieces_at(spot.cell).at(spot.index); }
  const EntitySpec& spec(Spot spot) const { return level().board.at(spot.cell).specs().at(spot.index); }

  /// Makes one undo step, unless nothing changes. Consecutive edits with the same non-zero `gesture` share a step.
  /// Links to ids that the edit removed are unset, and the stored minimum and solution are in the level only while it
  /// has the fingerprint that they were stored for; `take_notices` tells of both.
  bool edit(const std::string& label, const std::function<void(Draft&)>& change, std::uint64_t gesture = 0);
  /// An undo step to a level that was read from a file, and so is taken exactly as it is.
  void replace(const std::string& label, Level level);
  /// Undoes the last step and forgets it.
  void discard_step();
  void notify(std::string text) { notices_.push_back(std::move(text)); }
  std::vector<std::string> take_notices() { return std::exchange(notices_, {}); }

  const std::vector<Step>& history() const { return history_; }
  std::size_t current_step() const { return current_; }
  void go_to_step(std::size_t step);
  bool can_undo() const { return current_ > 0; }
  bool can_redo() const { return current_ + 1 < history_.size(); }
  void undo() { go_to_step(can_undo() ? current_ - 1 : 0); }
  void redo() { go_to_step(current_ + 1); }

  const Selection& selection() const { return *selection_; }
  /// Changes whenever the selection is set.
  std::uint64_t selection_revision() const { return selection_revision_; }
  bool is_selected(Spot spot) const;
  /// Spots with no entity are left out.
  void select(Selection spots);

 private:
  void follow(const Level& level);
  void compile_rules();
  void record(const std::string& label, Draft draft, std::uint64_t gesture);
  std::shared_ptr<const Claim> current_claim();
  void apply_claim(const Claim& claim, Level& edited);
  void unset_links_to(const std::set<std::string>& ids, Level& level);

  const Catalog* catalog_;
  std::vector<Step> history_;
  std::size_t current_ = 0;
  std::uint64_t gesture_ = 0;
  std::shared_ptr<const Selection> selection_;
  std::uint64_t selection_revision_ = 0;
  std::shared_ptr<const Resolver> resolver_;
  std::uint64_t resolver_revision_ = 0;
  std::shared_ptr<const language::Program> program_;
  std::shared_ptr<const language::Program> working_program_;
  LevelIndex index_;
  Fingerprinter fingerprinter_;
  std::vector<std::string> notices_;
};

/// A number that no other call returns, and never 0.
std::uint64_t unique_number();

}  // namespace gridwright::editor
