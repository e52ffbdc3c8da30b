#pragma once

#include <QObject>
#include <QString>

#include <memory>

namespace wmlab::test {

using TestFactory = std::unique_ptr<QObject> (*)();

/// Files the test class under its file's name, less `_test.cpp`.
bool registerTest(const char* file, TestFactory factory) noexcept;

/// `PROGRAM NAME [Qt Test arguments]` runs one class; with no name it runs all.
int runTests(QStringList arguments);

/// A path from the top of the source tree.
QString sourcePath(const QString& relative);

/// Empty if the file cannot be read.
QByteArray contentsOf(const QString& path);

} // namespace wmlab::test

#define WMLAB_TEST(Class)                                                                                              \
    [[maybe_unused]] static const bool registered##Class =                                                             \
        wmlab::test::registerTest(__FILE__, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });
