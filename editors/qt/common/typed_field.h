#pragma once

#include <functional>

namespace skulk {

/// A field of the inspector that keeps what is typed to itself, until that is committed.
class TypedField {
 public:
  virtual ~TypedField() = default;

  [[nodiscard]] virtual bool has_typing() const = 0;
  virtual void commit() = 0;
  /// Takes the focus, with all its text selected. `done` is called once, when Enter has committed it.
  virtual void begin_typing(std::function<void()> done) = 0;
};

}  // namespace skulk
