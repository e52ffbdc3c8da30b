#include "tests/support/registry.h"

#include <QFileInfo>
#include <QTest>

#include <QFile>
#include <map>

namespace wmlab::test {
namespace {

std::map<QString, TestFactory>& registry() {
    static std::map<QString, TestFactory> tests;
    return tests;
}

} // namespace

bool registerTest(const char* file, TestFactory factory) noexcept {
    return registry().emplace(QFileInfo(file).fileName().remove("_test.cpp"), factory).second;
}

int runTests(QStringList arguments) {
    // Properties are seeded, so that a failure comes back. RC_PARAMS=seed=N tries others.
    if (!qEnvironmentVariableIsSet("RC_PARAMS"))
        qputenv("RC_PARAMS", "seed=1");
    const QString name = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    if (!name.isEmpty() && !registry().contains(name)) {
        qWarning("There is no test class in a file %s_test.cpp.", qPrintable(name));
        return 1;
    }
    int failed = 0;
    for (const auto& [each, factory] : registry()) {
        if (name.isEmpty() || name == each)
            failed += QTest::qExec(factory().get(), arguments);
    }
    return failed == 0 ? 0 : 1;
}

QString sourcePath(const QString& relative) {
    return QStringLiteral(WMLAB_SOURCE_DIR "/") + relative;
}

QByteArray contentsOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace wmlab::test
