#include "core/merging/merge.h"

#include <algorithm>
#include <map>

#include "core/merging/column_merge.h"
#include "core/merging/conflict_markers.h"
#include "core/merging/line_conflicts.h"
#include "core/merging/structure_merge.h"

namespace skulk {
namespace {

/// Makes each element of the merged file from its versions.
class ContentMerger {
 public:
  ContentMerger(const Versions& versions, Branch favoured)
      : verdicts{favoured}, versions_(versions), children_(merge_structure(versions, verdicts)) {
    const ThreeWay<ParsedFile>& files = versions.files;
    document.kind = versions.kind;
    styled_by_ = styling_branch(versions);
    FileStyle& style = document.file.style = files[styled_by_].style;
    style.encoding = files.map([](const ParsedFile& file) { return file.style.encoding; }).merged();
    mixes_delimiters_ = files.ours.style.delimiter != files.theirs.style.delimiter;
    style.columns = merge_columns(versions, styled_by_);
    Element root = build(files.base.root, Handle::none);
    if (versions.kind == DocumentKind::table)
      root.layout.head = merged_header(versions, styled_by_, style.columns);
    document.file.root = keep(std::move(root));
    find_doubled_ids();
  }

  Verdicts verdicts;
  Document document;
  ElementStore store;

 private:
  using Elements = ThreeWay<const Element*>;

  Handle keep(Element element) {
    const Handle handle = element.handle;
    store.swap(handle, std::make_shared<Element>(std::move(element)));
    return handle;
  }

  void clash(const Elements& element, std::string_view what, std::optional<std::string_view> ours,
             std::optional<std::string_view> theirs) {
    verdicts.conflicts.push_back(fmt::format("the {} of {} is {} in ours and {} in theirs", what,
                                             describe_element(versions_.store, element.ours->handle),
                                             describe_value(ours), describe_value(theirs)));
  }

  std::vector<Attribute> merge_attributes(const Elements& element) {
    const Branch leading =
        element.map([](const Element* each) { return attribute_names(*each, *each); }).winner();
    std::vector<Attribute> attributes;
    for (const std::string_view name : attribute_names(*element[leading], *element[other_than(leading)])) {
      const auto values = element.map([&](const Element* each) { return value_in(*each, name); });
      const auto spellings = element.map([&](const Element* each) {
        const Attribute* found = each->attribute(name);
        return found == nullptr ? std::nullopt : std::optional(found->lead + found->spelling.value_or(""));
      });
      if (values.clashes()) clash(element, name == content_name ? "text" : name, values.ours, values.theirs);
      const Branch winner = values.ours != values.theirs ? values.winner(verdicts.favoured)
                            : mixes_delimiters_          ? styled_by_
                                                         : spellings.winner();
      const Element& source = *element[winner];
      if (source.attribute(name) == nullptr) continue;
      Attribute attribute = *source.attribute(name);
      if (versions_.kind == DocumentKind::table) {
        // A removed column comes back for a cell that the other branch has filled.
        std::vector<std::string>& columns = document.file.style.columns;
        if (std::ranges::count(columns, name) == 0) {
          if (attribute.value.empty()) continue;
          columns.emplace_back(name);
        }
        if (is_in_other_style(source)) attribute.spelling.reset();
      }
      attributes.push_back(std::move(attribute));
    }
    return attributes;
  }

  [[nodiscard]] bool is_in_other_style(const Element& element) const {
    return mixes_delimiters_ && versions_.of(element.handle)[styled_by_] != element.handle;
  }

  /// Text between elements. If both branches have written there, both comments are kept.
  static std::string merge_gap(const ThreeWay<std::string>& gaps) {
    const auto comments = gaps.map([](const std::string& gap) { return trim(gap); });
    if (!comments.clashes())
      return comments.ours == comments.theirs ? gaps.merged() : gaps[comments.winner()];
    if (comments.theirs.find(comments.ours) != std::string_view::npos) return gaps.theirs;
    if (comments.ours.find(comments.theirs) != std::string_view::npos) return gaps.ours;
    return added_comments(gaps.base, gaps.theirs) + gaps.ours;
  }

