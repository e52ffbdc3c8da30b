#include "tests/support/registry.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QTest>

namespace wmlab::test {

/// Rules for the program's sources that the compiler and the linker do not check.
class SourceTreeTest : public QObject {
    Q_OBJECT

    static QStringList sourcesIn(const QString& folder) {
        QStringList paths;
        QDirIterator files(sourcePath(folder), {"*.h", "*.cpp"}, QDir::Files, QDirIterator::Subdirectories);
        while (files.hasNext())
            paths << files.next();
        return paths;
    }

    /// The full names of the types that `source` defines outside anonymous namespaces. It relies on clang-format,
    /// which starts each of them, and each end of a namespace, in the first column.
    static QStringList typesDefinedIn(const QString& source) {
        static const QRegularExpression opening(R"(^namespace ([\w:]*) ?\{$)");
        static const QRegularExpression definition(
            R"(^(?:struct|class|union|enum class|enum) (?:\[\[\w+\]\] |alignas\(\w+\) )?([\w:]+)(?: final)?(?: :[^;{]*)?(?: \{|$))");
        QStringList namespaces;
        QStringList types;
        for (const QString& line : source.split(u'\n')) {
            const QRegularExpressionMatch opened = opening.match(line);
            const QRegularExpressionMatch defined = definition.match(line);
            if (opened.hasMatch())
                namespaces << opened.captured(1);
            else if (line.startsWith("} // namespace") && !namespaces.isEmpty())
                namespaces.removeLast();
            else if (defined.hasMatch() && !namespaces.contains(""))
                types << (namespaces + QStringList(defined.captured(1))).join("::");
        }
        return types;
    }

private slots:
    void definitionsAreFoundWithTheirNamespaces() {
        QCOMPARE(
            typesDefinedIn("namespace a {\nnamespace {\nstruct Hidden {};\n} // namespace\nenum class Declared : int;\n"
                           "class One final : public Base {\n    struct Inner {};\n};\n"
                           "namespace b::c {\nenum class Two { X };\n} // namespace b::c\n} // namespace a\n"),
            QStringList({"a::One", "a::b::c::Two"}));
    }

    /// Two types of one name share their inline functions and templates, and the linker silently keeps only one of
    /// each.
    void noTypeIsDefinedTwice() {
        QHash<QString, QString> pathOfType;
        QStringList faults;
        for (const QString& path : sourcesIn("core") + sourcesIn("app")) {
            for (const QString& type : typesDefinedIn(contentsOf(path))) {
                if (pathOfType.value(type, path) != path)
                    faults << QString("%1 is in %2 and in %3").arg(type, pathOfType[type], path);
                pathOfType[type] = path;
            }
        }
        QVERIFY(pathOfType.contains("wmlab::Run"));
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join(u'\n')));
    }

    void paintingUsesNothingElseOfTheApp() {
        const QRegularExpression otherPart("#include \"app/(?!render/)");
        const QStringList paths = sourcesIn("app/render");
        QVERIFY(!paths.isEmpty());
        for (const QString& path : paths)
            QVERIFY2(!otherPart.match(contentsOf(path)).hasMatch(), qPrintable(path));
    }
};

WMLAB_TEST(SourceTreeTest)

} // namespace wmlab::test

#include "source_tree_test.moc"
