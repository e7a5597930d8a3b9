#include "editors/compiler/brains/tree_conversion.h"

#include "core/assets/behaviour_lookup.h"

namespace skulk {

namespace {

const std::map<std::string_view, std::string_view> renamed_nodes{
    {"SequenceStar", "SequenceWithMemory"},
    {"RetryUntilSuccesful", "RetryUntilSuccessful"},
    {"SubTreePlus", "SubTree"},
    {"SubtreePlus", "SubTree"},
    {"BlackboardCheckInt", "Precondition"},
    {"BlackboardCheckDouble", "Precondition"},
    {"BlackboardCheckString", "Precondition"},
    {"BlackboardCheckBool", "Precondition"}};

void rename_if_there(Transaction& edit, Handle node, std::string_view from, std::string_view to) {
  if (edit.project()[node].attribute(from) != nullptr) edit.rename_attribute(node, from, to);
}

void convert_check(Transaction& edit, Handle node, bool compares_texts) {
  const auto operand = [&](std::string_view port) {
    const std::string text(edit.project()[node].text(port).value_or(""));
    edit.unset(node, port);
    if (const auto key = braced_key(text)) return std::string(*key);
    return compares_texts || text.empty() ? '\'' + text + '\'' : lower_case(text);
  };
  const std::string left = operand("value_A");
  edit.set_text(node, "if", left + " == " + operand("value_B"));
  if (!edit.project()[node].text("return_on_mismatch")) edit.set_text(node, "return_on_mismatch", "FAILURE");
  edit.rename_attribute(node, "return_on_mismatch", "else");
}

/// In version 3, a plain SubTree's attributes name keys even without braces.
void convert_subtree(Transaction& edit, Handle node) {
  for (const Attribute& attribute : std::vector(edit.project()[node].attributes)) {
    const bool is_port =
        attribute.name != "ID" && attribute.name != "name" && !attribute.name.starts_with('_');
    if (is_port && !trim(attribute.value).empty() && !braced_key(attribute.value))
      edit.set_text(node, attribute.name, fmt::format("{{{}}}", trim(attribute.value)));
  }
}

void convert_node(Transaction& edit, Handle node, const TreeCatalogue& catalogue) {
  const Project& project = edit.project();
  const std::string id(node_id(project[node]));
  const bool names_tree = project.type_of(node) == nullptr && catalogue.tree(id) != Handle::none;
  if (names_tree) {
    edit.set_tag(node, "SubTree");
    edit.set_text(node, "ID", id);
  }
  if (id == "SubTree" || names_tree) convert_subtree(edit, node);
  if (id.starts_with("BlackboardCheck") && renamed_nodes.contains(id))
    convert_check(edit, node, id.ends_with("String"));
  for (const auto& [from, to] :
       {std::pair{"__shared_blackboard", "_autoremap"}, {"__autoremap", "_autoremap"}})
    rename_if_there(edit, node, from, to);
  if (id == "Parallel") {
    for (const auto& [from, to] : {std::pair{"threshold", "success_count"},
                                   {"success_threshold", "success_count"},
                                   {"failure_threshold", "failure_count"}})
      rename_if_there(edit, node, from, to);
  }
  if (const auto renamed = renamed_nodes.find(id); renamed != renamed_nodes.end()) {
    if (project[node].tag != id) edit.unset(node, "ID");
    edit.set_tag(node, renamed->second);
  }
}

}  // namespace

bool is_version_3(const Project& project, const Document& file) {
  return file.kind == DocumentKind::tree && !file.error &&
         parse_number(trim(project[file.root()].text("BTCPP_format").value_or(""))).value_or(3) < 4;
}

bool is_version_3_node(std::string_view id) {
  return renamed_nodes.contains(id);
}

void convert_to_version_4(Transaction& edit, const Document& file) {
  const Project& project = edit.project();
  if (!is_version_3(project, file)) return;
  const TreeCatalogue catalogue(project, file);
  for (const Handle tree : children_of(project, file.root(), tree_type)) {
    for (const Handle node : project.elements().subtree(tree)) {
      if (node != tree) convert_node(edit, node, catalogue);
    }
  }
  edit.set_text(file.root(), "BTCPP_format", "4");
}

}  // namespace skulk
