#include "core/import/preview.h"
#include "tests/io/reading.h"
#include "tests/support/registry.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStringEncoder>
#include <QTest>

using namespace wmlab;
using namespace wmlab::test;

namespace {

const Case kReadable[] = {
    {"a 1\n/wait 3s\nb,2,0.5 p=1", "a 1; b 2 0.5 p=1"},
    {"key ts\na 1\n", "a 1"},
    {"key,ts\ra,1\rb,2", "a 1; b 2"},
    {"sep=;\nkey;ts\na;1\n", "a 1"},
    {"# key,ts\n# note\na,1715853600\n", "a 1715853600"},
    {"Exported;2024-05-16\n\n;;\n KEY ; Event Time \na;2024-05-16 10:00\n", "a 1715853600"},
    {"key|ts\n---+---\na | 2024-05-16 10:00:00+00\n(1 row)\n", "a 1715853600"},
    {"key,ts\n#tag,1\nkey,ts\nb,2\n", "\"#tag\" 1; b 2"},
    {"用户，时间\n张三，2024年5月16日 下午6:00:00\n", "张三 1715853600", "--zone Asia/Shanghai"},
    {"Date,Time,User\n2024-05-16,10:00:00,a\n", "a 1715853600"},
    {"Date,Time,User\n2024-05-16,10:00:00,a\n", "a 1715853600", "--ts Time"},
    {"key,Time,Date\na,10:00:00,2024-05-16\n", "a 1715853600"},
    {"Date,key,Time\n5/16/2024,a,10:00 AM\n", "a 1715853600"},
    {"key,Date,Time\na,2024-05-16 00:00:00,10:00:00\n", "a 1715853600"},
    {"key;Datum;Uhrzeit\na;16.05.2024;10:00 Uhr\n", "a 1715853600"},
    {R"({"key":"a","date":"2024-05-16","time":"10:00:00"})", "a 1715853600"},
    {"Date,key,In,Out\n2024-05-16,a,9:00,10:00\n", "a 1715853600", "--ts Out"},
    {"key,ts\na,\"May 16, 2024 @ 10:00:00.000\"\n", "a 1715853600"},
    {"key,ts\na,2024年5月16日 星期四 10:00\n", "a 1715853600"},
    {"a 2024-05-16 10:00:00,007\nb 2024-05-16 18:00:00 +08\n", "a 1715853600007ms; b 1715853600"},
    {"a,2024-05-16 10:00:00,123\n", "a 1715853600 123", "--ts 2"},
    {"[2024-05-16 10:00:00,123] WARN [Consumer clientId=c] Slow\nCreateTime:1000\thello\n", "\"\" 1"},
    {"2024-05-16 10:00:00,123 INFO hi there\n", "INFO 1715853600123ms", "--key 2"},
    {"May 16 10:00:00 host x\n", "host 11700000", "--time-format MMM~d~HH:mm:ss --key 4"},
    {"a;1715853600;13,2\n", "a 1715853600 13.2"},
    {"New York,1715853600\nRome,1715853601\n", "\"New York\" 1715853600; Rome 1715853601"},
    {"a,5,1715853600\n", "\"\" 1715853600"},
    {"key;ts;value\na;1;1.234\nb;2;1.234,5\nc;3;NA\n", "a 1 1234; b 2 1234.5; c 3"},
    {"key,ts\na,999999999999\nb,1000000000000\n", "a 999999999999ms; b 1000000000"},
    {"key,time\na,01/02/2024 0:00\nb,13/02/2024 0:00\n", "a 1706745600; b 1707782400"},
    {"key,ts,partition,stream\na,1,x,left\nb,2,y,right\nc,3,x,left\n", "a 1 p=0; b 2 p=1 s=1; c 3 p=0"},
    {"key,ts,partition\na,1,3\n", "\"\" 1", "--key - --partition -"},
    {"key,ts\na,1\nb,x\nc,3\n", "a 1; c 3", "--skip-bad"},
    {R"({"ts":1715853600.001,"key":7})", "7 1715853600001ms"},
    {R"({"ts":1,"input":"x"}{"TS":"2"})", R"("" 1; "" 2)"},
    {R"({"a.b":1,"a":{"c":"x"}})", "x 1", "--ts a.b --key a.c"},
    {"{\"ts\":1\n{\"ts\":2}\n", "\"\" 2", "--skip-bad"},
    {R"({"topic":"o","partition":1,"offset":0,"key":null,"payload":"{\"at_time\":1715853600}"})",
     "\"\" 1715853600 p=1"},
    {R"({"topic":"o","key":"a","value":"2.5","timestamp":1000,"partition":1,"offset":0})", "a 1 2.5 p=1"},
    {"CreateTime:1000\thello\n", "\"\" 1"},
    {"LogAppendTime:1000\tOffset:4\ta\t7\n", "a 1 7"},
    {"NO_TIMESTAMP\tPartition:1\tnull\t{\"ts\":1715853600000}\n", "\"\" 1715853600 p=1"},
    {"a\t{\"ts\":1715853600000}\n", "a 1715853600"},
};

