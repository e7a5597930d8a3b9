#pragma once

#include "core/base/result.h"
#include "editors/workbench/compile/code_builder.h"

namespace skulk {

inline constexpr std::size_t max_script_bytes = 4096;
inline constexpr int max_script_nesting = 64;

struct CompiledScript {
  Index op = no_index;
  std::vector<Index> keys_read;
  std::vector<std::string> places;  ///< The ids that it uses as places.
};

/// Compiles BehaviorTree.CPP's script language, with calls, vectors and member access added. Wherever an
/// operand's kind is known, a wrong one is an error here rather than a fault in Play.
Result<CompiledScript> compile_script(std::string_view script, CodeBuilder& code, KeyTable& keys);

}  // namespace skulk
