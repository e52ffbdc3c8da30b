#include "core/import/layouts/delimited/splitter.h"
#include "tests/support/registry.h"

#include <QTest>

#include <csv.h>
#include <rapidcheck.h>

using namespace wmlab;

namespace {

using Table = std::vector<std::vector<std::string>>;

Table splitByUs(std::string_view text) {
    Table table;
    for (Splitter splitter(","); !text.empty();) {
        splitter.takeRow(text);
        table.emplace_back(splitter.cells().begin(), splitter.cells().end());
    }
    return table;
}

Table splitByLibcsv(std::string_view text) {
    Table table(1);
    const auto onCell = [](void* cell, std::size_t size, void* rows) {
        static_cast<Table*>(rows)->back().emplace_back(size > 0 ? static_cast<const char*>(cell) : "", size);
    };
    const auto onRow = [](int, void* rows) { static_cast<Table*>(rows)->emplace_back(); };
    csv_parser parser{};
    csv_init(&parser, CSV_STRICT);
    csv_parse(&parser, text.data(), text.size(), onCell, onRow, &table);
    csv_fini(&parser, onCell, onRow, &table);
    csv_free(&parser);
    table.pop_back();
    return table;
}

std::string textOf(const std::string& letters) {
    return *rc::gen::scale(0.2, rc::gen::container<std::string>(rc::gen::elementOf(letters)));
}

/// Rows of two or more cells: plain, padded or quoted.
std::string wellFormedText() {
    std::string text;
    for (int rows = *rc::gen::inRange(1, 8); rows > 0; --rows) {
        const bool mayQuote = *rc::gen::arbitrary<bool>();
        for (int cells = *rc::gen::inRange(2, 24); cells > 0; --cells) {
            if (mayQuote && *rc::gen::arbitrary<bool>())
                text +=
                    " \"" + QByteArray::fromStdString(textOf("a ,\"\r\n")).replace("\"", "\"\"").toStdString() + '"';
            else
                text += textOf("ab1 ;");
            text += cells > 1 ? "," : *rc::gen::element<std::string>("\n", "\r\n");
        }
    }
    return text;
}

} // namespace

class SplitterTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithLibcsv() {
        QVERIFY(rc::check([] {
            const std::string text = wellFormedText();
            RC_ASSERT(splitByUs(text) == splitByLibcsv(text));
        }));
    }

    void cutsBlocksWhereRowsEndEvenInBrokenText() {
        QVERIFY(rc::check([] {
            const std::string text = textOf("a ,\"\n") + textOf("a ,\"\n") + textOf("a,\"\n");
            Splitter splitter(",");
            std::size_t whole = 0;
            for (std::string_view rest = text; !rest.empty();) {
                splitter.takeRow(rest);
                if (splitter.fault() != Splitter::Fault::OpenQuote && (!rest.empty() || text.ends_with('\n')))
                    whole = text.size() - rest.size();
            }
            RC_ASSERT(splitter.wholeRows(text) == whole);
        }));
    }
};

WMLAB_TEST(SplitterTest)
#include "splitter_test.moc"
