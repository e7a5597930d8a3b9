#include "app/cli/commands/reference_page.h"
#include "core/editing/naming.h"
#include "editors/compiler/level/project_check.h"
#include "editors/model/commands/property_binding.h"
#include "editors/model/properties/property_edits.h"
#include "runtime/systems/behaviour/memory_type.h"
#include "runtime/systems/behaviour/node.h"
#include "tests/support/level_fixture.h"

namespace skulk {
namespace {

/// A type with one more property, declared here and nowhere else.
struct Nap : NodeType {
  Nap() : NodeType(NodeKind::action, {.tag = "Nap"}) {}
  prop::Object bed{this, "bed", {.of = "marker", .help = "Where to lie down."}};
  [[nodiscard]] Status tick(const Node& /*node*/) const override { return Status::success; }
};

TEST(Declarations, OneDrivesEditingCheckingRenamingAndTheReference) {
  NodeLibrary library;
  library.add<Nap>();
  const PropertyDecl& bed = *library.find("Nap")->find("bed");
  const ScratchProject files;
  files.write_level("<marker id='cot'/><agent id='a' archetype='guard'/>");
  files.write_tree("<Nap/>");
  Project project(files.path, library.declarations());
  project.open_all();
  History history(project);
  const Document& level = *project.document(main_level);
  const Handle node = project.elements().subtree(project.document(guard_tree)->root()).back();

  EXPECT_THAT(shared_properties(project, {&node, 1}), Contains(&bed));
  EXPECT_THAT(options_for(project, bed, level.root()), ElementsAre("cot"));
  EXPECT_THAT(reference_page(library), HasSubstr("| `bed` | id of a marker |  | Where to lie down. |"));

  history.apply("", [&](Transaction& edit) { set_property_text(edit, node, bed, "cott"); });
  Report report(project);
  ModelLibrary models(files.path, Loading::at_once);
  check_document(report, level, library, models);
  EXPECT_THAT(as_text(report.finish()), HasSubstr("did you mean 'cot'"));

  history.apply("", [&](Transaction& edit) {
    set_property_text(edit, node, bed, "cot");
    rename(edit, project[level.root()].children[0], "hammock");
  });
  project.save();
  EXPECT_THAT(files.read(guard_tree), HasSubstr(R"(<Nap bed="hammock"/>)"));
}

TEST(Declarations, TheReferencePageIsCurrent) {
  EXPECT_TRUE(read_file(Path(SKULK_SOURCE_DIR) / "docs/reference.md") == reference_page(NodeLibrary()))
      << "run: build/bin/skulk reference > docs/reference.md";
}

using Bindings = LevelFixture;

TEST_F(Bindings, SetOneAxisOfManyObjectsAndRefuseBadText) {
  open("<marker id='a' position='1 2 3'/><box id='b' position='4 5 3'/>");
  const PropertyBinding position(*bench, {object("a").handle, object("b").handle}, marker_type.position);
  EXPECT_EQ(position.text(0), std::nullopt);
  EXPECT_EQ(position.text(2), "3");
  EXPECT_THAT(position.set("1,5", 1).error(), HasSubstr("not a number"));
  EXPECT_TRUE(position.set("9", 1));
  EXPECT_EQ(object("a")[marker_type.position], Vec3(1, 9, 3));
  EXPECT_EQ(object("b")[box_type.position], Vec3(4, 9, 3));
  EXPECT_EQ(bench->history.position(), 1);
}

}  // namespace
}  // namespace skulk
