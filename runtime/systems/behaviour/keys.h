#pragma once

#include "runtime/systems/context/agent_context.h"

namespace skulk {

// An agent's blackboard, and the texts that it holds.

/// The most computed texts that one agent's keys can hold.
inline constexpr Index max_computed_texts = 16;

/// Of a text or a list.
std::string_view letters_of(const AgentContext& context, Value text);
/// A text of these two parts. Unless the definitions have it, it lasts only until a key is given it.
Value make_text(const AgentContext& context, std::string_view first, std::string_view second = {});

/// Writes a key, converting the value to the key's type, and gives what was stored.
Value store(const AgentContext& context, Index slot, Value value);
/// For messages, logs and panels: a number as short as it can be, and an agent by its name.
std::string spell(const AgentContext& context, Value value);
/// For a turn that is witnessed.
void testify(const AgentContext& context, ReportKind kind, Index subject, Value value = {});

}  // namespace skulk
