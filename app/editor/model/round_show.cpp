#include "app/editor/model/round_show.hpp"

#include "engine/interchange/puzzlescript/kept_text.hpp"
#include "engine/language/program.hpp"
#include "engine/play/prelude.hpp"

namespace gridwright::editor {
namespace {

/// As the game has it, or the project that was made of one. Empty for none.
std::string again_interval(const language::Program& program, const Level& level) {
  if (program.script.game) return prelude_setting(program, "again_interval");
  return level.membership ? puzzlescript::KeptText::of(*level.membership->project).setting("again_interval") : "";
}

}  // namespace

void RoundShow::start(const Timeline& timeline) {
  replay_.reset();
  const Point at = timeline.cursor();
  if (at.is_mid_turn() || timeline.record().fault != nullptr || timeline.record().round_starts.size() < 2) return;
  replay_.emplace(timeline.recording(), at.branch, at.turn);
  round_ = 1;
  replay_->wind_to(timeline.record().round_starts[round_]);
  seconds_a_round_ = again_seconds(again_interval(*timeline.state().setup().program, timeline.recording().level()));
  seconds_shown_ = 0;
  timeline_revision_ = timeline.revision();
  revision_ = fresh_revision();
}

void RoundShow::advance(const Timeline& timeline, double seconds) {
  if (!is_on(timeline)) return replay_.reset();
  const std::vector<std::size_t>& starts = timeline.record().round_starts;
  const std::size_t shown = round_;
  for (seconds_shown_ += seconds; seconds_shown_ >= seconds_a_round_ && round_ < starts.size(); ++round_)
    seconds_shown_ -= seconds_a_round_;
  if (round_ == starts.size()) return replay_.reset();
  if (round_ == shown) return;
  replay_->wind_to(starts[round_]);
  revision_ = fresh_revision();
}

}  // namespace gridwright::editor
