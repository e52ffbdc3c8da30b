#pragma once

#include <QLayout>
#include <QWidget>

// The steps that most panels and dialogs take to build themselves.

namespace wmlab {

template <typename Widget>
Widget* named(const QString& objectName, Widget* widget) {
    widget->setObjectName(objectName);
    return widget;
}

/// `accessibleName` is what a screen reader says.
inline void setNames(QWidget* widget, const QString& objectName, const QString& accessibleName) {
    widget->setObjectName(objectName);
    widget->setAccessibleName(accessibleName);
}

/// A `spacing` of -1 leaves it to the style.
template <typename Layout>
Layout* layoutWithoutMargins(QWidget* owner, int spacing = -1) {
    auto* layout = new Layout(owner);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(spacing);
    return layout;
}

inline void addWidgets(QLayout* layout, std::initializer_list<QWidget*> widgets) {
    for (QWidget* widget : widgets)
        layout->addWidget(widget);
}

} // namespace wmlab
