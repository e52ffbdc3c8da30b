#pragma once

#include "core/io/read_options.h"

#include <QObject>

class QMenu;
class QToolBar;
class QWidget;

namespace wmlab {

class Document;
class MessageBar;
class Opener;

/// The File menu: New, Save and the exports, and the question before unsaved work is dropped.
class FileActions : public QObject {
    Q_OBJECT

public:
    FileActions(Document& document, MessageBar& messages, QWidget& window);

    void addTo(QMenu& menu, QToolBar& bar);
    Opener& opener() const { return *m_opener; }

    /// Calls `proceed` at once if nothing would be lost, and otherwise once the user has saved or given it up.
    void whenSafeToDrop(const std::function<void()>& proceed);
    /// Reads in the background. `adjust` may change the scenario, or throw InputError. It does not ask about unsaved
    /// work.
    void open(const QString& path, const ReadOptions& options = {}, const std::function<void(Scenario&)>& adjust = {});
    /// Asks where to write. The first of `filters` gives the usual ending.
    void askForTarget(const QString& title, const QStringList& filters, const QString& suggestion,
                      const std::function<void(const QString&)>& then);

private:
    void save(const std::function<void()>& then);
    void saveAs(const std::function<void()>& then);
    void saveTo(const QString& path, const std::function<void()>& then);
    void exportCsv(bool lateEvents);

    Document& m_document;
    MessageBar& m_messages;
    QWidget& m_window;
    Opener* m_opener;
};

} // namespace wmlab
