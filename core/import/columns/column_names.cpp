#include "core/import/columns/column_names.h"

#include <QRegularExpression>
#include <QVarLengthArray>

#include <map>

namespace wmlab {
namespace {

using namespace Qt::StringLiterals;

constexpr std::array kMembers = {&ColumnChoice::ts,    &ColumnChoice::arrival,   &ColumnChoice::key,
                                 &ColumnChoice::value, &ColumnChoice::partition, &ColumnChoice::stream};

struct Names {
    Role role;
    int nameScore;
    const char* words;
};

constexpr auto kKnownColumnNames = std::to_array<Names>({
    {Role::Ts, 3,
     "ts timestamp time datetime eventtime eventts eventtimestamp rowtime 时间 时间戳 事件时间 日期时间 時間 zeit zeitstempel"},
    {Role::Ts, 1,
     "t date dt when epoch created createdat createtime eventdate logtime millis seconds 日期 创建时间 发生时间 datum"},
    {Role::Arrival, 3, "arrival arrivaltime arrivalts arrivaltimestamp arrived arrivedat 到达时间"},
    {Role::Arrival, 2, "at ingestiontime ingesttime ingestts ingestedat 摄入时间"},
    {Role::Key, 3, "key 键 主键"},
    {Role::Key, 2,
     "user userid username uid sensor sensorid device deviceid customer customerid 用户 用户id 用户名 传感器 传感器id 设备 设备id"},
    {Role::Key, 1, "id name word 名称 姓名 编号"},
    {Role::Value, 3, "value val 值 数值"},
    {Role::Value, 1, "amount price reading temperature temp 金额 价格 温度"},
    {Role::Partition, 3, "partition partitionid kafkapartition 分区"},
    {Role::Partition, 1, "shard shardid"},
    {Role::Stream, 3, "stream 流"},
});

/// The entry of kKnownColumnNames that has the name, or null. It is asked of every cell that may be a heading, so it
/// allocates nothing.
const Names* knownNamesOf(QStringView name) {
    static const auto table = [] {
        std::map<QString, const Names*, std::less<>> byWord;
        for (const Names& names : kKnownColumnNames) {
            for (const QString& word : QString::fromUtf8(names.words).split(' '))
                byWord[word] = &names;
        }
        return byWord;
    }();
    constexpr qsizetype kLongest = 40;
    QVarLengthArray<QChar, kLongest> letters;
    for (const QChar c : name.left(std::min(name.size(), kLongest))) {
        // What stands in brackets is a unit or a zone.
        if (!letters.isEmpty() && (c == u'(' || c == u'（' || c == u'['))
            break;
        if (c.isLetterOrNumber())
            letters.append(c.toLower());
    }
    // The name of a time may end in its unit or zone.
    const QStringView word(letters.constData(), letters.size());
    for (const QLatin1String suffix : {""_L1, "ms"_L1, "millis"_L1, "us"_L1, "ns"_L1, "utc"_L1}) {
        const auto found = word.endsWith(suffix) ? table.find(word.chopped(suffix.size())) : table.end();
        if (found != table.end() && (suffix.isEmpty() || found->second->role <= Role::Arrival))
            return found->second;
    }
    return nullptr;
}

} // namespace

const QString& choiceFor(const ColumnChoice& choice, Role role) {
    return choice.*kMembers[static_cast<std::size_t>(role)];
}

QString& choiceFor(ColumnChoice& choice, Role role) {
    return choice.*kMembers[static_cast<std::size_t>(role)];
}

Option optionFor(Role role) {
    constexpr std::array kOptions = {Option::EventTime, Option::Arrival,   Option::Key,
                                     Option::Value,     Option::Partition, Option::Stream};
    return kOptions[static_cast<std::size_t>(role)];
}

bool endsInWord(const QString& name, const QStringList& words) {
    static const QRegularExpression last(QStringLiteral(R"(([A-Z]?[a-z]+|[A-Z]+|\p{Han}+)[^\p{L}]*$)"));
    const QString word = last.match(name.right(100)).captured(1);
    return std::ranges::any_of(words, [&](const QString& each) {
        return each[0].script() == QChar::Script_Han ? word.endsWith(each)
                                                     : word.compare(each, Qt::CaseInsensitive) == 0;
    });
}

bool isIdentifierName(const QString& name) {
    static const QStringList words =
        QStringLiteral("id no nr num number code card phone mobile account isbn 号 手机 电话").split(u' ');
    return nameScore(name, Role::Key) > 0 || endsInWord(name, words);
}

int nameScore(const QString& name, Role role) {
    const Names* names = knownNamesOf(name);
    return names != nullptr && names->role == role ? names->nameScore : 0;
}

bool isKnownColumnName(const QString& name) {
    return knownNamesOf(name) != nullptr;
}

} // namespace wmlab
