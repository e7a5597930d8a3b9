#include "editors/workbench/compile/tree_compiler.h"

#include <algorithm>

#include "core/assets/tree_types.h"
#include "editors/workbench/compile/script_compiler.h"

namespace skulk {
namespace {

/// Every input port becomes an expression: a literal is a constant, and a {key} reads its slot.
Result<CompiledScript> compile_port(const PropertyDecl& port, std::string_view text, CodeBuilder& code,
                                    KeyTable& keys) {
  if (port.kind == PropertyKind::script) return compile_script(text, code, keys);
  if (auto key = braced_key(text)) {
    if (key == "=") key = port.name;
    if (port.kind == PropertyKind::output) return CompiledScript{keys.written_slot(*key)};
    return CompiledScript{code.op({OpCode::key, keys.slot(*key)}), {keys.slot(*key)}};
  }
  const auto value = port.parse(text);
  if (!value) return tl::unexpected(value.error());
  if (const auto* number = std::get_if<double>(&*value))
    return CompiledScript{code.constant(Value::of_number(*number))};
  if (const auto* vector = std::get_if<Vec3>(&*value))
    return CompiledScript{code.constant(Value::of_vector(*vector))};
  const auto& name = std::get<std::string>(*value);
  if (const auto numbers = parse_numbers(name);
      port.kind == PropertyKind::place && numbers && numbers->size() == 3) {
    return CompiledScript{code.constant(Value::of_vector(Vec3((*numbers)[0], (*numbers)[1], (*numbers)[2])))};
  }
  CompiledScript compiled{code.constant(Value::of_text(code.text(name)))};
  if (port.kind == PropertyKind::place || port.kind == PropertyKind::object) compiled.places.push_back(name);
  return compiled;
}

void begin_node(TreeDef& tree, Index index, const NodeType& type, CodeBuilder& code) {
  NodeDef& node = tree.nodes[index];
  node.type = code.node_type(type.facts.tag);
  node.first_port = size_of(tree.ports);
  node.memory = tree.memory_bytes;
  tree.memory_bytes += static_cast<Index>((type.memory_bytes() + node_memory_alignment - 1) /
                                          node_memory_alignment * node_memory_alignment);
  tree.ports.resize(tree.ports.size() + type.properties().size(), no_index);
}

class TreeCompiler {
 public:
  TreeCompiler(Report& report, const TreeContext& context, CodeBuilder& code)
      : report_(report), project_(report.project), context_(context), code_(code) {}

  CompiledTree compile(Handle tree) {
    const std::vector<Handle>& top = project_[tree].children;
    if (top.empty()) report_.error(tree, "the tree is empty; add a node");
    if (top.size() > 1) report_.error(top[1], "a tree has only one top node; put them all under a Sequence");
    result_.tree.name = project_.document_of(tree).path;
    result_.elements = top;
    // Breadth first, which lays siblings side by side.
    for (Index index = 0; index < result_.elements.size(); ++index) compile_node(index);
    check_keys();
    for (const KeyTable::Key& key : keys_.keys()) result_.tree.keys.push_back(key.name);
    return std::move(result_);
  }

 private:
  void compile_node(Index index) {
    const Element& element = project_[result_.elements[index]];
    result_.tree.nodes.push_back(
        {.first_child = size_of(result_.elements), .child_count = size_of(element.children)});
    result_.elements.insert(result_.elements.end(), element.children.begin(), element.children.end());
    const auto* type = dynamic_cast<const NodeType*>(project_.type_of(element.handle));
    if (type == nullptr) {
      has_unknown_node_ = true;
      report_.add(context_.unknown_node, element.handle,
                  fmt::format("Skulk does not know this node, so it keeps it but cannot play the tree; {}",
                              suggest(node_id(element), project_.node_tags(),
                                      "replace it with one from the palette")));
      return;
    }
    begin_node(result_.tree, index, *type, code_);
    check_children(element, *type);
    check_attributes(element, *type);
    for (const PropertyDecl* port : type->properties()) {
      if (port == &type->name) continue;
      const Index compiled = compile_node_port(element, *port);
      NodeDef& node = result_.tree.nodes[index];
      result_.tree.ports[node.first_port + port->index] = compiled;
      if (compiled != no_index && type->is_common(*port)) node.has_conditions = 1;
    }
  }

