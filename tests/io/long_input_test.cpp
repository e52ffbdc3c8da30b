#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/import/decode/quick_rows.h"
#include "core/import/load.h"
#include "core/text/input_error.h"
#include "tests/io/reading.h"
#include "tests/support/registry.h"

#include <QBuffer>
#include <QRandomGenerator>
#include <QTest>

using namespace wmlab;
using namespace wmlab::test;

namespace {

constexpr int kRows = 70000;

/// Each row from a template in which K, T and A stand for a key, a time and an arrival that is not in order.
QByteArray rowsOf(const QByteArray& shape) {
    QByteArray text;
    for (int row = 0; row < kRows; ++row)
        text += QByteArray(shape)
                    .replace('K', QByteArray::number(row % 3001))
                    .replace('T', QByteArray::number(row))
                    .replace('A', QByteArray::number(row * 7919 % 1000));
    return text;
}

const QByteArrayList kOddCells = {"",
                                  "0",
                                  "007",
                                  "-1",
                                  " 5",
                                  "1.5",
                                  "1e3",
                                  "99999999",
                                  "10000",
                                  "1715853600",
                                  "9999999999999999",
                                  "9223372036854775807",
                                  "null",
                                  "x",
                                  "\"7\"",
                                  "\"2024-05-16 10:00:00\"",
                                  "\"a b \"",
                                  "\"\\u00e9\"",
                                  "13/02/2024",
                                  "Total",
                                  "[1]",
                                  "{}",
                                  "NaN",
                                  "1,2",
                                  "\xFF",
                                  "5\r",
                                  "#",
                                  "\n"};
/// Rows with a cell for each `@`, and their flags. `'` stands for a double quote.
const std::pair<QByteArray, QString> kRowShapes[] = {
    {"@,@,@,@,@,@\n", "--key 1 --ts 2 --arrival 3 --value 4 --partition 5 --stream 6"},
    {"k@\t@\t" + QByteArray(70, 'x') + "\t@\tp@\r\n", "--key 1 --ts 2 --value 4 --partition 5"},
    {"{'key':@,'ts':@,'a':{'arrival':@},'value':@,'partition':@}\n", ""},
    {"{'topic':'t@','partition':@,'offset':1,'ts':@,'payload':'{\\'k\\':@,\\'t\\':@,\\'v\\':@}'}\n",
     "--key payload.k --ts payload.t --value payload.v"}};

/// A head, then one piece for ever.
class Endless : public QIODevice {
public:
    Endless(QByteArray head, const QByteArray& piece) : m_next(std::move(head)), m_pieces(piece.repeated(65536)) {
        open(ReadOnly);
    }
    bool isSequential() const override { return true; }

protected:
    qint64 readData(char* data, qint64 size) override {
        if (m_next.isEmpty())
            m_next = m_pieces;
        size = std::min<qint64>(size, m_next.size());
        std::copy_n(m_next.constData(), size, data);
        m_next.remove(0, size);
        return size;
    }
    qint64 writeData(const char*, qint64) override { return -1; }

private:
    QByteArray m_next;
    QByteArray m_pieces;
};

QString refusalOf(const QByteArray& head, const QByteArray& piece) {
    try {
        Endless device(head, piece);
        load(device, {.name = "pipe", .options = optionsOf("--skip-bad")});
        return {};
    } catch (const InputError& error) {
        return error.message();
    }
}

} // namespace

class LongInputTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { setThreadCount(0); }

    void neitherLayoutNorThreadsChangeTheResult() {
        setThreadCount(1);
        const EventLog expected = loadBytes("key,ts,arrival\n" + rowsOf("K,T,A\n")).scenario.input;
        QCOMPARE(std::ssize(expected), kRows);
        for (std::size_t row = 1; row < expected.size(); ++row)
            QVERIFY(std::pair(expected[row - 1].at, expected[row - 1].ts) <
                    std::pair(expected[row].at, expected[row].ts));
        setThreadCount(5);
        const QByteArray object = "{\"key\":\"K\",\"ts\":T,\"arrival\":A,\"note\":\"}\\\"\"}";
        for (const QByteArray& text :
             QByteArrayList{"key,ts,arrival,note\r\n" + rowsOf("\"K\",T,A,\"x\r\n,\"\"\"\r\n"),
                            gzipped("key ts arrival\r" + rowsOf("K T A\r")), rowsOf(object + '\n'),
                            '[' + rowsOf(object + ',').chopped(1) + ']'})
            QVERIFY(loadBytes(text).scenario.input == expected);
    }

    void theQuickWayReadsAsTheCarefulOneDoes() {
        QRandomGenerator random(1);
        for (const auto& [shape, flags] : kRowShapes) {
            QByteArray text;
            for (int row = 0; row < 20'000; ++row) {
                for (const char c : shape)
                    text += c != '@'                               ? QByteArray(1, c == '\'' ? '"' : c)
                            : row > 400 && random.bounded(20) == 0 ? kOddCells[random.bounded(kOddCells.size())]
                                                                   : QByteArray::number(random.bounded(60));
            }
            const Plan plan = planFor(text.toStdString(), true, optionsOf(flags));
            QVERIFY(!plan.problem);
            RowDecoder decoder(plan);
            QuickRows quick(plan, decoder);
            std::size_t records = 0;
            for (std::string_view rest(text.data(), static_cast<std::size_t>(text.size())); !rest.empty();) {
                const std::string_view block = rest.substr(0, std::min(rest.find('\n', 1000), rest.size() - 1) + 1);
                rest.remove_prefix(block.size());
                std::array<Batch, 2> both;
                both[0].decode(block, decoder, plan, true);
                both[1].decode(block, decoder, plan, true, &quick);
                const auto facts = [](const Batch& batch) {
                    return std::tuple(batch.records, batch.recordLines, batch.partitions, batch.streams, batch.skipped,
                                      batch.nonEvents, batch.lines, batch.error.line, batch.tsFacts.forms,
                                      batch.tsFacts.units, batch.arrivalFacts.units, batch.provenOrder);
                };
                QVERIFY2(facts(both[0]) == facts(both[1]), std::string(block).c_str());
                for (const Record& record : both[0].records)
                    QVERIFY(both[0].keys[record.key] == both[1].keys[record.key]);
                records += both[0].records.size();
            }
            QVERIFY(records > 5000);
        }
    }

    void theFirstBadRowIsNamedFromAnyBlock() {
        setThreadCount(5);
        const QByteArray rows = rowsOf("\"K\nK\",T\n");
        const QByteArray text = "key,ts\n" + rows + "a,x\n" + rows + "b,y\n";
        QVERIFY(outcomeOf(text).startsWith(QString("file: line %1:").arg(2 * kRows + 2)));
        QCOMPARE(loadBytes(text, "--skip-bad").skipped, 2U);
        QVERIFY(outcomeOf(gzipped("key,ts\n" + rows).chopped(3), "--skip-bad").contains("gzip file is cut off"));
    }

    void theLastRowMaySettleDayAgainstMonth() {
        const QByteArray open = "key,time\n" + rowsOf("K,01/02/1970\n");
        QCOMPARE(loadBytes(open + "a,13/02/1970").scenario.input[0].ts, 31 * kDay);
        QCOMPARE(loadBytes(open + "a,02/13/1970").scenario.input[0].ts, kDay);
        QVERIFY(outcomeOf(open).contains("--time-format"));
    }

    void endlessInputIsRefusedByName() {
        QVERIFY(refusalOf("", "a").contains("16 MiB"));
        QVERIFY(refusalOf("", "\n").contains("16 MiB"));
        QVERIFY(refusalOf("key,ts\na,1\n\"", "b\n").contains("16 MiB"));
        QVERIFY(refusalOf("key,ts\na,1\n", "a row with no time\n").contains("16 MiB"));
        QVERIFY(refusalOf("", "[").contains("1,024 levels"));
        QVERIFY(refusalOf("{\"ts\":1}\n", "{\"a\":").contains("16 MiB"));
        QVERIFY(outcomeOf("key,ts,partition\n" + rowsOf("a,1,nT\n"))
                    .contains("line 10002: The partition “n10000” exceeds the limit"));
    }

    void inputAtALimitIsRead() {
        const auto nested = [](int depth) {
            return "{\"ts\":1,\"a\":" + QByteArray(depth - 1, '[') + '1' + QByteArray(depth - 1, ']') + "}\n";
        };
        QCOMPARE(outcomeOf(nested(1024) + nested(1)), "\"\" 1; \"\" 1");
        QVERIFY(outcomeOf(nested(1025) + nested(1)).contains("1,024 levels"));
        const QByteArray longest = "a,1," + QByteArray(limits::kLineBytes - 4, 'x');
        QCOMPARE(outcomeOf("key,ts,note\n" + longest + "\nb,2\n"), "a 1; b 2");
        QVERIFY(
            outcomeOf("key,ts,note\n" + longest + "x\nb,2\n").contains("line 2: The line or record exceeds the limit"));
    }

    void progressIsReportedAndCanStop() {
        setThreadCount(1);
        QByteArray text = rowsOf("kK T\n");
        QBuffer device(&text);
        device.open(QIODevice::ReadOnly);
        std::stop_source stop;
        std::vector<double> shares;
        const Progress progress{stop.get_token(), [&](double share) {
                                    shares.push_back(share);
                                    stop.request_stop();
                                }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, load(device, {"file"}, progress));
        QVERIFY(shares.size() == 1 && shares[0] > 0 && shares[0] < 1);
    }
};

WMLAB_TEST(LongInputTest)
#include "long_input_test.moc"
