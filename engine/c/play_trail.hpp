#pragma once

#include <optional>
#include <vector>

#include "engine/play/playthrough.hpp"
#include "engine/render/headings.hpp"
#include "engine/render/screen.hpp"

namespace gridwright::c {

/// What drawing needs of a play's past. It plays the actions again on a state of its own, so that only a game whose
/// picture depends on that pays for it.
class PlayTrail {
 public:
  /// Catches up with the actions that stand.
  void follow(const Playthrough& play);
  /// These two are for after that.
  const Headings& headings() const { return now_->headings; }
  std::optional<Screen> screen() const { return now_->screen; }

 private:
  struct Moment {
    std::size_t turn = 0;
    State state;
    Headings headings{};
    std::optional<Screen> screen{};
  };

  void play_on(Action action);

  std::vector<Action> actions_;
  std::optional<Moment> now_;
  std::vector<Moment> kept_;
  Journal journal_;
};

}  // namespace gridwright::c