// What the message must hold, in order, apart by `*`.
const Case kRefused[] = {
    {"", "no records"},
    {"a x\nb 1\nc 2\n", "line 1*“x” is not a time"},
    {"a,oops\nb,1715853600\na,1715853601\n", "line 1*oops"},
    {"key,ts\na,x\nb,1\n", "line 2*“x”*--skip-bad"},
    {"key,ts\r\n\"a\r\nb\",1\r\n\r\nc,\r\n", "line 5*missing"},
    {"key,ts\na,x\n", "line 2*Every row is bad", "--skip-bad"},
    {"key,ts,value\na,1,13,2\n", "line 2*4 fields"},
    {"key,ts,value\na,1,\"1,234\"\n", "line 2*decimals or thousands"},
    {"start,end\n1715853600,1715853601\n", "“start”, “end”*--ts"},
    {"name,age\nbob,3\n", "--ts"},
    {"Date,key,In,Out\n2024-05-16,a,9:00,10:00\n", "“In”, “Out”*--ts"},
    {"key,Date,Time\na,2024-05-16,10:00\nb,2024-05-16,\nc,2024-05-16,10:01\n", "line 3*missing"},
    {"key,ts\na,2024-05-16 10:07\n", "--time-format*“dd”", "--time-format YYYY-MM-DD~HH:mm"},
    {"key,ts\na,2024-05-16 10:07\n", "--time-format*“MM” is the month", "--time-format yyyy-mm-dd~HH:mm"},
    {"key,ts\na,2024-05-16 10:07\n", "--time-format*“MM” is the month", "--time-format yyyy-MM-dd~HH:MM"},
    {R"({"data":[{"key":"a","ts":1}]})", "--records*“data”"},
    {"key,ts\na,1\n", "--key*no column “who”*“key”, “ts”", "--key who"},
    {"key,time\na,01/02/2024 10:00\n", "line 2*--time-format to \"dd/MM/yyyy HH:mm\"", "--skip-bad"},
    {"key,time\na,13/02/2024\nb,02/13/2024\n", "line 3*another order"},
    {"key,ts\n\xE5,1\n", "line 2*--encoding"},
    {"key,ts\n\x81,1\n", "line 2*--encoding", "--encoding GB18030"},
    {"a 1\n", "--encoding*not a known", "--encoding klingon"},
    {"key,ts\nb,2\n\"a,1\n", "line 3*cut off", "--skip-bad"},
    {"{\"ts\":1}\n{\"ts\":2", "line 2*cut off", "--skip-bad"},
    {R"([{"ts":1},{"ts":2})", "cut off", "--skip-bad"},
    {"[\n{\"ts\":1},\n5]", "line 3*not a JSON object"},
    {"a 1\n/end\na 2\n", "line 3*ended"},
    {"key,ts,partition\na,1,10000\n", "line 2*10,000 partitions", "--skip-bad"},
    {"key,ts,stream\na,1,64\n", "line 2*64 streams"},
    {R"({"version":1})", "input"},
    {R"({"input":[{"at":0,"ts":"x"}]})", "input*0*.ts"},
    {"key,ts\na,45428.41666667\n", "count of days*--unit"},
    {"2> (a,1,1)\n2> (a,2,1)\nTook,3,s\n", "line 3*lacks the fields"},
    {"PK\x03\x04", "CSV"},
};

