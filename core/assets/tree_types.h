#pragma once

#include "core/assets/element.h"
#include "core/schema/type.h"

// The outer elements of a BehaviorTree.CPP file. The nodes are declared beside their code, in the runtime.
namespace skulk {

struct TreeType : TypeDecl {
  TreeType()
      : TypeDecl(
            {.tag = "BehaviorTree",
             .label = "Behaviour tree",
             .icon = "tree",
             .help = "The root. Its one child is ticked at each think, and starts again when it is done."}) {}

  prop::Id id{this, "ID", {.help = "The tree's name within its file."}};
};
inline const TreeType tree_type;

struct TreeFileType : TypeDecl {
  TreeFileType()
      : TypeDecl({.tag = "root",
                  .label = "Tree file",
                  .icon = "tree",
                  .children = {&tree_type},
                  .help = "The top element of a behaviour file."}) {}

  prop::Text main_tree{
      this, "main_tree_to_execute", {.help = "The tree that agents run, if the file has several."}};
};
inline const TreeFileType tree_file_type;

/// A node's type name, whether it is spelled <Patrol/> or <Action ID="Patrol"/>.
inline std::string_view node_id(const Element& node) {
  const std::string& tag = node.tag;
  const bool spelled_out = tag == "Action" || tag == "Condition" || tag == "Control" || tag == "Decorator";
  return spelled_out ? node.text("ID").value_or(tag) : tag;
}

}  // namespace skulk
