#include "editors/qt/animation/give_dialog.h"

#include <QComboBox>
#include <QFormLayout>

#include "core/assets/archetype_rows.h"
#include "editors/compiler/level/animation_check.h"
#include "editors/model/animation/animation_edits.h"
#include "editors/model/animation/locomotion_setup.h"
#include "editors/qt/common/dialogs.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/widgets.h"

namespace skulk {

void give_with_dialog(QWidget& parent, Shell& shell, Handle animation, const std::string& archetype) {
  Workbench& bench = shell.bench;
  const Handle row = archetype_named(bench.project, archetype);
  const auto character = bench.models.characters.get(bench.project, animation);
  const std::vector<MissingClip> missing = missing_clips(bench, animation, row);
  const std::string warning = speed_warning(bench.project, *character, row);
  const std::string done = fmt::format("{} now has this animation.", archetype);
  if (missing.empty() && warning.empty()) {
    give_animation(bench, animation, archetype);
    return shell.show_hint(done);
  }
  auto* dialog = new FormDialog(parent, "Give to " + qt(archetype), "Give");
  if (!warning.empty()) dialog->form->addRow(paragraph(warning, "warning"));
  if (!missing.empty())
    dialog->form->addRow(
        paragraph("It plays these clips, which this animation lacks. Choose what each is to show."));
  std::vector<QComboBox*> pickers;
  for (const MissingClip& each : missing) {
    auto* picker = pickers.emplace_back(new QComboBox);
    picker->setObjectName("clip-for:" + qt(each.id));
    picker->addItem("(leave it out)");
    for (const Handle clip : character->clips)
      picker->addItem(qt(bench.project[clip].id()), qt(bench.project[clip].id()));
    picker->setCurrentIndex(std::max(0, picker->findData(qt(each.guess))));
    dialog->form->addRow(plain_label(each.id), picker);
  }
  dialog->act = [=, &shell]() -> Result<> {
    if (shell.bench.project.elements().find(animation) == nullptr)
      return failure("the animation file has been read again; start afresh");
    give_animation(shell.bench, animation, archetype, [&](Transaction& edit) {
      for (std::size_t index = 0; index < missing.size(); ++index)
        insert_missing_clip(edit, *character, missing[index],
                            pickers[index]->currentData().toString().toStdString());
    });
    shell.show_hint(done);
    return {};
  };
  dialog->open();
}

}  // namespace skulk