  void check_children(const Element& element, const NodeType& type) {
    const std::size_t capacity = capacity_of(type.kind);
    if (element.children.empty() && capacity > 0) {
      report_.error(element.handle, "it has no child; add one");
    } else if (element.children.size() > capacity) {
      report_.error(element.handle, "it takes {}, and has {}; put them under a Sequence",
                    capacity == 0 ? "no children" : "one child", element.children.size());
    }
  }

  void check_attributes(const Element& element, const NodeType& type) {
    for (const Attribute& attribute : element.attributes) {
      const std::string& name = attribute.name;
      if (type.find(name) != nullptr || name.starts_with('_') ||
          (name == "ID" && element.tag != type.facts.tag))
        continue;
      report_.error(element.handle, "it has no port {}; {}", in_quotes(name),
                    suggest(name, property_names(type), "remove it"));
    }
  }

  Index compile_node_port(const Element& element, const PropertyDecl& port) {
    const auto text = element.text(port.name);
    if (!text && port.facts.required)
      report_.error(element.handle, "{} is missing; fill it in", in_quotes(port.name));
    if (!text && port.facts.fallback.empty()) return no_index;
    const auto compiled = compile_port(port, text.value_or(port.facts.fallback), code_, keys_);
    if (!compiled) {
      has_broken_port_ = true;
      report_.error(element.handle, "{}: {}", port.name, compiled.error());
      return no_index;
    }
    for (const Index slot : compiled->keys_read) reads_.emplace_back(element.handle, slot);
    for (const std::string& id :
         context_.objects == nullptr ? std::vector<std::string>() : compiled->places) {
      const auto found = check_object_reference(project_, *context_.objects, port, id);
      if (!found) report_.add(Severity::error, element.handle, found.error());
    }
    return compiled->op;
  }

  void check_keys() {
    if (has_unknown_node_ || has_broken_port_) return;  // Either might write any key.
    std::vector<std::string_view> written;
    for (const KeyTable::Key& key : keys_.keys()) {
      if (key.written) written.emplace_back(key.name);
    }
    for (const auto& [element, slot] : reads_) {
      const KeyTable::Key& key = keys_.keys()[slot];
      if (key.written) continue;
      report_.error(
          element, "nothing creates the key {}; {}", in_quotes(key.name),
          suggest(key.name, written, fmt::format("set it first in a Script, as in {} := 0", key.name)));
    }
  }

  Report& report_;
  const Project& project_;
  const TreeContext& context_;
  CodeBuilder& code_;
  KeyTable keys_;
  std::vector<std::pair<Handle, Index>> reads_;
  bool has_unknown_node_ = false;
  bool has_broken_port_ = false;
  CompiledTree result_;
};

}  // namespace

CompiledTree compile_tree(Report& report, Handle tree, const TreeContext& context, CodeBuilder& code) {
  return TreeCompiler(report, context, code).compile(tree);
}

TreeDef compile_lone_node(const NodeType& type, CodeBuilder& code) {
  TreeDef tree{.name = std::string(type.facts.tag), .nodes = {NodeDef()}};
  begin_node(tree, 0, type, code);
  KeyTable keys;
  for (const PropertyDecl* port : type.properties()) {
    if (!port->facts.fallback.empty())
      tree.ports[port->index] = compile_port(*port, port->facts.fallback, code, keys).value().op;
  }
  return tree;
}

Result<> check_port_text(const PropertyDecl& port, std::string_view text) {
  Definitions scratch;
  CodeBuilder code(scratch);
  KeyTable keys;
  return compile_port(port, text, code, keys).map([](const CompiledScript& /*unused*/) {});
}

std::size_t capacity_of(NodeKind kind) {
  if (kind == NodeKind::control) return std::numeric_limits<std::size_t>::max();
  return kind == NodeKind::decorator ? 1 : 0;
}

}  // namespace skulk
