#include <algorithm>

#include <pugixml.hpp>

#include "core/assets/xml_file.h"

namespace skulk {
namespace {

/// The indentation that a gap ends with, if what follows the gap starts a line.
std::optional<std::string_view> indentation_after(std::string_view gap) {
  const std::size_t last = gap.find_last_not_of(" \t");
  if (last == std::string_view::npos || (gap[last] != '\n' && gap[last] != '\r')) return std::nullopt;
  return gap.substr(last + 1);
}

/// For an element's text, `quote` is '>'.
std::string escape(std::string_view value, char quote) {
  std::string text;
  for (const char letter : value) {
    if (letter == '&') {
      text += "&amp;";
    } else if (letter == '<') {
      text += "&lt;";
    } else if (letter == quote) {
      text += quote == '"' ? "&quot;" : quote == '>' ? "&gt;" : "&apos;";
    } else if (static_cast<unsigned char>(letter) < ' ') {
      text += fmt::format("&#{};", static_cast<int>(letter));
    } else {
      text += letter;
    }
  }
  return text;
}

/// Spells the letters that Latin-1 lacks as character references.
std::string fit_latin1(const std::string& text) {
  std::string narrow;
  for (const wchar_t letter : pugi::as_wide(text)) {
    narrow += letter > 0xFF ? fmt::format("&#{};", static_cast<int>(letter))
                            : pugi::as_utf8(std::wstring(1, letter));
  }
  return narrow;
}

class XmlWriter {
 public:
  XmlWriter(const ElementStore& store, const ParsedFile& file, LineMap* lines)
      : store_(store), newline_(file.style.newline), lines_(lines) {
    const Element& root = store[file.root];
    indent_step_ = indentation_of_children(root, 0).value_or("  ");
    out_ += root.layout.before;
    write(root, 0, "");
  }

  [[nodiscard]] const std::string& text() const { return out_.text(); }

 private:
  static bool is_in_place(const Element& element, int depth) {
    return element.layout.from_file && element.layout.depth == depth;
  }

  [[nodiscard]] std::optional<std::string> indentation_of_children(const Element& element, int depth) const {
    for (const Handle handle : element.children) {
      const Element& child = store_[handle];
      const auto indentation = indentation_after(child.layout.before);
      if (is_in_place(child, depth + 1) && indentation) return std::string(*indentation);
    }
    return std::nullopt;
  }

  /// Writes a gap so that what follows starts a line, at a new indentation.
  void write_reindented(std::string_view gap, const std::string& indent) {
    const auto old = indentation_after(gap);
    out_ += gap.substr(0, gap.find_last_not_of(" \t") + 1);
    if (!old) out_ += newline_;
    out_ += indent;
  }

  void write_start_tag(const Element& element) {
    if (lines_ != nullptr) (*lines_)[element.handle] = out_.line();
    out_ += "<";
    out_ += element.tag;
    for (const Attribute& attribute : element.attributes) {
      if (attribute.name == content_name) continue;
      const char quote = attribute.lead.empty() ? '"' : attribute.lead.back();
      out_ += attribute.lead.empty() ? fmt::format(" {}=\"", attribute.name) : attribute.lead;
      out_ += attribute.spelling ? *attribute.spelling : escape(attribute.value, quote);
      out_ += std::string_view(&quote, 1);
    }
    out_ += element.layout.tag_space;
  }

  void write_content(const Element& element, int depth, const std::string& indent) {
    const Layout& layout = element.layout;
    const std::string child_indent = indentation_of_children(element, depth).value_or(indent + indent_step_);
    bool last_was_laid_out = false;
    out_ += layout.head;
    for (const Handle handle : element.children) {
      const Element& child = store_[handle];
      if (child.is_derived()) continue;
      last_was_laid_out = !is_in_place(child, depth + 1);
      if (last_was_laid_out) {
        write_reindented(child.layout.before, child_indent);
        write(child, depth + 1, child_indent);
      } else {
        out_ += child.layout.before;
        write(child, depth + 1, std::string(indentation_after(child.layout.before).value_or(child_indent)));
      }
    }
    if (indentation_after(layout.tail) ? !is_in_place(element, depth) : last_was_laid_out) {
      write_reindented(layout.tail, indent);
    } else {
      out_ += layout.tail;
    }
  }

  void write(const Element& element, int depth, const std::string& indent) {
    write_start_tag(element);
    const auto is_derived = [&](Handle child) { return store_[child].is_derived(); };
    const Attribute* text = element.attribute(content_name);
    if (element.layout.end_tag.empty() && text == nullptr &&
        std::ranges::all_of(element.children, is_derived)) {
      out_ += "/>";
    } else {
      out_ += ">";
      if (text != nullptr) out_ += text->spelling ? *text->spelling : escape(text->value, '>');
      write_content(element, depth, indent);
      out_ += element.layout.end_tag.empty() ? fmt::format("</{}>", element.tag) : element.layout.end_tag;
    }
    out_ += element.layout.after;
  }

  const ElementStore& store_;
  std::string newline_;
  LineMap* lines_;
  std::string indent_step_;
  LineCountingText out_;
};

}  // namespace

std::string write_xml(const ElementStore& store, const ParsedFile& file, LineMap* lines) {
  const XmlWriter writer(store, file, lines);
  return file.style.encoding == Encoding::latin1 ? fit_latin1(writer.text()) : writer.text();
}

}  // namespace skulk
