#pragma once

#include <optional>
#include <string>
#include <utility>

namespace gridwright {

/// Why something could not be read, written or played.
struct Error {
  /// Whether the input could not be read at all, or was read and is wrong.
  enum class Kind { unreadable, invalid };

  std::string file;
  std::string place;  ///< A JSON pointer, or a line and column. May be empty.
  std::string message;
  Kind kind = Kind::unreadable;

  /// "file: place: message", safe to print on a terminal.
  std::string text() const;
  /// The same error, naming this file.
  Error in_file(std::string path) const { return {std::move(path), place, message, kind}; }
};

/// A value, or the error that prevented it.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }
  T& operator*() & { return value_.value(); }
  const T& operator*() const& { return value_.value(); }
  T operator*() && { return std::move(value_).value(); }
  T* operator->() { return &value_.value(); }
  const T* operator->() const { return &value_.value(); }
  const Error& error() const { return error_; }

 private:
  std::optional<T> value_;
  Error error_;
};

/// What an operation with no value of its own returns on success.
struct Done {};

}  // namespace gridwright
