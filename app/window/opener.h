#pragma once

#include "app/panels/import/input_source.h"

#include <QObject>

class QMenu;
class QMimeData;
class QToolBar;
class QWidget;

namespace wmlab {

class Document;
class FileActions;
class MessageBar;

/// Every way in for a file or a text: the menu, a drop, a paste, the recent files and the samples.
/// Reading is in the background, and a failure leaves what was open as it was.
class Opener : public QObject {
    Q_OBJECT

public:
    Opener(FileActions& files, Document& document, MessageBar& messages, QWidget& window);

    void addTo(QMenu& menu, QToolBar& bar);

    /// As the menu does: asks about unsaved work, and shows the import dialog for all but a scenario.
    void import(const InputSource& source);
    /// With no question and no dialog.
    void open(const InputSource& source) { read(source, false); }
    /// The same, but a recording that does not read goes to the import dialog.
    void openOrAsk(const InputSource& source) { read(source, true); }

    /// Puts a file first among the recent ones.
    static void remember(const QString& path);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void choose();
    void importData(const QMimeData* data, const QString& name);
    void listRecent(QMenu& menu);
    void listSamples(QMenu& menu);
    void read(const InputSource& source, bool mayAsk);
    void ask(const InputSource& source, const QString& problem);
    void adopt(const InputSource& source, const LoadedInput& loaded);

    FileActions& m_files;
    Document& m_document;
    MessageBar& m_messages;
    QWidget& m_window;
};

} // namespace wmlab
