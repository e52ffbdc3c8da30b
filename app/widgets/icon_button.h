#pragma once

#include "app/widgets/icon.h"

#include <QToolButton>

namespace wmlab {

/// A flat button. `face` is the name of an icon, or one character. `tip` also names it to a screen reader.
inline QToolButton* iconButton(const QString& name, const QString& face, const QString& tip) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    if (face.size() == 1)
        button->setText(face);
    else
        button->setIcon(icon(face));
    button->setToolTip(tip);
    button->setAccessibleName(tip);
    button->setAutoRaise(true);
    return button;
}

} // namespace wmlab