std::vector<Millis> arrivalsOf(const Scenario& scenario) {
    const auto arrivals = scenario.input.at().span(0, scenario.input.size());
    return {arrivals.begin(), arrivals.end()};
}

} // namespace

class RecordingsTest : public QObject {
    Q_OBJECT

private slots:
    void everySpellingGivesTheSameEvents() {
        const QJsonObject index = QJsonDocument::fromJson(contentOf("tests/data/spellings/index.json")).object();
        const QJsonArray events = index["events"].toArray();
        const QJsonArray files = index["files"].toArray();
        QCOMPARE(files.size(), 17);
        for (const QJsonValue file : files) {
            const QByteArray bytes = contentOf("tests/data/spellings/" + file["file"].toString());
            const QString flags = file["flags"].toString();
            const EventLog log = loadBytes(bytes, flags).scenario.input;
            QCOMPARE(std::ssize(log), events.size());
            for (std::size_t row = 0; row < log.size(); ++row) {
                const QJsonObject read{{"key", QString::fromStdString(log.keyName(row))},
                                       {"ts", qint64{log[row].ts}},
                                       {"value", log[row].value},
                                       {"partition", log[row].route.partition}};
                for (const QJsonValue field : file["has"].toArray())
                    QVERIFY2(read[field.toString()] == events[qsizetype(row)][field.toString()],
                             qPrintable(file["file"].toString()));
            }
            if (!bytes.startsWith("\x1F\x8B"))
                QVERIFY(loadBytes(gzipped(bytes.left(99)) + gzipped(bytes.mid(99)), flags).scenario.input == log);
            const Preview preview = previewBytes(bytes, optionsOf(flags));
            QCOMPARE(preview.problem, QString());
            QCOMPARE(preview.rows.back().ts, log.ts().back());
        }
    }

    void filesAsPeopleSaveThem() {
        for (const Case& each : kReadable)
            QCOMPARE(outcomeOf(each.text, each.flags), QString(each.expected));
    }

    void doubtfulReadingsAreSaid() {
        const auto noticesOf = [](const char* text) { return loadBytes(text).notices.join(u' '); };
        QVERIFY(noticesOf("key,ts,value\na,1,$12.50\n").contains("nothing is summed"));
        QVERIFY(noticesOf("key,ts,amount\na,1,1.5 kg\n").contains("nothing is summed"));
        QCOMPARE(outcomeOf("```csv\na,1\nb,2\n```\n"), "a 1; b 2");
    }

    void aKeyThatRpkPrintsLateIsKept() {
        const QByteArray start = R"({"topic":"o","value":"x","timestamp":1000,"partition":0,"offset":0)";
        const EventLog log = loadBytes((start + "}\n").repeated(400) + start + R"(,"key":"a"})").scenario.input;
        QCOMPARE(log.keyName(400), "a");
    }

    void badFilesNameThePlaceAndTheCause() {
        for (const Case& each : kRefused)
            QCOMPARE(misrefusalOf(each), "");
    }

    void aScenarioReadsInAnyWrapping() {
        const QString json = R"({"input": [{"at": 0, "key": "é", "ts": 1000}]})";
        const QByteArray utf16 = QStringEncoder(QStringEncoder::Utf16BE, QStringEncoder::Flag::WriteBom)(json);
        for (const QByteArray& bytes : {QByteArray("\uFEFF" + json.toUtf8()), utf16, gzipped(utf16)}) {
            QVERIFY(loadBytes(bytes).isScenario);
            QCOMPARE(outcomeOf(bytes), "é 1");
        }
    }

