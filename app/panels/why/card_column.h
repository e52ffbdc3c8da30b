#pragma once

#include <QBoxLayout>
#include <QScrollArea>

namespace wmlab {

/// Cards one below another, which scroll when there is no room.
class CardColumn : public QScrollArea {
public:
    CardColumn() : m_layout(new QVBoxLayout) {
        auto* inside = new QWidget;
        inside->setLayout(m_layout);
        m_layout->setContentsMargins(4, 4, 2, 4);
        m_layout->setSpacing(6);
        m_layout->addStretch(1);
        setWidget(inside);
        setWidgetResizable(true);
        setFrameShape(QFrame::NoFrame);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    }

protected:
    /// Takes the widget over. With no index, it goes last.
    void add(QWidget* widget, int index = -1) {
        m_layout->insertWidget(index < 0 ? m_layout->count() - 1 : index, widget);
    }

private:
    QVBoxLayout* m_layout;
};

} // namespace wmlab