  /// What a gap has gained, without the blanks at its end.
  static std::string added_comments(const std::string& base, std::string gap) {
    if (const std::size_t old = gap.find(trim(base)); old != std::string::npos)
      gap.erase(old, trim(base).size());
    return gap.substr(0, gap.find_last_not_of(blanks) + 1);
  }

  Layout merge_layout(const Elements& element) {
    if (mixes_delimiters_)
      return is_in_other_style(*element[styled_by_]) ? Layout() : element[styled_by_]->layout;
    if (element.base->handle == Handle::none) return element.ours->layout;
    const auto part = [&](auto Layout::* field) {
      return element.map([&](const Element* each) { return each->layout.*field; });
    };
    // Above the top element stands the XML declaration, of which there can be only one.
    const bool is_top = element.base->parent == Handle::none;
    const ThreeWay<std::string> before = part(&Layout::before);
    const auto opening = before.map([](const std::string& gap) { return trim(gap); });
    if (is_top && opening.clashes()) clash(element, "text at the start", before.ours, before.theirs);
    return {.from_file = true,
            .depth = part(&Layout::depth).merged(),
            .before = is_top ? before.merged(verdicts.favoured) : merge_gap(before),
            .tag_space = part(&Layout::tag_space).merged(),
            .head = merge_gap(part(&Layout::head)),
            .tail = merge_gap(part(&Layout::tail)),
            .end_tag = part(&Layout::end_tag).merged(),
            .after = merge_gap(part(&Layout::after))};
  }

  /// Comments that one branch has put above the children that the other has removed.
  [[nodiscard]] std::string orphaned_comments(Handle parent) const {
    std::string comments;
    if (versions_.of(parent).base == Handle::none || versions_.kind == DocumentKind::table) return comments;
    for (const Handle child : versions_.store[parent].children) {
      for (const Branch branch : both_branches) {
        const Handle left = versions_.of(child)[branch];
        if (left != Handle::none && !children_.contains(child))
          comments +=
              added_comments(versions_.store[child].layout.before, versions_.store[left].layout.before);
      }
    }
    return comments;
  }

  Element build(Handle identity, Handle parent) {
    const Element nothing;
    Elements element = versions_.of(identity).map(
        [&](Handle each) { return each == Handle::none ? &nothing : &versions_.store[each]; });
    for (const Branch branch : both_branches) {
      if (element[branch] == &nothing) element[branch] = element[other_than(branch)];
    }
    const auto tags = element.map([](const Element* each) { return each->tag; });
    if (tags.clashes()) clash(element, "kind", tags.ours, tags.theirs);
    Element merged{.handle = store.new_handle(),
                   .parent = parent,
                   .tag = tags.merged(verdicts.favoured),
                   .attributes = merge_attributes(element),
                   .layout = merge_layout(element)};
    if (!merged.layout.end_tag.empty() && tags.ours != tags.theirs)
      merged.layout.end_tag = fmt::format("</{}>", merged.tag);
    merged.layout.tail.insert(0, orphaned_comments(identity));
    if (is_line_disputed(versions_, identity)) {
      verdicts.conflicts.push_back(
          fmt::format("{} is moved or redrawn on one side, and has other edits to its points on the other",
                      describe_element(versions_.store, identity)));
      for (const Handle child : element[verdicts.favoured]->children)
        merged.children.push_back(copy(child, merged.handle));
      return merged;
    }
    for (const Handle child : children_.at(identity))
      merged.children.push_back(keep(build(child, merged.handle)));
    return merged;
  }

  Handle copy(Handle original, Handle parent) {
    Element element = versions_.store[original];
    element.handle = store.new_handle();
    element.parent = parent;
    for (Handle& child : element.children) child = copy(child, element.handle);
    return keep(std::move(element));
  }

