#include "core/editing/naming.h"
#include "tests/support/level_fixture.h"
#include "tests/support/seeded.h"

namespace skulk {
namespace {

/// Every document's bytes.
std::vector<std::string> snapshot(const Project& project) {
  std::vector<std::string> texts;
  for (const Document& document : project.documents())
    texts.push_back(write_document(document, project.elements()));
  return texts;
}

void edit_at_random(Transaction& edit, Random& random) {
  const Project& project = edit.project();
  const Document& document =
      *std::next(project.documents().begin(), static_cast<int>(random.below(project.documents().size())));
  const std::vector<Handle> all = project.elements().subtree(document.root());
  const Handle chosen = all[random.below(all.size())];
  const Handle parent =
      document.kind == DocumentKind::table ? document.root() : all[random.below(all.size())];
  const std::size_t index = random.below(4);
  const char* name = std::array{"id", "speed", "position", "note"}[random.below(4)];
  const char* text = std::array{"a", "1 2 3", "<&\"'>", "two\nlines", "é;,"}[random.below(5)];
  switch (chosen == document.root() ? 0 : random.below(6)) {
    case 0:
      edit.set_text(edit.insert(parent, index, document.kind == DocumentKind::table ? "row" : "marker"), "id",
                    "new");
      break;
    case 1: edit.set_text(chosen, name, text); break;
    case 2: edit.unset(chosen, name); break;
    case 3: edit.remove(chosen); break;
    case 4: edit.insert_copy(parent, index, project.elements(), chosen); break;
    default:
      if (!project.elements().is_within(parent, chosen)) edit.move(chosen, parent, index);
  }
}

/// Tags, attributes and nesting, without layout.
std::string meaning_of(const ElementStore& store, Handle handle) {
  std::string text = store[handle].tag;
  for (const Attribute& attribute : store[handle].attributes)
    text += fmt::format(" {}={}", attribute.name, attribute.value);
  for (const Handle child : store[handle].children) text += '(' + meaning_of(store, child) + ')';
  return text;
}

TEST(History, RandomEditsUndoAndRedoToTheSameBytes) {
  const ScratchProject files;
  check_seeded(150, [&](const std::vector<std::uint64_t>& gestures) {
    Project project(files.path, {});
    project.open_all();
    History history(project);
    std::vector states(1, snapshot(project));
    for (const std::uint64_t seed : gestures) {
      Random random{seed};
      const auto some_edits = [&](Transaction& edit) {
        for (auto left = 1 + random.below(3); left > 0; --left) edit_at_random(edit, random);
      };
      if (random.below(2) == 0) {
        history.apply("", some_edits);
      } else {
        history.preview("", some_edits);
        history.preview("", some_edits);
        random.below(2) == 0 ? history.commit_preview() : history.cancel_preview();
      }
      if (history.position() == states.size()) states.push_back(snapshot(project));
      if (random.below(5) == 0) history.undo();
      states.resize(history.position() + 1);
      RC_ASSERT(snapshot(project) == states.back());
    }

    const Document& level = *project.document(main_level);
    ElementStore reread;
    const Handle root =
        read_document(level.kind, write_document(level, project.elements()), reread).value().root;
    RC_ASSERT(meaning_of(reread, root) == meaning_of(project.elements(), level.root()));

    while (history.position() > 0) {
      history.undo();
      RC_ASSERT(snapshot(project) == states[history.position()]);
    }
    for (const Document& document : project.documents()) RC_ASSERT(!project.is_modified(document));
    while (history.position() + 1 < states.size()) history.redo();
    RC_ASSERT(snapshot(project) == states.back());
  });
}

using Naming = LevelFixture;

TEST_F(Naming, RenamingFollowsEveryReferenceButNotOtherText) {
  files.write_tree(
      R"x(<Sequence><MoveTo target="gate"/><Script code="a := distance(self, 'gate'); b := 'gate'"/></Sequence>)x");
  open("<marker id='gate'/>");
  bench->history.apply("", [&](Transaction& edit) { rename(edit, object("gate").handle, "door"); });
  EXPECT_THAT(text_of(guard_tree),
              AllOf(HasSubstr(R"(target="door")"), HasSubstr("distance(self, 'door'); b := 'gate'")));
}

TEST_F(Naming, RenamingAnArchetypeUpdatesItsAgents) {
  open();
  bench->history.apply(
      "", [&](Transaction& edit) { rename(edit, archetypes_of(bench->project).at(0), "watchman"); });
  EXPECT_EQ(problems(), "");
  EXPECT_THAT(text_of(), HasSubstr("watchman"));
}

TEST_F(Naming, AnIdThatIsTakenIsRefused) {
  open();
  EXPECT_THAT(check_new_id(bench->project, object("hut").handle, "ground").error(), HasSubstr("is taken"));
}

}  // namespace
}  // namespace skulk