    void anArrivalColumnSortsStably() {
        const QByteArray text = "key,ts,arrival\na,1,30\nb,2,10\nc,3,30\nd,4,10\n";
        QCOMPARE(outcomeOf(text), "b 2; d 4; a 1; c 3");
        const Scenario scenario = loadBytes(text, "--unit ms").scenario;
        QCOMPARE(arrivalsOf(scenario), (std::vector<Millis>{10, 10, 30, 30}));
        QCOMPARE(scenario.settings.start, 10);
        QCOMPARE(scenario.origin, (Origin{Arrivals::Given, TimeUnit::Milliseconds}));
        QCOMPARE(loadBytes(text, "--unit ms --arrival-unit s").scenario.settings.start, 10'000);
    }

    void aDumpArrivesByEachPartitionsGreatestTimestamp() {
        const QByteArray text =
            "CreateTime:1000\tPartition:0\ta\tx\nCreateTime:9000\tPartition:0\tb\tx\nCreateTime:4000\tPartition:0\tc\tx\n"
            "CreateTime:2000\tPartition:1\td\tx\n";
        QCOMPARE(outcomeOf(text), "a 1 p=0; d 2 p=1; b 9 p=0; c 4 p=0");
        const LoadedInput loaded = loadBytes(text);
        QCOMPARE(arrivalsOf(loaded.scenario), (std::vector<Millis>{1000, 2000, 9000, 9000}));
        QCOMPARE(loaded.scenario.settings.streams[0].partitions, 2);
        QVERIFY(loaded.notices.last().contains("assumed"));
        QCOMPARE(arrivalsOf(loadBytes(text, "--pace 5ms").scenario), (std::vector<Millis>{0, 5, 10, 15}));
    }

    void noticesSayWhatWasChosen() {
        const LoadedInput loaded = loadBytes("Report\nUser;When\na;2024-05-16 10:00\nb;soon\n", "--skip-bad");
        QCOMPARE(loaded.skipped, 1U);
        for (const char* part :
             {"header on line 2", "title", "event time from “When”", "key from “User”", "UTC", "1 s apart", "line 4"})
            QVERIFY2(loaded.notices.join(' ').contains(part), part);
    }

    void aPreviewShowsRowsDespiteAProblem() {
        const QByteArray text = "key,start,end\na,1715853600,1715853601\nb,1715853602,x\n";
        const Preview open = previewBytes(text);
        QVERIFY(open.layout == Layout::Delimited && open.problem.contains("--ts") && open.chosen.ts.isEmpty());
        QCOMPARE(open.columns, (QStringList{"key", "start", "end"}));
        QCOMPARE(open.rows[1].cells, (QStringList{"b", "1715853602", "x"}));
        const Preview chosen = previewBytes(text, optionsOf("--ts end"));
        QCOMPARE(chosen.chosen, (ColumnChoice{"end", kNoColumn, "key", kNoColumn, kNoColumn, kNoColumn}));
        QCOMPARE(chosen.rows[0].ts, 1'715'853'601'000);
        QVERIFY(!chosen.rows[1].problem.isEmpty() && chosen.problem.startsWith("line 3"));
    }

    void theSamplesOpenWithNoFlags() {
        const auto sample = [](const char* name) {
            return loadBytes(contentOf(QString("resources/samples/") + name)).scenario;
        };
        QVERIFY(sample("shop-clicks.csv").input.maxDisorder() > 5000);
        QCOMPARE(sample("sensors.jsonl").settings.streams[0].partitions, 3);
        const Scenario orders = sample("orders-kcat.jsonl");
        QCOMPARE(orders.origin.arrivals, Arrivals::RecordTimestamps);
        QVERIFY(orders.input.blocks()[0].maxLag > 30'000);
    }
};

WMLAB_TEST(RecordingsTest)
#include "recordings_test.moc"
