#pragma once

#include "core/schema/property.h"
#include "editors/compiler/brains/script_compiler.h"

namespace skulk {

/// Every input becomes an expression: a literal is a constant, and a {key} reads its slot. For a port that
/// names a key, the result's `op` is the slot.
Result<CompiledScript> compile_port(const PropertyDecl& port, std::string_view text, const ScriptSite& site);

/// Whether the text chooses its key or script only at run time, which Skulk does not support.
bool is_computed_in_play(const PropertyDecl& port, std::string_view text);

/// Why a port cannot take this text, if it cannot.
Result<> check_port_text(const PropertyDecl& port, std::string_view text);

}  // namespace skulk
