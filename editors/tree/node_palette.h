#pragma once

#include <QWidget>
#include <functional>

#include "runtime/behaviour/node_library.h"

namespace skulk {

std::string_view name_of(NodeKind kind);
/// By kind, and then by name.
std::vector<const NodeType*> sorted_node_types(const NodeLibrary& library);

/// The searchable list of node types, to drag onto a tree or to double-click.
QWidget* make_node_palette(const NodeLibrary& library, std::function<void(const NodeType&)> chosen);

}  // namespace skulk
