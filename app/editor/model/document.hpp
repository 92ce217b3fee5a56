#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "app/editor/model/level_fingerprint.hpp"
#include "app/editor/model/level_index.hpp"
#include "app/editor/model/project_document.hpp"

namespace gridwright::editor {

/// In entity order, without repeats.
using Selection = std::vector<Spot>;

/// A level after an edit, and what that leaves selected.
struct Draft {
  Level level;
  Selection selection;
  /// How many of its rules are the project's. Without it, that is worked out from what changed.
  std::optional<std::size_t> shared_lines{};
};

/// A number that no other call returns, and never 0. Later ones are larger.
std::uint64_t unique_number();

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

    std::uint64_t serial = revision;  ///< Stays the same when only the project changes.
    std::size_t passages = 0;         ///< How many of the project's it has been through.
    /// What it was before each, by the passage's two ends, for when that is undone.
    std::map<std::pair<const Project*, const Project*>, Level> earlier_forms{};
  };

  /// The catalog must outlive the document.
  explicit Document(Level level, const Catalog& catalog);

  const Level& level() const { return history_[current_].level; }
  /// Differs between any two contents, of this document or another.
  std::uint64_t revision() const { return history_[current_].revision; }
  /// The same, but for what its project gives it.
  std::uint64_t own_revision() const { return history_[current_].serial; }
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

  /// From now on its edits of shared definitions go to the project. It must not be moved or copied after this.
  void join(std::shared_ptr<ProjectDocument> project, std::string file);
  /// Null for a level in none.
  ProjectDocument* project() const { return project_.get(); }
  /// Whether it is a map of a PuzzleScript game. `edit` then refuses, with a notice, what the game's text cannot hold.
  bool is_in_game() const { return project_ && project_->game() != nullptr; }
  /// From the project's folder.
  const std::string& file() const { return file_; }
  /// The `origin` of the project's edits that Undo takes back here.
  std::uint64_t key() const { return key_; }
  /// Takes in what has been done to the project.
  void follow_project();
  /// Makes an edit of the project from this level.
  Refusal edit_project(ProjectEdit edit);

  /// Makes one undo step, unless nothing changes. Consecutive edits with the same non-zero `gesture` share a step.
  /// Links to ids that the edit removed are unset, and the stored minimum and solution are in the level only while it
  /// has the fingerprint that they were stored for; a solution alone, also while it wins. `take_notices` tells of both.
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
  /// These also take the project's steps that were made here, in their turn.
  bool can_undo() const;
  bool can_redo() const;
  void undo() { travel(false); }
  void redo() { travel(true); }
  bool would_change_only_rules(bool forwards) const;

  /// A step of the level or of its project.
  struct Entry {
    std::string label;
    std::uint64_t serial = 0;
    bool is_done = false;
  };
  /// All that Undo and Redo can reach, in order.
  std::vector<Entry> entries() const;
  void go_to_entry(std::size_t entry);

  const Selection& selection() const { return *selection_; }
  /// Changes whenever the selection is set.
  std::uint64_t selection_revision() const { return selection_revision_; }
  bool is_selected(Spot spot) const;
  /// Spots with no entity are left out.
  void select(Selection spots);

 private:
  void follow(const Level& level);
  void compile_rules();
  /// Brings the current step up to the project, and makes it the one that shows.
  void show_step();
  bool catch_up(Step& step);
  const ProjectDocument::Step* shared_step(bool forwards) const;
  std::optional<std::size_t> own_step(bool forwards) const;
  bool travel(bool forwards);
  /// Hands the project its part of an edit. Returns the serial of that step, or 0 if it made none.
  Result<std::uint64_t> edit_shared_part(const std::string& label, Level& edited, std::uint64_t gesture);
  bool edit_game_text(const std::string& label, std::vector<std::string> lines, std::uint64_t gesture);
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
  std::shared_ptr<ProjectDocument> project_;
  std::string file_;
  std::uint64_t key_ = unique_number();
  std::uint64_t seen_project_ = 0;
  std::shared_ptr<Document*> self_;
};

}  // namespace gridwright::editor
