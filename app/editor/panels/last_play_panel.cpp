#include <fmt/core.h>

#include "app/editor/panels/panel.hpp"
#include "app/editor/workspace/play_actions.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

std::string ending_text(const ReplayCheck& check) {
  if (check.ending == GameStatus::playing) return "unfinished after " + counted(check.last_turn, "turn");
  return fmt::format("{} on turn {}", check.ending == GameStatus::won ? "won" : "lost", check.last_turn);
}

class LastPlayPanel {
 public:
  void operator()(Ui& ui) {
    const ParkedPlay& parked = ui.tab().parked;
    if (!parked.session || parked.session->timeline().last_turn() == 0) {
      return faint(ui,
                   "Play the level and come back. After each edit your moves are replayed, and the first turn that "
                   "comes out differently is shown here.");
    }
    const PlaySession& play = *parked.session;
    if (std::exchange(revision_, play.revision()) != play.revision())
      played_ = ending_of(play.recording(), play.timeline().cursor().branch);
    const std::optional<int> turn = parked.check ? parked.check->first_difference : std::nullopt;
    if (turn) {
      wrapped(fmt::format("The same moves now first differ at turn {}, and the game is {}.", *turn,
                          ending_text(*parked.check)),
              ui.theme.warning);
    } else if (parked.check) {
      wrapped("The same moves still come out the same at every turn.", ui.theme.good);
    } else if (play.level_revision() != parked.checked_revision && parked.checked_revision != 0) {
      wrapped("The moves will be replayed once the level is playable again.");
    } else {
      wrapped("After each edit these moves are replayed, to find the first turn that differs.");
    }
    faint(ui, "As it was played, the game was " + ending_text(played_) + ".");
    command_button(ui, "debug.resume", turn ? fmt::format("Go to turn {}", *turn) : "Return to the play");
    ImGui::SameLine();
    command_button(ui, "debug.forget", "Forget it");
  }

 private:
  std::uint64_t revision_ = 0;
  ReplayCheck played_;
};

std::string play_verdict(const Ui& ui) {
  const std::optional<ReplayCheck>& check = ui.tab().parked.check;
  if (!check) return "";
  return check->first_difference ? fmt::format("differs at turn {}", *check->first_difference) : "same";
}

}  // namespace

Panel last_play_panel() {
  return {"Last play",     Dock::bottom,
          Scope::editing,  "Whether your last moves still come out the same after an edit.",
          LastPlayPanel(), play_verdict};
}

}  // namespace gridwright::editor
