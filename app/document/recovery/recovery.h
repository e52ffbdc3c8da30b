#pragma once

#include "app/document/background/worker.h"
#include "app/document/recovery/journal.h"

#include <QLockFile>
#include <QTimer>

namespace wmlab {

class Document;
class LessonDraft;

/// Whether discarding the document would lose something that the user made or received.
bool hasUnsavedWork(const Document& document);

/// A journal that this process alone may use, for as long as it holds this.
class JournalLock {
public:
    /// The newest journal whose process is gone, or null.
    static std::shared_ptr<JournalLock> abandoned();

    explicit JournalLock(const QString& path);
    const QString& path() const { return m_path; }

private:
    QString m_path;
    QLockFile m_lock;
};

/// Keeps a document's unsaved work in a journal, in the background. Only a process that is killed leaves one behind.
class Recovery : public QObject {
    Q_OBJECT

public:
    /// With a `draft`, it keeps that too.
    explicit Recovery(Document& document, LessonDraft* draft = nullptr);
    ~Recovery() override;

    /// Opens work that was read from `claim`, whose journal is removed once ours holds the same work. Throws
    /// InputError.
    void restore(const UnsavedWork& work, std::shared_ptr<JournalLock> claim);

signals:
    /// Sent once, and not again until a write has worked.
    void failed(const QString& message);

private:
    void write();
    void removeRestored();

    Document& m_document;
    LessonDraft* m_draft;
    JournalLock m_lock;
    std::shared_ptr<JournalLock> m_restored;
    bool m_failing = false;
    QTimer m_writeTimer;
    /// Used by the writer's jobs alone.
    RecoveryJournal m_journal;
    std::optional<Worker> m_writer;
};

} // namespace wmlab
