#pragma once

#include <map>
#include <string>

#include "core/base/assert.h"
#include "runtime/world/definitions.h"

namespace skulk {

/// Adds code to definitions, keeping each text, function and node type once.
class CodeBuilder {
 public:
  explicit CodeBuilder(Definitions& definitions) : definitions_(definitions) {
    expect(text("") == empty_text, "the definitions have no texts yet");
  }

  [[nodiscard]] Definitions& definitions() const { return definitions_; }

  Index op(Op op);
  Index constant(Value value);
  Index text(std::string_view text);
  Index function(std::string_view name);
  Index node_type(std::string_view name);

 private:
  Definitions& definitions_;
  std::map<std::string, Index, std::less<>> texts_;
};

/// Gives a tree's blackboard keys their slots, and notes how each is used.
class KeyTable {
 public:
  struct Key {
    std::string name;
    bool written = false;
  };

  Index slot(std::string_view name);
  Index written_slot(std::string_view name);
  [[nodiscard]] const std::vector<Key>& keys() const { return keys_; }

 private:
  std::vector<Key> keys_;
  std::map<std::string, Index, std::less<>> slots_;
};

}  // namespace skulk
