#include "editors/compiler/project/node_text.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/assets/behaviour_lookup.h"
#include "core/assets/tree_types.h"

namespace skulk {

namespace {

std::string on_one_line(std::string_view text) {
  return fmt::format("{}", fmt::join(split(text, blanks), " "));
}

std::string value_in_words(const PropertyDecl* port, std::string_view text) {
  const bool is_script = port != nullptr && port->kind == PropertyKind::script;
  if (const auto key = braced_key(text); key && !is_script)
    return replace_all(*key == "=" && port != nullptr ? port->name : *key, "_", " ");
  if (const auto script = port != nullptr ? port_expression(*port, text) : std::nullopt)
    return '(' + on_one_line(*script) + ')';
  std::string words = on_one_line(text);
  const auto number = parse_number(words);
  if (port == nullptr) return words;
  if (port->kind == PropertyKind::choice) return lower_case(replace_all(words, "_", " "));
  const std::string_view unit = port->facts.unit;
  if (!number || unit.empty()) return words;
  if (unit == "times" && (*number == -1 || *number == 1)) return *number == 1 ? "once" : "for ever";
  if (unit == "ms") return format_number(*number / 1000) + " s";
  return fmt::format("{}{}{}", words, unit == "°" || unit == "×" ? "" : " ", unit);
}

/// Null if `optional` and a port in it is left at its default.
std::optional<std::string> fill_in(std::string_view pattern, const TypeDecl& type, const Element& element,
                                   bool optional) {
  std::string text;
  for (std::size_t open = pattern.find('{'); open != std::string_view::npos; open = pattern.find('{')) {
    const std::size_t close = pattern.find('}', open);
    const PropertyDecl& port = *type.find(pattern.substr(open + 1, close - open - 1));
    const std::string_view value =
        trim(element.text(port.name).value_or(port.facts.required ? "" : port.facts.default_value));
    if (optional && (value.empty() || value == port.facts.default_value)) return std::nullopt;
    text.append(pattern.substr(0, open)).append(value.empty() ? "…" : value_in_words(&port, value));
    pattern.remove_prefix(close + 1);
  }
  return text.append(pattern);
}

std::string declared_sentence(const TypeDecl& type, const Element& element) {
  std::string text;
  std::string_view rest = type.facts.sentence;
  for (bool optional = false; !rest.empty(); optional = !optional) {
    const std::size_t end = std::min(rest.find(optional ? ']' : '['), rest.size());
    text += fill_in(rest.substr(0, end), type, element, optional).value_or("");
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return text;
}

/// "Compute path to pose" for "ComputePathToPose".
std::string id_in_words(std::string_view id) {
  const auto is_upper = [&](std::size_t i) { return i < id.size() && id[i] >= 'A' && id[i] <= 'Z'; };
  const auto is_lower = [&](std::size_t i) { return i < id.size() && id[i] >= 'a' && id[i] <= 'z'; };
  std::string words;
  for (std::size_t i = 0; i < id.size(); ++i) {
    const bool starts_word =
        i > 0 && is_upper(i) && (is_lower(i - 1) || (is_lower(i + 1) && id[i - 1] != '_'));
    if (starts_word || id[i] == '_') words += ' ';
    if (id[i] != '_') words += starts_word && is_lower(i + 1) ? static_cast<char>(id[i] - 'A' + 'a') : id[i];
  }
  return on_one_line(words);
}

}  // namespace

std::string_view name_of(NodeKind kind) {
  constexpr std::array names{"Control", "Decorator", "Action", "Condition", "Subtree"};
  return names.at(static_cast<std::size_t>(kind));
}

bool is_node(const Project& project, Handle element) {
  const Handle graph = graph_of(project, element);
  return graph != Handle::none && graph != element && project.type_of(graph) == &tree_type &&
         project.elements().is_within(element, graph);
}

bool is_disabled(const Element& node) {
  const std::string_view skip = trim(node.text("_skipIf").value_or(""));
  return skip == "true" || (skip.starts_with(disabling_start) && skip.ends_with(')'));
}

std::string node_title(const Element& node) {
  return std::string(node.text("name").value_or(
      node.tag == tree_type.facts.tag ? node.text("ID").value_or("Root") : node_id(node)));
}

std::string sentence_of(const Project& project, Handle element) {
  const Element& node = project[element];
  const TypeDecl* type = project.type_of(element);
  if (type == &tree_type) return node_title(node);
  const bool is_declared = type != nullptr && !type->facts.sentence.empty();
  std::string text = is_declared ? declared_sentence(*type, node) : id_in_words(node_id(node));
  const auto* node_type = dynamic_cast<const NodeType*>(type);
  if (type != nullptr && node_type == nullptr) return text;
  const char* separator = ": ";
  for (const Attribute& attribute : node.attributes) {
    const bool is_told = attribute.name == "name" || attribute.name == "ID" ||
                         attribute.name.starts_with('_') ||
                         (type != nullptr && type->find(attribute.name) != nullptr);
    if (is_told || trim(attribute.value).empty()) continue;
    const std::string port = replace_all(attribute.name, "_", " ");
    const std::string value = value_in_words(nullptr, attribute.value);
    text += fmt::format("{}{}{}", std::exchange(separator, ", "), port,
                        value == port || value == "=" ? "" : ' ' + value);
  }
  for (const auto& [name, words] : {std::pair{"_while", "while"},
                                    {"_skipIf", "skipped if"},
                                    {"_failureIf", "fails if"},
                                    {"_successIf", "succeeds if"},
                                    {"_onSuccess", "on success"},
                                    {"_onFailure", "on failure"},
                                    {"_onHalted", "on halt"},
                                    {"_post", "afterwards"}}) {
    const auto script = node.text(name);
    if (script && !(is_disabled(node) && std::string_view(name) == "_skipIf"))
      text += fmt::format("; {} {}", words, on_one_line(*script));
  }
  return text;
}

std::string node_caption(const Project& project, Handle node) {
  const auto label = project[node].text("name");
  return label ? on_one_line(*label) : sentence_of(project, node);
}

std::string node_comment(const Element& node) {
  if (const auto own = node.text("_description")) return on_one_line(*own);
  const std::string_view above = node.layout.before;
  const std::size_t open = above.rfind("<!--");
  if (open == std::string_view::npos) return "";
  const std::string text = on_one_line(above.substr(open + 4, above.find("-->", open) - open - 4));
  // Not a rule of slashes, nor nodes that were commented out.
  return std::ranges::any_of(
             text, [](unsigned char letter) { return std::isalpha(letter) != 0 || letter > 127; }) &&
                 !text.starts_with('<')
             ? text
             : "";
}

}  // namespace skulk
