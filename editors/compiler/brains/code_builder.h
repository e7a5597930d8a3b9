#pragma once

#include <map>
#include <span>
#include <string>

#include "core/base/assert.h"
#include "runtime/data/definitions/definitions.h"

namespace skulk {

/// Adds code to definitions, keeping each text, function and node type once.
class CodeBuilder {
 public:
  /// Appends to any code that the definitions already hold.
  explicit CodeBuilder(Definitions& definitions);

  [[nodiscard]] Definitions& definitions() const { return definitions_; }

  Index op(Op op);
  Index constant(Value value);
  Index text(std::string_view text);
  Index function(std::string_view name);
  Index node_type(std::string_view name);
  /// An operation that runs `ops` in order, skipping no_index. Returns no_index if none is left.
  Index in_order(std::span<const Index> ops);

 private:
  Definitions& definitions_;
  std::map<std::string, Index, std::less<>> texts_;
};

}  // namespace skulk
