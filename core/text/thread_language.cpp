#include "core/text/thread_language.h"

#include <QCoreApplication>
#include <QTranslator>

#include <utility>

namespace wmlab {
namespace {

thread_local const QString* languageOfThread = nullptr;

class ThreadTranslator : public QTranslator {
public:
    explicit ThreadTranslator(QObject* parent) : QTranslator(parent) {}
    ~ThreadTranslator() override {
        // Before any part of it is destroyed, since another thread may be translating.
        if (QCoreApplication::instance() != nullptr)
            QCoreApplication::removeTranslator(this);
    }

    QString translate(const char* context, const char* source, const char* disambiguation, int count) const override {
        // A null string makes Qt ask the next translator.
        if (languageOfThread == nullptr)
            return {};
        const QString chinese =
            languageOfThread->startsWith("zh") ? QTranslator::translate(context, source, disambiguation, count) : "";
        return chinese.isEmpty() ? QString::fromUtf8(source) : chinese;
    }
};

} // namespace

ThreadLanguage::ThreadLanguage(QString language)
    : m_language(std::move(language)), m_previous(std::exchange(languageOfThread, &m_language)) {}

ThreadLanguage::~ThreadLanguage() {
    languageOfThread = m_previous;
}

QString ThreadLanguage::current() {
    return languageOfThread != nullptr ? *languageOfThread : QString();
}

void ThreadLanguage::installTranslator() {
    auto* translator = new ThreadTranslator(QCoreApplication::instance());
    if (translator->load(":/translations/wmlab_zh_CN"))
        QCoreApplication::installTranslator(translator);
}

} // namespace wmlab
