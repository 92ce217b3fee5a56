#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/editor/model/project_contents.hpp"

namespace gridwright::editor {

class Document;

/// Why an edit was not made.
using Refusal = std::optional<std::string>;

/// Changes one level of a project, given with its file. It still has the definitions of before the change.
using Rewrite = std::function<Refusal(Level& level, const std::string& file)>;

/// One change to a project. Every part is optional.
struct ProjectEdit {
  std::string label;
  /// To its name, definitions, art, or list of levels.
  std::function<void(Project&)> change{};
  /// Level files to make or, with no text, to remove.
  std::map<std::string, FileText> files{};

  /// For every level, open or not. If one refuses, nothing changes.
  Rewrite rewrite{};
  /// Takes that back in a level that has been edited since. The others get back their very bytes.
  Rewrite reverse{};
  /// Spares reading the levels that `rewrite` and `reverse` would leave alone.
  std::function<bool(const std::string& file, const FileText& text)> may_concern{};

  /// Consecutive edits with the same one, if it is not 0, share a step.
  std::uint64_t gesture = 0;
  std::uint64_t origin = 0;  ///< The document that it was made in, whose Undo then takes it back.
  std::uint64_t serial = 0;  ///< That of the level's own step that goes with it, if any.
};

/// A project being edited. Nothing reaches the disk until `save`, which writes every file or none. The levels that are
/// open catch up through `passages`.
class ProjectDocument {
 public:
  /// A change that levels have to follow, from one state of the project to another.
  struct Passage {
    std::shared_ptr<const Project> to;
    Rewrite rewrite{};
    Rewrite reverse{};
    std::shared_ptr<const Project> from{};
  };
  struct Step {
    ProjectEdit edit;
    std::shared_ptr<const Project> project;
    TextChanges texts{};
    std::vector<Passage> passages{};
  };

  /// Takes the folder or its gridwright.json. The catalog must outlive the document.
  static Result<std::shared_ptr<ProjectDocument>> open(const std::string& path, const Catalog& catalog);
  /// Takes the full path of a PuzzleScript game.
  static Result<std::shared_ptr<ProjectDocument>> open_game(const std::string& path, const Catalog& catalog);
  ProjectDocument(std::shared_ptr<const Project> project, const Catalog& catalog);

  const Project& project() const { return *contents_.project; }
  const ProjectContents& contents() const { return contents_; }
  /// Null unless it is a PuzzleScript game.
  const GameFile* game() const { return contents_.game.get(); }
  /// Its folder, or a game's file.
  const std::string& path() const;
  /// Changes with every edit, undo and save.
  std::uint64_t revision() const { return revision_; }
  /// Changes only with the components, prefabs or rules.
  std::uint64_t definitions_revision() const { return definitions_revision_; }
  /// Its name, else its folder's or file's.
  std::string title() const;

  /// Makes one undo step, unless nothing changes. With art and no `textures`, it is kept in art/textures.json.
  Refusal edit(ProjectEdit edit);

  const std::vector<Step>& history() const { return history_; }
  std::size_t current_step() const { return current_; }
  bool can_undo() const { return current_ > 0; }
  bool can_redo() const { return current_ + 1 < history_.size(); }
  /// Refused if a level that has been edited since cannot follow.
  Refusal undo();
  Refusal redo();
  void forget_redo() { history_.resize(current_ + 1); }
  /// All so far, undone ones and their undoing included.
  const std::vector<Passage>& passages() const { return passages_; }
  /// An open level, which is asked before each passage for as long as it lives.
  void know(std::weak_ptr<Document*> document);

  bool is_modified() const { return !contents_.unsaved->empty(); }
  /// The files with unsaved changes that something else has written meanwhile.
  std::vector<std::string> conflicts() const;
  /// `levels` are the texts of open levels, to be written in the same stroke.
  Result<Done> save(const std::map<std::string, FileText>& levels = {});
  /// Gives up the unsaved changes to a level's file, but for renames, which are made again in what is on disk.
  Result<Done> take_from_disk(const std::string& file);

  /// Whether it is gridwright.json, the rules or the texture map.
  bool is_own_file(const std::string& file) const;
  /// Whether something else has written one of those. It says so once for each time.
  bool notice_change_on_disk();
  /// An undo step to what those hold. Unsaved changes stay unless one of those is in conflict.
  Result<Done> reload();
  /// An undo step to the unsaved changes of an editor that has gone.
  Result<Done> recover(const TextChanges& unsaved);

  /// What `save` would write to a game's file.
  Result<std::string> game_text(const std::map<std::string, FileText>& levels) const;
  /// What `recover` needs for a game, with these texts of its open levels.
  TextChanges game_copy(const std::map<std::string, FileText>& levels) const;

 private:
  static std::vector<Passage> reversed(std::span<const Passage> passages);
  Result<FileText> own_text(const std::string& file);
  /// The project as it would be with these texts.
  Result<std::shared_ptr<const Project>> parse(const TextChanges& texts);
  Result<TextChanges> own_texts(Project& changed);
  std::vector<Document*> open_levels() const;
  Refusal check_open_levels(std::span<const Passage> passages) const;
  Refusal rewrite_levels(const ProjectEdit& edit, std::span<const Passage> passages, TextChanges& texts);
  /// Those that it lists, and any other that may name it.
  std::vector<std::string> level_files() const;
  Refusal travel(Step& step, bool forwards);
  Refusal check_savable(const TextChanges& texts) const;
  void record(Step step);
  void arrive(std::shared_ptr<const Project> project, const TextChanges& texts, std::span<const Passage> passages);
  void forget_unsaved();

  Result<TextChanges> game_texts(Project& changed) const;
  TextChanges changes_to(const std::map<std::string, FileText>& parts) const;
  bool has_game_changed() const;
  Result<Done> save_game(const std::map<std::string, FileText>& levels);
  Result<Done> reload_game();
  Result<Done> recover_game(const TextChanges& copy);
  void take_game(std::shared_ptr<const GameFile> file);

  ProjectContents contents_;
  std::vector<Step> history_;
  std::size_t current_ = 0;
  std::uint64_t gesture_ = 0;
  std::vector<Passage> passages_;
  std::vector<std::weak_ptr<Document*>> documents_;
  std::vector<Passage> unsaved_passages_;  ///< From the files on disk to here, without those that were undone.
  std::shared_ptr<const Project> saved_project_;
  std::map<std::string, FileText> read_texts_;  ///< Of its own files, as they were when last read or written.
  std::map<std::string, std::int64_t> told_stamps_;
  std::map<std::string, std::int64_t> rewritten_stamps_;  ///< Of the levels, at the first passage since saving.
  bool is_on_older_game_ = false;  ///< Recovered work was made on another text than the one that was read.
  std::uint64_t revision_;
  std::uint64_t definitions_revision_;
};

/// The level at the other end of a passage.
Refusal pass(Level& level, const std::string& file, const ProjectDocument::Passage& passage);

}  // namespace gridwright::editor
