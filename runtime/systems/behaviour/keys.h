#pragma once

#include "runtime/systems/context/agent_context.h"

namespace skulk {

// An agent's blackboard, and the texts that it holds.

/// The most computed texts that one agent's keys can hold.
inline constexpr Index max_computed_texts = 16;

/// The characters of a text or a list.
std::string_view letters_of(const AgentContext& context, Value text);
/// Concatenates two strings. Unless Definitions::texts has the result, it is temporary: store it in a key to
/// keep it.
Value make_text(const AgentContext& context, std::string_view first, std::string_view second = {});

/// Writes a key, converting the value to the key's type, and gives what was stored.
Value store(const AgentContext& context, Index slot, Value value);
/// Formats a value for messages, logs and panels: a number in its shortest form, and an agent by its name.
std::string spell(const AgentContext& context, Value value);
/// Reports a value, a write or an event to the debugger. Call it only if context.is_witnessed().
void testify(const AgentContext& context, ReportKind kind, Index subject, Value value = {});

}  // namespace skulk
