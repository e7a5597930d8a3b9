#pragma once

#include "core/assets/project.h"
#include "runtime/systems/behaviour/node_type.h"

namespace skulk {

/// Whether an element lies in a <BehaviorTree>.
bool is_node(const Project& project, Handle element);

/// Disabling a node sets its _skipIf to "true", or wraps the condition that it has as "true || (condition)".
inline constexpr std::string_view disabling_start = "true || (";
/// A disabled node is always skipped, in BehaviorTree.CPP too.
bool is_disabled(const Element& node);

std::string_view name_of(NodeKind kind);

/// A node's label, or else its type.
std::string node_title(const Element& node);
/// What a node or a chart's action does, such as "Move to last seen, at 2× speed".
std::string sentence_of(const Project& project, Handle element);
/// A node's label, or sentence_of the node if it has no label.
std::string node_caption(const Project& project, Handle node);
/// A node's _description, or else the XML comment above it.
std::string node_comment(const Element& node);

}  // namespace skulk
