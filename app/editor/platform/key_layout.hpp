#pragma once

#include <map>
#include <optional>
#include <string>

namespace gridwright::editor {

/// What the command table calls each key of the designer's keyboard, and what help should call it back. A key's place
/// is what a US keyboard has there, such as "Q", "1" or "[".
class KeyLayout {
 public:
  /// `printed` has what the key in each place types, with Latin letters as capitals. With none, it is a US keyboard.
  explicit KeyLayout(std::map<std::string, std::string> printed = {});

  /// A Latin letter goes by what it types, and a digit by its place. A sign that the layout lacks goes by its place
  /// too, as does every key of a layout with no Latin letters. Nothing for a key that types nothing.
  std::optional<std::string> name_at(const std::string& place) const;

  /// In play, the keys in the places of W, A, S and D have those names, and the keys that had them take what is left.
  std::string in_play(const std::string& chord) const;
  /// A chord of the command table as it is on the keys. Nothing if no key makes it.
  std::optional<std::string> label(const std::string& chord, bool is_in_play) const;

 private:
  std::map<std::string, std::string> printed_;
  std::map<std::string, std::string> names_;  ///< By place.
  std::map<std::string, std::string> renamed_in_play_;
};

}  // namespace gridwright::editor