  void find_doubled_ids() {
    if (versions_.kind == DocumentKind::animation || versions_.kind == DocumentKind::project) return;
    std::map<std::string_view, std::array<int, 3>> counts;
    const auto count = [&](const ElementStore& elements, Handle root, std::size_t version) {
      for (const Handle handle : elements.subtree(root)) ++counts[elements[handle].id()][version];
    };
    count(store, document.root(), 0);
    count(versions_.store, versions_.files.ours.root, 1);
    count(versions_.store, versions_.files.theirs.root, 2);
    for (const auto& [id, times] : counts) {
      if (!id.empty() && times[0] > std::max(times[1], times[2]))
        verdicts.conflicts.push_back(fmt::format("the id {} is given to different things", in_quotes(id)));
    }
  }

  const Versions& versions_;
  MergedChildren children_;
  Branch styled_by_ = Branch::ours;  ///< Whose header and delimiter a table gets.
  bool mixes_delimiters_ = false;
};

/// Gives all three the line breaks that the merged file will have.
ThreeWay<std::string> with_one_newline(const ThreeWay<std::string>& texts) {
  const ThreeWay<std::string> newlines = texts.map(newline_of);
  return texts.map([&](const std::string& text) {
    const bool is_wide = (texts.ours + texts.theirs + text).find('\0') != std::string::npos;
    return is_wide || newline_of(text) == newlines.merged()
               ? text
               : replace_all(text, newline_of(text), newlines.merged());
  });
}

/// The base of a file that both branches have added.
ParsedFile empty_like(const ParsedFile& file, ElementStore& store) {
  const Element& model = store[file.root];
  const Handle root = store.new_handle();
  store.swap(root,
             std::make_shared<Element>(Element{.handle = root, .tag = model.tag, .layout = model.layout}));
  return {root, {.encoding = file.style.encoding, .newline = file.style.newline}};
}

Result<Merged> merge_readable(DocumentKind kind, const ThreeWay<std::string>& texts) {
  ElementStore store;
  const auto read =
      with_one_newline(texts).map([&](const std::string& text) { return read_document(kind, text, store); });
  for (const auto& [name, file] :
       {std::pair{"our", &read.ours}, {"their", &read.theirs}, {"the earlier", &read.base}}) {
    if (!*file && (file != &read.base || !texts.base.empty()))
      return failure("{} version cannot be read: at line {}, {}", name, file->error().line,
                     file->error().message);
  }
  const Versions versions(store, kind,
                          {read.base ? *read.base : empty_like(*read.ours, store), *read.ours, *read.theirs});
  ContentMerger ours(versions, Branch::ours);
  Merged merged{.favouring_ours = write_document(ours.document, ours.store),
                .conflicts = ours.verdicts.conflicts};
  merged.marked = merged.favouring_ours;
  if (merged.conflicts.empty()) return merged;

  const ContentMerger theirs(versions, Branch::theirs);
  const FileStyle& style = ours.document.file.style;
  const auto as_utf8 = [&](const std::string& bytes) { return to_utf8(bytes, style.encoding).value(); };
  const std::string marked = mark_conflicts(
      as_utf8(merged.favouring_ours), as_utf8(write_document(theirs.document, theirs.store)), style.newline);
  merged.marked = from_utf8(marked, style.encoding);
  return merged;
}

}  // namespace

Result<Merged> merge_documents(DocumentKind kind, const ThreeWay<std::string>& texts) {
  const auto bases = sides_of_conflicts(texts.base);
  if (!bases) return merge_readable(kind, texts);
  // After a criss-cross history, git's base is itself a merge. Its conflicts are harmless if either side of
  // them gives the same result.
  Result<Merged> first = merge_readable(kind, {(*bases)[0], texts.ours, texts.theirs});
  const Result<Merged> second = merge_readable(kind, {(*bases)[1], texts.ours, texts.theirs});
  if (!first || !second || first->marked == second->marked) return second ? first : second;
  return failure("the branches have merged each other before, and settled one conflict differently");
}

}  // namespace skulk
