#pragma once

#include <array>
#include <deque>
#include <functional>
#include <string>

#include "app/editor/platform/imgui_compat.hpp"
#include "app/editor/platform/key_layout.hpp"

namespace gridwright::editor {

/// A key as the command table names it. Empty for a modifier alone.
std::string chord_of(const SDL_Keysym& key, const KeyLayout& layout);

/// Hands SDL's events to ImGui a few at a time, so that no click or key is lost or misplaced however fast they come.
class Input {
 public:
  struct Handlers {
    /// Returns whether the key was used, in which case ImGui does not see it.
    std::function<bool(const std::string& chord, bool is_repeat)> key;
    std::function<void(const std::string& path)> file_dropped;
    std::function<void()> close_asked;
  };

  /// Sleeps until an event comes or the time is up. Returns whether any is waiting.
  bool wait(int milliseconds);
  bool is_empty() const { return waiting_.empty(); }
  /// Handles one frame's share of the events.
  void feed(const Handlers& handlers);
  /// Call between the backend's new frame and ImGui's.
  void apply() const { compat::set_input(pointer_, buttons_, modifiers_); }

  const KeyLayout& layout() const { return layout_; }
  bool is_space_held() const { return space_held_; }
  /// The wheel's movement in this frame, with a touchpad's fractions.
  ImVec2 wheel() const { return wheel_; }

 private:
  /// Returns whether the frame must be drawn before the next event.
  bool handle(const SDL_Event& event, const Handlers& handlers);
  bool handle_key(const SDL_Event& event, bool types, const Handlers& handlers);
  /// Whether the event in this place of the queue is a key that types a character.
  bool types_at(std::size_t place) const;
  void read_layout();

  KeyLayout layout_;
  bool knows_layout_ = false;
  std::deque<SDL_Event> waiting_;
  ImVec2 pointer_{-1e6F, -1e6F};
  std::array<bool, 3> buttons_{};
  unsigned modifiers_ = 0;
  ImVec2 wheel_;
  bool space_held_ = false;
  bool key_was_used_ = false;
};

}  // namespace gridwright::editor
