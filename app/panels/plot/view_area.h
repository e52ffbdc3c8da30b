#pragma once

#include "app/views/view.h"

class QSplitter;
class QTabBar;
class QToolButton;

namespace wmlab {

class MessageBar;
class TextLabel;
struct Workspace;

/// The tabs and the view that they choose, alone or beside the Timeline. Views are made when first shown.
class ViewArea : public QWidget {
    Q_OBJECT

public:
    ViewArea(Workspace& workspace, MessageBar& messages);

    /// By ViewKind::id; an unknown one changes nothing.
    void showView(const QString& id);
    QString currentId() const;
    View& currentView();
    bool isBesideTimeline() const;
    void setBesideTimeline(bool beside);
    /// Hides all but the tabs from the top row, for presenting.
    void setPlain(bool plain) { m_tools->setVisible(!plain); }
    void fit();
    /// Homework hides the advice, which would give a task away.
    void setAdviceHidden(bool hidden);
    /// Shows why the run failed. Unlike a message, it stays until it is set to an empty text.
    void showFailure(const QString& text);

private:
    /// Past the last tab if the id is unknown.
    int indexOf(const QString& id) const;
    void setTabShown(const QString& id, bool shown);
    void offerStateView();
    View& viewAt(int index);
    void arrange();

    Workspace& m_workspace;
    Document& m_document;
    std::vector<ViewKind> m_kinds;
    std::vector<View*> m_views;
    TextLabel* m_failure;
    QTabBar* m_tabs;
    QWidget* m_tools;
    QToolButton* m_beside;
    QSplitter* m_splitter;
};

} // namespace wmlab
