#pragma once

#include <QListWidget>
#include <functional>

#include "editors/model/commands/property_binding.h"

namespace skulk {

/// Ways to finish the word that is being typed in a field. It never takes the keyboard or the focus, so
/// however fast one types, the field is neither committed nor left.
class CompletionList final : public QListWidget {
 public:
  /// `complete` is to replace this many characters before the caret.
  using Complete = std::function<void(int length, const QString& choice)>;
  CompletionList(QWidget& field, const PropertyBinding& binding, Complete complete);

  /// Shows the choices for the text before the caret. False if there are none.
  bool offer(const QString& typed);
  /// Takes the keys that walk, choose or close the list while it shows. False for any other.
  bool take_key(const QKeyEvent& key);

 private:
  void choose(const QListWidgetItem& item);

  QWidget& field_;
  const PropertyBinding& binding_;
  Complete complete_;
  int length_ = 0;
};

}  // namespace skulk
