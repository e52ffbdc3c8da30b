#include "app/window/opener.h"

#include "app/document/document.h"
#include "app/panels/import/import_dialog.h"
#include "app/widgets/message_bar.h"
#include "app/widgets/theme.h"
#include "app/window/file_actions.h"

#include <QClipboard>
#include <QDropEvent>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>
#include <QSettings>
#include <QToolBar>

namespace wmlab {
namespace {

constexpr qsizetype kRecentFiles = 9;

QStringList recentFiles() {
    return QSettings().value("recentFiles").toStringList();
}

} // namespace

Opener::Opener(FileActions& files, Document& document, MessageBar& messages, QWidget& window)
    : QObject(&files), m_files(files), m_document(document), m_messages(messages), m_window(window) {
    window.setAcceptDrops(true);
    window.installEventFilter(this);
}

void Opener::addTo(QMenu& menu, QToolBar& bar) {
    bar.addAction(menu.addAction(icon("open"), tr("&Open…"), QKeySequence::Open, this, &Opener::choose));
    menu.addAction(tr("Open from the clip&board"), QKeySequence::Paste, this,
                   [this] { importData(QGuiApplication::clipboard()->mimeData(), tr("Pasted text")); });
    QMenu* recent = menu.addMenu(tr("Open &recent"));
    recent->setObjectName("recentFiles");
    connect(&menu, &QMenu::aboutToShow, this, [this, recent] { listRecent(*recent); });
    listSamples(*menu.addMenu(tr("Sa&mples")));
}

void Opener::remember(const QString& path) {
    if (path.startsWith(u':') || !QFileInfo(path).isFile())
        return;
    const QString absolute = QFileInfo(path).absoluteFilePath();
    QStringList paths = recentFiles();
    paths.removeAll(absolute);
    paths.prepend(absolute);
    QSettings().setValue("recentFiles", paths.mid(0, kRecentFiles));
}

void Opener::listRecent(QMenu& menu) {
    menu.clear();
    for (int number = 1; const QString& path : recentFiles()) {
        const QString shown =
            menu.fontMetrics().elidedText(QDir::toNativeSeparators(path), Qt::ElideMiddle, m_window.width() / 2);
        menu.addAction(QString("&%1  %2").arg(QString::number(number++), QString(shown).replace("&", "&&")), this,
                       [this, path] { import(InputSource::file(path)); });
    }
    menu.setEnabled(!menu.isEmpty());
}

void Opener::listSamples(QMenu& menu) {
    menu.setObjectName("samples");
    const QHash<QString, QString> titles{{"shop-clicks.csv", tr("Shop clicks")},
                                         {"sensors.jsonl", tr("Sensors, one of which falls silent")},
                                         {"orders-kcat.jsonl", tr("A Kafka dump with a partition that catches up")}};
    for (const QFileInfo& file : QDir(":/samples").entryInfoList(QDir::Files, QDir::Name | QDir::Reversed))
        menu.addAction(titles.value(file.fileName(), file.fileName()), this,
                       [this, path = file.filePath()] { import(InputSource::file(path)); });
}

void Opener::choose() {
    auto* dialog = new QFileDialog(&m_window, tr("Open a scenario or a recording"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(
        dialog, &QFileDialog::fileSelected, this, [this](const QString& path) { import(InputSource::file(path)); },
        Qt::QueuedConnection);
    dialog->open();
}

bool Opener::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::Drop)
        return false;
    auto* drop = static_cast<QDropEvent*>(event);
    if (!drop->mimeData()->hasUrls() && !drop->mimeData()->hasText())
        return false;
    // A move would have the file manager delete the file.
    drop->setDropAction(Qt::CopyAction);
    drop->accept();
    if (event->type() == QEvent::Drop)
        importData(drop->mimeData(), tr("Dropped text"));
    return true;
}

void Opener::importData(const QMimeData* data, const QString& name) {
    const QList<QUrl> urls = data != nullptr ? data->urls() : QList<QUrl>();
    if (urls.size() > 1)
        m_messages.showError(tr("The window opens one file at a time. Choose one of them."));
    else if (!urls.isEmpty() && urls.front().isLocalFile())
        import(InputSource::file(urls.front().toLocalFile()));
    else if (!urls.isEmpty())
        m_messages.showError(tr("This is a link and not a file on this computer. Download it, and open the file."));
    else if (data == nullptr || data->text().trimmed().isEmpty())
        m_messages.showError(tr("There is no text or file to open. Copy some rows, or a file, first."));
    else
        import(InputSource::text(name, data->text().toUtf8()));
}

void Opener::import(const InputSource& source) {
    m_files.whenSafeToDrop([this, source] {
        m_messages.runTask(tr("Reading %1…").arg(source.name), [this, source](const Progress&) -> Worker::Then {
            if (source.canBeReadAgain() && source.preview().layout != Layout::Scenario)
                return [this, source] { ask(source, {}); };
            return [this, source] { open(source); };
        });
    });
}

void Opener::read(const InputSource& source, bool mayAsk) {
    m_messages.runTask(tr("Reading %1…").arg(source.name), [=, this](const Progress& progress) -> Worker::Then {
        LoadedInput loaded;
        try {
            loaded = source.load(progress);
        } catch (const InputError& error) {
            if (!mayAsk || !source.canBeReadAgain() || source.preview().layout == Layout::Scenario)
                throw;
            return [this, source, error] { ask(source, error.message()); };
        }
        if (source.adjust)
            source.adjust(loaded.scenario);
        return [=, this] { adopt(source, loaded); };
    });
}

void Opener::ask(const InputSource& source, const QString& problem) {
    auto* dialog = new ImportDialog(source, problem, m_window);
    connect(dialog, &ImportDialog::loaded, this, [this, source](const LoadedInput& loaded) { adopt(source, loaded); });
    dialog->open();
}

void Opener::adopt(const InputSource& source, const LoadedInput& loaded) {
    // Save must never write a scenario over a recording.
    const bool savesBack = loaded.isScenario && source.path.endsWith(".json") && !source.path.startsWith(u':');
    m_document.open({loaded.scenario}, source.name, savesBack ? source.path : QString());
    if (source.path.isEmpty())
        m_document.markUnsaved();
    remember(source.path);
    m_messages.showNotice(loaded.notices.join(u' '));
}

} // namespace wmlab
