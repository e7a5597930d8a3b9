#include <algorithm>
#include <cstring>

#include <pugixml.hpp>

#include "core/assets/xml_file.h"

namespace skulk {
namespace {

constexpr std::size_t npos = std::string_view::npos;

Encoding encoding_of(pugi::xml_encoding encoding) {
  switch (encoding) {
    case pugi::encoding_utf16_le: return Encoding::utf16_le;
    case pugi::encoding_utf16_be: return Encoding::utf16_be;
    case pugi::encoding_utf32_le: return Encoding::utf32_le;
    case pugi::encoding_utf32_be: return Encoding::utf32_be;
    case pugi::encoding_latin1: return Encoding::latin1;
    default: return Encoding::utf8;
  }
}

/// Finds the first of `wanted` that is outside comments, CDATA and processing instructions.
std::size_t find_outside_markup(std::string_view text, std::size_t at, std::string_view wanted) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 3> markup{
      {{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", "?>"}}};
  for (; at < text.size(); ++at) {
    const auto opened = std::ranges::find_if(
        markup, [&](const auto& pair) { return text.substr(at).starts_with(pair.first); });
    if (opened != markup.end()) {
      at = std::min(text.find(opened->second, at + opened->first.size()), text.size()) +
           opened->second.size() - 1;
    } else if (wanted.find(text[at]) != npos) {
      return at;
    }
  }
  return npos;
}

/// pugixml cannot write a file back byte for byte, but parsing in place shows where each name and value
/// began. This cuts the source at those places, and gives each piece to its element.
class SourceCutter {
 public:
  SourceCutter(std::string_view source, const char* parsed, ElementStore& store)
      : source_(source), parsed_(parsed), store_(store) {}

  Handle cut(pugi::xml_node root) {
    Element element = read(root, Handle::none, 0, take_to(offset(root.name()) - 1));
    element.layout.after = take_to(source_.size());
    return keep(std::move(element));
  }

 private:
  [[nodiscard]] std::size_t offset(const char* text) const {
    return static_cast<std::size_t>(text - parsed_);
  }

  std::string take_to(std::size_t end) {
    std::string piece(source_.substr(at_, end - at_));
    at_ = end;
    return piece;
  }

  /// Takes the text up to the next line break, if there is one before `end`.
  std::string take_rest_of_line(std::size_t end) {
    const std::size_t line_end = find_outside_markup(source_.substr(0, end), at_, "\r\n");
    return line_end == npos ? std::string() : take_to(line_end);
  }

  Handle keep(Element element) {
    const Handle handle = element.handle;
    store_.swap(handle, std::make_shared<Element>(std::move(element)));
    return handle;
  }

  Element read(pugi::xml_node node, Handle parent, int depth, std::string before) {
    Element element{.handle = store_.new_handle(), .parent = parent, .tag = node.name()};
    element.layout = {.from_file = true, .depth = depth, .before = std::move(before)};
    at_ += 1 + element.tag.size();
    for (const pugi::xml_attribute attribute : node.attributes()) {
      std::string lead = take_to(offset(attribute.value()));
      std::string spelling = take_to(source_.find(lead.back(), at_));
      ++at_;
      element.attributes.push_back(
          {attribute.name(), attribute.value(), std::move(lead), std::move(spelling)});
    }
    element.layout.tag_space = take_to(source_.find_first_of("/>", at_));
    const bool closes_itself = source_[at_] == '/';
    at_ += closes_itself ? 2 : 1;
    if (!closes_itself && !read_text(node, element)) read_content(node, element);
    return element;
  }

  /// The text of an element that holds no others is kept like an attribute.
  bool read_text(pugi::xml_node node, Element& element) {
    std::string text;
    for (const pugi::xml_node child : node.children()) {
      if (child.type() == pugi::node_element) return false;
      text += child.value();
    }
    if (trim(text).empty()) return false;
    element.attributes.push_back(
        {std::string(content_name), std::move(text), "", take_to(find_outside_markup(source_, at_, "<"))});
    element.layout.end_tag = take_to(source_.find('>', at_) + 1);
    return true;
  }

  void read_content(pugi::xml_node node, Element& element) {
    std::optional<Element> previous;
    const auto finish_line = [&](std::size_t end) {
      (previous ? previous->layout.after : element.layout.head) = take_rest_of_line(end);
      if (previous) element.children.push_back(keep(std::move(*previous)));
    };
    for (const pugi::xml_node child : node.children()) {
      if (child.type() != pugi::node_element) continue;
      const std::size_t start = offset(child.name()) - 1;
      finish_line(start);
      previous = read(child, element.handle, element.layout.depth + 1, take_to(start));
    }
    const std::size_t end_tag = find_outside_markup(source_, at_, "<");
    finish_line(end_tag);
    element.layout.tail = take_to(end_tag);
    element.layout.end_tag = take_to(source_.find('>', at_) + 1);
  }

  std::string_view source_;
  const char* parsed_;
  ElementStore& store_;
  std::size_t at_ = 0;
};

/// Finds the faults that pugixml lets through.
struct StructureCheck : pugi::xml_tree_walker {
  int roots = 0;
  std::size_t parts = 0;
  pugi::xml_node at;
  std::string fault;

  bool for_each(pugi::xml_node& node) override {
    if (node.type() != pugi::node_element) return true;
    at = node;
    if (depth() >= max_xml_depth) {
      fault = fmt::format("elements are nested more than {} deep; flatten them", max_xml_depth);
    } else if (depth() == 0 && ++roots > 1) {
      fault = fmt::format("<{}> stands outside the top element; move it inside", node.name());
    }
    std::vector<std::string_view> names;
    for (const pugi::xml_attribute attribute : node.attributes()) names.emplace_back(attribute.name());
    parts += 1 + names.size();
    if (parts > max_xml_parts) {
      fault = fmt::format("the file has more than {} elements and attributes; split it", max_xml_parts);
      return false;
    }
    std::ranges::sort(names);
    if (const auto twice = std::ranges::adjacent_find(names); twice != names.end()) {
      fault = fmt::format("<{}> has the attribute {} twice; remove one", node.name(), in_quotes(*twice));
    }
    return fault.empty();
  }
};

std::string explain(pugi::xml_parse_status status) {
  switch (status) {
    case pugi::status_no_document_element:
      return "the file is empty, or has no XML element; restore it, or delete it";
    case pugi::status_end_element_mismatch:
      return "a tag is not closed, or is closed by the wrong name; end each <tag> with /> or </tag>";
    case pugi::status_bad_attribute:
      return "an attribute is malformed; write it as name=\"value\", in straight quotes";
    case pugi::status_bad_comment: return "a comment is not closed; end it with -->";
    default: return "a tag is malformed; write it as <name attribute=\"value\"/>";
  }
}

}  // namespace

ReadResult read_xml(std::string_view bytes, ElementStore& store) {
  pugi::xml_document document;
  // The start is enough for pugixml to tell the encoding.
  const std::string_view start = bytes.substr(0, 4096);
  const Encoding encoding = encoding_of(document.load_buffer(start.data(), start.size()).encoding);
  const auto source = to_utf8(bytes, encoding);
  if (!source) return tl::unexpected(source.error());
  const auto error_at = [&](std::size_t offset, std::string message) {
    return tl::unexpected(ReadError{1 + count_line_breaks(source->substr(0, offset)), std::move(message)});
  };
  if (const std::size_t zero = source->find('\0'); zero != npos) {
    return error_at(zero, "the file holds a zero byte, so it is damaged or not text; restore it");
  }

  // The blank at the end keeps the last byte, which parsing in place overwrites, out of the real text.
  std::string parsed = *source + ' ';
  const auto result =
      document.load_buffer_inplace(parsed.data(), parsed.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result) {
    const std::size_t last = source->find_last_not_of(blanks);
    return error_at(std::min(static_cast<std::size_t>(result.offset), last == npos ? 0 : last),
                    explain(result.status));
  }
  if (StructureCheck check; !document.traverse(check)) {
    return error_at(static_cast<std::size_t>(check.at.offset_debug()), check.fault);
  }
  return ParsedFile{SourceCutter(*source, parsed.data(), store).cut(document.document_element()),
                    {.encoding = encoding, .newline = newline_of(*source)}};
}

}  // namespace skulk
