#pragma once

#include "core/import/read_options.h"

#include <QObject>

class QMenu;
class QToolBar;

namespace wmlab {

class Document;
class MainWindow;
class FileOpener;
struct Workspace;

/// The File menu: New, Save and the exports, and the question before unsaved work is discarded.
class FileActions : public QObject {
    Q_OBJECT

public:
    /// What to do once the document may be replaced. It gets the window, which may have been rebuilt by then.
    using Proceed = std::function<void(MainWindow&)>;

    explicit FileActions(MainWindow& window);

    void addTo(QMenu& menu, QToolBar& bar);
    FileOpener& opener() const { return *m_opener; }

    /// Waits for saves and exports that are under way. Then it calls `proceed` if nothing would be lost, and otherwise
    /// once the user has saved or discarded it. An InputError from `proceed` is shown.
    void whenSafeToDiscard(const Proceed& proceed);
    /// As whenSafeToDiscard(), for the end of a read. It asks only about edits since the user last chose Discard.
    void whenStillSafeToDiscard(const Proceed& proceed);
    /// Reads in the background. `adjust` may change the scenario, or throw InputError. It does not ask about unsaved
    /// work.
    void open(const QString& path, const ReadOptions& options = {}, const std::function<void(Scenario&)>& adjust = {});
    /// Asks where to write. The first of `filters` gives the usual ending. An InputError from `then` is shown.
    void askForTarget(const QString& title, const QStringList& filters, const QString& suggestion,
                      const std::function<void(const QString&)>& then);
    /// Asks where, and writes the diagnosis with its pictures.
    void saveReport();

private:
    void proceedOrAsk(const Proceed& proceed, const QString& remark);
    void askToSave(const Proceed& proceed, const QString& remark);
    void save(const Proceed& then);
    void saveOrAsk(const Proceed& then);
    void saveAs(const Proceed& then);
    void saveTo(const QString& path, const Proceed& then);
    void exportCsv(bool droppedEvents);

    Workspace& m_workspace;
    Document& m_document;
    MainWindow& m_window;
    FileOpener* m_opener;
};

} // namespace wmlab
