#include "app/editor/core/guide.hpp"

#include <algorithm>
#include <array>

#include "app/editor/core/editor.hpp"
#include "app/editor/core/searches.hpp"
#include "app/editor/model/selection_edits.hpp"

namespace gridwright::editor {
namespace {

using Step = Guide::Step;
using GuideAdvice = Guide::Advice;

constexpr Size kPracticeSize{9, 7};

Level practice_level() {
  Level level = make_level(kPracticeSize);
  level.name = "My first level";
  const Stack wall({EntitySpec::of("floor"), EntitySpec::of("wall")});
  for (const Cell cell : box_cells({{}, {kPracticeSize.width - 1, kPracticeSize.height - 1}}, kPracticeSize, false))
    level.board.set(cell, wall);
  return level;
}

bool has_piece_with(const Tab& tab, std::string_view component) {
  return !select_where(tab.document, {}, [&](const Piece& piece) { return piece.find(component) != nullptr; }).empty();
}

bool has_inner_wall(const Tab& tab) {
  const Size size = tab.document.level().size();
  const Selection walls = select_where(tab.document, {}, [](const Piece& piece) { return piece.prefab == "wall"; });
  return std::ranges::any_of(walls, [&](Spot spot) {
    return spot.cell.x > 0 && spot.cell.y > 0 && spot.cell.x + 1 < size.width && spot.cell.y + 1 < size.height;
  });
}

bool is_export_written(const Editor& editor) {
  const auto* result = editor.searches->exporting.result();
  return result != nullptr && *result && !(*result)->empty() && !(*result)->front().file.empty();
}

GuideAdvice painting(const Editor& editor, const std::string& prefab, const std::string& take, const std::string& put) {
  if (editor.toolbox.options().brush.prefab == prefab && editor.toolbox.tool().uses_brush) return {put};
  return {take, {"brush:" + prefab, "closed:Basics", "closed:Palette"}};
}

/// Why the level cannot be won as it is, if that is known.
std::optional<GuideAdvice> obstacle_in(const Tab& tab) {
  const Result<Proof>* result = tab.findings->result();
  if (result == nullptr || (*result && (*result)->solution.verdict != Verdict::unsolvable)) return std::nullopt;
  if (tab.play) return GuideAdvice{"This level cannot be won. Press Stop{play.stop} and open a way.", {"play.toggle"}};
  if (!*result)
    return GuideAdvice{"The level has an error now. Undo{edit.undo} takes the last edit back.", {"edit.undo"}};
  return GuideAdvice{
      "The solver has proved that there is no way to win. Right-click a piece to erase it, or undo{edit.undo}.",
      {"edit.undo"}};
}

GuideAdvice playing(const Tab& tab) {
  if (!tab.play) return {"That is a level. Press Play{play.toggle} to try it.", {"play.toggle"}};
  if (tab.play->state().status() == GameStatus::lost)
    return {"Lost. Restart{play.restart} and try another way.", {"play.restart"}};
  return {"Walk to the exit with the arrow keys."};
}

GuideAdvice watching(const Tab& tab) {
  if (tab.play && tab.play->is_playing_back())
    return {"This is the debugger. It records every turn of every play, and one key{debug.toggle} opens or closes it."};
  return {
      "No win is shorter than that path: the solver has proved it. Press Watch{level.watch_solution} to see it played.",
      {"level.watch_solution", "closed:Solver"}};
}

}  // namespace

void Guide::offer(const Settings& settings) {
  if (!settings.guide_seen) step_ = Step::offered;
}

void Guide::begin(Editor& editor) {
  *this = {};
  step_ = Step::agent;
  tab_key_ = editor.add_tab(practice_level()).key;
  editor.settings.guide_seen = true;
  editor.panels_hidden = false;
}

void Guide::close(Editor& editor) {
  step_ = Step::closed;
  editor.settings.guide_seen = true;
}

void Guide::show_its_level(Editor& editor) const {
  if (Tab* tab = editor.find_tab(tab_key_)) editor.show(tab);
}

bool Guide::update(Editor& editor) {
  if (step_ < Step::agent || step_ == Step::finished) return false;
  const Tab* tab = editor.find_tab(tab_key_);
  if (tab == nullptr) {
    step_ = Step::closed;
    editor.notify("The tour has ended with its level. Help > Guided tour starts it again.");
    return true;
  }
  if (tab != editor.tab()) return false;
  const bool moves_on = is_done(editor, *tab);
  if (moves_on) step_ = static_cast<Step>(static_cast<int>(step_) + 1);
  last_turn_seen_ = tab->play ? tab->play->timeline().cursor().turn : 0;
  // The result of an export stays until the next, and one from before this step was not of the user's doing in it.
  if (step_ == Step::ship && !is_export_written(editor)) has_seen_export_unwritten_ = true;
  return moves_on;
}

bool Guide::is_done(const Editor& editor, const Tab& tab) const {
  const PlaySession* play = tab.play.get();
  const bool is_paused = play != nullptr && !play->is_playing_back();
  switch (step_) {
    case Step::agent: return has_piece_with(tab, "agent");
    case Step::exit: return has_piece_with(tab, "exit");
    case Step::walls: return has_inner_wall(tab);
    case Step::play: return play != nullptr && play->state().status() == GameStatus::won;
    case Step::solve: return play == nullptr && tab.shows_solution && tab.solved() != nullptr;
    case Step::watch: return is_paused && play->timeline().cursor().turn > 0;
    case Step::rewind: return is_paused && play->timeline().cursor().turn < last_turn_seen_;
    case Step::inside: return is_paused && play->timeline().cursor().is_mid_turn();
    case Step::ship: return has_seen_export_unwritten_ && is_export_written(editor);
    case Step::closed:
    case Step::offered:
    case Step::finished: break;
  }
  return false;
}

const char* Guide::step_name() const {
  constexpr std::array<const char*, 12> kNames{"closed", "offered", "agent",  "exit",   "walls", "play",
                                               "solve",  "watch",   "rewind", "inside", "ship",  "finished"};
  return kNames.at(static_cast<std::size_t>(step_));
}

Guide::Advice Guide::advice(const Editor& editor) const {
  if (step_ == Step::closed) return {};
  if (step_ == Step::offered)
    return {"New here? In two minutes you can paint a level, then play, solve, debug and export it."};
  if (step_ == Step::finished)
    return {
        "Exported, with its proof, for a game to load. That is the tour. The campaign teaches every piece, and the "
        "command palette{help.commands} finds the rest."};
  const Tab* tab = editor.tab();
  if (tab == nullptr || tab->key != tab_key_) return {"The tour is waiting in its own level.", {"guide.return"}, true};
  if (const std::optional<Advice> obstacle = step_ >= Step::play ? obstacle_in(*tab) : std::nullopt) return *obstacle;
  if (tab->play && step_ <= Step::walls) return {"Press Stop{play.stop} to go on painting.", {"play.toggle"}};
  return advice_on(editor, *tab);
}

Guide::Advice Guide::advice_on(const Editor& editor, const Tab& tab) const {
  switch (step_) {
    case Step::agent:
      return painting(editor, "agent", "Click the agent in the palette. It is the piece that the player moves.",
                      "Now click a floor cell to put the agent there.");
    case Step::exit:
      return painting(editor, "exit", "Click the exit in the palette. Reaching it wins.",
                      "Put the exit on the far side of the room.");
    case Step::walls:
      return painting(editor, "wall",
                      "The Solver panel already knows the fewest actions that win. Click the wall in the palette to "
                      "make that more.",
                      "Drag some walls into the agent's way, and watch the minimum change. The right button erases.");
    case Step::play: return playing(tab);
    case Step::solve:
      if (tab.play)
        return {"You won. Was there a shorter way? Press Stop{play.stop} to return to editing.", {"play.toggle"}};
      return {"Press Solve{level.solve} to draw a shortest way on the board.", {"level.solve"}};
    case Step::rewind:
    case Step::inside:
      if (!tab.play)
        return {"Press Watch{level.watch_solution} to return to the debugger.",
                {"level.watch_solution", "closed:Solver"}};
      if (!tab.play->is_debugging()) return {"Open the debugger{debug.toggle} again.", {"debug.toggle"}};
      if (step_ == Step::rewind && tab.play->timeline().cursor().turn == 0)
        return {"Go forwards a turn{debug.next_turn}, so that there is one to go back from.", {"debug.next_turn"}};
      if (step_ == Step::rewind)
        return {"Every play can be rewound. Go back a turn{debug.previous_turn}, or drag along the timeline.",
                {"debug.previous_turn"}};
      return {"A turn is a row of rules, called systems. Run just the next one{debug.next_system}.",
              {"debug.next_system"}};
    case Step::ship:
      return {
          "Lifecycle shows what each system wrote. Last, ship the level: File > Export level{file.export}, then "
          "Export.",
          {"menu:File", "menu:file.export", "Export"}};
    default: return watching(tab);
  }
}

}  // namespace gridwright::editor
