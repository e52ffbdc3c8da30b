#include "core/io/recording/column_names.h"

#include <QHash>
#include <QRegularExpression>

namespace wmlab {
namespace {

constexpr std::array kMembers = {&ColumnChoice::ts,    &ColumnChoice::arrival,   &ColumnChoice::key,
                                 &ColumnChoice::value, &ColumnChoice::partition, &ColumnChoice::stream};

struct Names {
    Role role;
    int usualness;
    const char* words;
};

constexpr auto kUsualNames = std::to_array<Names>({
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

} // namespace

const QString& choiceFor(const ColumnChoice& choice, Role role) {
    return choice.*kMembers[static_cast<std::size_t>(role)];
}

QString& choiceFor(ColumnChoice& choice, Role role) {
    return choice.*kMembers[static_cast<std::size_t>(role)];
}

QString flagFor(Role role) {
    return flagName(kRoleFlags[static_cast<std::size_t>(role)]);
}

bool endsInWord(const QString& name, const QStringList& words) {
    static const QRegularExpression last(QStringLiteral(R"(([A-Z]?[a-z]+|[A-Z]+|\p{Han}+)[^\p{L}]*$)"));
    const QString word = last.match(name.right(100)).captured(1);
    return std::ranges::any_of(words, [&](const QString& each) {
        return each[0].script() == QChar::Script_Han ? word.endsWith(each)
                                                     : word.compare(each, Qt::CaseInsensitive) == 0;
    });
}

bool namesAnIdentifier(const QString& name) {
    static const QStringList words =
        QStringLiteral("id no nr num number code card phone mobile account isbn 号 手机 电话").split(u' ');
    return usualness(name, Role::Key) > 0 || endsInWord(name, words);
}

int usualness(const QString& name, Role role) {
    static const auto table = [] {
        QHash<QString, const Names*> byWord;
        for (const Names& names : kUsualNames) {
            for (const QString& word : QString::fromUtf8(names.words).split(' '))
                byWord.insert(word, &names);
        }
        return byWord;
    }();
    constexpr qsizetype kLongest = 40;
    QString word;
    for (const QChar c : QStringView(name).left(std::min(name.size(), kLongest))) {
        // What stands in brackets is a unit or a zone.
        if (!word.isEmpty() && (c == u'(' || c == u'（' || c == u'['))
            break;
        if (c.isLetterOrNumber())
            word += c.toLower();
    }
    for (const char* suffix : {"", "ms", "millis", "us", "ns", "utc"}) {
        const Names* names =
            word.endsWith(QLatin1String(suffix)) ? table.value(word.chopped(qsizetype(qstrlen(suffix)))) : nullptr;
        if (names != nullptr && names->role == role && (*suffix == 0 || role <= Role::Arrival))
            return names->usualness;
    }
    return 0;
}

} // namespace wmlab
