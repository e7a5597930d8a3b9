#pragma once

#include "core/assets/element.h"
#include "core/schema/choices.h"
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
SKULK_TYPE(TreeType, tree_type);

/// The type names that files use, in the order of KeyType.
inline const std::vector<std::string_view> key_type_names{"BT::Any",     "bool", "int",   "double",
                                                          "std::string", "Vec3", "Place", "List"};

/// A blackboard key with a type and a default: a port in a tree's model, or a chart's data.
struct KeyDeclarationType : TypeDecl {
  KeyDeclarationType(std::string_view tag, std::string_view name_attribute, std::string_view type_attribute,
                     std::string_view default_attribute, PropertyKind default_kind)
      : TypeDecl({.tag = tag,
                  .label = "Key",
                  .icon = "key",
                  .colour = Colour{0xffc247},
                  .help = "A value that each agent keeps. An archetype or a placed agent can give it another "
                          "default."}),
        name(this, name_attribute,
             {.label = "Name", .required = true, .help = "The name that scripts and ports use for the key."}),
        type(this, type_attribute,
             {.label = "Type",
              .choices = key_type_names,
              .help = "The type of value that the key may hold. A Place is an object's id, an agent or a "
                      "position."}),
        initial(this, default_kind, default_attribute,
                {.label = "Default", .help = "The key's starting value."}) {}
  prop::Id name;
  prop::Text type;
  PropertyDecl initial;
};

struct PortModelType : KeyDeclarationType {
  explicit PortModelType(std::string_view tag)
      : KeyDeclarationType(tag, "name", "type", "default", PropertyKind::text) {}
  prop::Text description{
      this, content_name, {.label = "Description", .help = "A note on what the key is for."}};
  prop::Text stand_in{this,
                      "stand_in",
                      {.listed = false,
                       .help = "For a node that the game provides: the value that this output gets when no "
                               "game is running the node."}};
};
SKULK_TYPE(PortModelType, input_port_type, "input_port");
SKULK_TYPE(PortModelType, output_port_type, "output_port");
SKULK_TYPE(PortModelType, inout_port_type, "inout_port");

enum class StandInResult : std::uint8_t { success, failure, running };

struct NodeModelType : TypeDecl {
  explicit NodeModelType(std::string_view tag)
      : TypeDecl({.tag = tag,
                  .icon = "tree",
                  .children = {&input_port_type, &output_port_type, &inout_port_type},
                  .help = "Declares a node's ports. Those of a SubTree are that tree's keys. An action or a "
                          "condition that Skulk lacks is the game's to run."}) {}
  prop::Tree id{this, "ID", {.required = true, .help = "The node's or the tree's name."}};
  prop::Choice<StandInResult> stand_in{
      this,
      "stand_in",
      {.choices = {"SUCCESS", "FAILURE", "RUNNING"},
       .help = "For a node that the game provides: its result when no game is running the node. Without one, "
               "an action succeeds and a condition fails."}};
};
SKULK_TYPE(NodeModelType, action_model_type, "Action");
SKULK_TYPE(NodeModelType, condition_model_type, "Condition");
SKULK_TYPE(NodeModelType, control_model_type, "Control");
SKULK_TYPE(NodeModelType, decorator_model_type, "Decorator");
SKULK_TYPE(NodeModelType, subtree_model_type, "SubTree");

SKULK_TYPE(TypeDecl, node_models_type,
           {.tag = "TreeNodesModel",
            .label = "Node models",
            .icon = "tree",
            .children = {&subtree_model_type, &action_model_type, &condition_model_type, &control_model_type,
                         &decorator_model_type},
            .help = "Describes the trees' keys, and the nodes that BehaviorTree.CPP lacks."});

struct IncludeType : TypeDecl {
  IncludeType()
      : TypeDecl({.tag = "include",
                  .label = "Include",
                  .icon = "folder",
                  .help = "Makes another file's trees available as subtrees."}) {}
  prop::Text path{
      this, "path", {.required = true, .help = "The tree file to include, relative to this file."}};
};
SKULK_TYPE(IncludeType, include_type);

struct TreeFileType : TypeDecl {
  TreeFileType()
      : TypeDecl({.tag = "root",
                  .label = "Tree file",
                  .icon = "tree",
                  .children = {&tree_type, &include_type, &node_models_type},
                  .help = "The top element of a behaviour file."}) {}

  prop::Text main_tree{
      this, "main_tree_to_execute", {.help = "The tree that agents run, if the file has several."}};
};
SKULK_TYPE(TreeFileType, tree_file_type);

/// A node's type name, whether it is spelled <Patrol/> or <Action ID="Patrol"/>.
inline std::string_view node_id(const Element& node) {
  const std::string& tag = node.tag;
  const bool spelled_out = tag == "Action" || tag == "Condition" || tag == "Control" || tag == "Decorator";
  return spelled_out ? node.text("ID").value_or(tag) : tag;
}

}  // namespace skulk
